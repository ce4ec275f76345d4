"""Who gets an answer, and what a browser may do with it. Every route is closed unless it is listed here."""

import hashlib
from datetime import timedelta

from flask import Blueprint, Flask, abort, g, redirect, request, session, url_for
from flask_wtf.csrf import CSRFProtect
from werkzeug import Response

from grader.site.address import Address
from grader.site.context import site
from grader.site.staff import Staff

OPEN_TO_STRANGERS = {"access.sign_in", "static"}
SIGN_IN_LASTS = timedelta(days=30)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

routes = Blueprint("access", __name__)


def guard(app: Flask, staff: Staff, address: Address) -> None:
    key = staff.setting("cookie key") or ""
    app.config.update(
        SECRET_KEY=key,
        TRUSTED_HOSTS=address.names,
        # Browsers share cookies between ports, and two courses may be served on one machine.
        SESSION_COOKIE_NAME=f"grader-{hashlib.sha256(key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=address.encrypted,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SIGN_IN_LASTS,
        WTF_CSRF_TIME_LIMIT=None,  # a marking page may stay open all day
        WTF_CSRF_SSL_STRICT=False,  # behind a proxy, the Host header need not be the browser's
    )
    app.before_request(_require_member)  # before the form is read
    CSRFProtect(app)
    app.after_request(_add_headers)
    app.register_blueprint(routes)


def _require_member() -> None:
    if request.routing_exception and request.routing_exception.code == 400:  # an untrusted Host
        abort(400, "This site is not known by that name. Start it with --url and the address that you use.")
    if request.endpoint in OPEN_TO_STRANGERS:
        return
    member = site().staff.holder(session.get("ticket", ""))
    if not member:
        abort(403, "Open your sign-in link. `grader serve` prints one, and `grader staff add NAME` makes more.")
    g.member = member


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


@routes.get("/sign-in/<token>")
def sign_in(token: str) -> Response:
    ticket = site().staff.sign_in(token)
    if not ticket:
        abort(403, "This link was withdrawn or replaced, or is incomplete. Ask for a new one.")
    session.permanent = True
    session["ticket"] = ticket
    return redirect(url_for("home.index"))


@routes.post("/sign-out")
def sign_out() -> Response:
    site().staff.sign_out(session["ticket"])
    session.clear()
    return redirect(url_for("home.index"))
