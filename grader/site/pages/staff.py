"""Markers' links, and who marks what."""

from flask import Blueprint, abort, g, request
from werkzeug import Response

from grader.errors import UserError
from grader.site import forms
from grader.site.address import sign_in_link
from grader.site.context import homework, site
from grader.site.responses import go_back, page, tell
from grader.site.staff import Share

routes = Blueprint("staff", __name__)


@routes.get("/staff")
def members() -> Response:
    return page("staff_members.html", members=site().staff.members(), link=None)


@routes.post("/staff")
def add() -> Response:
    _require_head()
    name, staff, address = " ".join(forms.text("name").split()), site().staff, site().address
    if name.casefold() in (member.name.casefold() for member in staff.members()):
        raise UserError(f"{name} has a link already. Withdraw it first if it is lost.")
    link = sign_in_link(address.url, staff.add(name))
    reach = {"public": address.public_url, "port": address.port}
    return page("staff_members.html", members=staff.members(), link=link, newcomer=name, **reach)


@routes.post("/staff/remove")
def remove() -> Response:
    _require_head()
    site().staff.remove(forms.text("name"))
    tell(f"{forms.text('name')} can no longer use the site. Their marks stay.")
    return go_back()


@routes.post("/hw/<name>/shares")
def divide(name: str) -> Response:
    ticked = request.form.getlist
    shares = {who: Share(ticked(f"sections of {who}"), ticked(f"questions of {who}")) for who in ticked("member")}
    site().staff.divide(homework(name).name, shares)
    tell("The division is saved.")
    return go_back()


def _require_head() -> None:
    if not g.member.head:
        abort(403, "Only someone who runs the site can give or withdraw links.")
