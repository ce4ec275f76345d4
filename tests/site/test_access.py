"""Who is let in."""

import re
import shlex
import shutil
import sys

import pytest
import requests
from flask import Flask
from typer.testing import CliRunner

from grader.cli import build_app, serve
from grader.site.address import Address
from grader.site.app import set_up
from grader.site.context import Site
from tests.site.serving import Served, Visitor


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """Every method and address that the site has, so that a new route is covered without being listed."""
    app = Flask("grader.site")
    set_up(app, Site(tmp_path_factory.mktemp("routes"), Address(), 1, True))
    values = {"name": "hw2", "part": "writeup", "criterion": "tasks", "id": "x", "decision": "excuse"}
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint not in ("static", "access.sign_in")]
    assert len(rules) > 40
    return [
        (method, rule.build({name: values.get(name, 1) for name in rule.arguments})[1])
        for rule in rules
        for method in rule.methods & {"GET", "POST"}
    ]


@pytest.fixture
def stranger():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def test_every_route_refuses_a_stranger(site, routes, stranger):
    for method, address in [*routes, ("GET", "/sign-in/guess"), ("GET", "/nowhere")]:
        answer = stranger.request(method, site.url + address)
        assert answer.status_code == 403, address
        assert "Words" not in answer.text and "Abara" not in answer.text


def test_every_route_refuses_a_forged_form(site, routes):
    head, other = site.visitor(), site.visitor("Other")
    anothers_token = other.open("/staff").page.select_one("[name=csrf_token]")["value"]
    for method, address in routes:
        for fields in ({}, {"csrf_token": anothers_token}) if method == "POST" else ():
            answer = head.session.post(site.url + address, fields)
            assert answer.status_code == 400 and "not from your sign-in" in answer.text, address


def test_empty_and_absurd_forms_get_a_refusal_and_not_a_crash(site, routes):
    head = site.visitor()
    token = head.open("/staff").page.select_one("[name=csrf_token]")["value"]
    names = ["points", "days", "line", "seen", "change", "student", "item", "version", "time", "grade", "who", "file"]
    starts_a_job = re.compile(r"sign-out|/(regrade|export|push|pull|similar)$")
    for method, address in routes:
        for value in ("", "nan", "9" * 30, "-1") if method == "POST" and not starts_a_job.search(address) else ():
            answer = head.session.post(site.url + address, dict.fromkeys(names, value) | {"csrf_token": token})
            assert answer.status_code < 500, (address, value)
        if method == "GET" and address.endswith("/1"):
            assert head.session.get(site.url + address + "9" * 30).status_code in (400, 404), address


def test_another_host_name_gets_nothing_even_with_a_link(site, stranger):
    for address in (site.link, f"{site.url}/static/site.js"):
        answer = stranger.get(address, headers={"Host": "rebound.invalid"})
        assert answer.status_code == 400 and not answer.cookies
    assert stranger.get(site.link, headers={"Host": "localhost:9000"}, allow_redirects=False).status_code == 302


def test_a_link_works_until_it_is_withdrawn_and_is_not_stored(site, grader):
    link = grader("staff", "add", "Mei 陳", cwd=site.course).stdout.split()[-1]
    mei = Visitor(link)
    assert "signed in as Mei 陳" in mei.text and "sign-in" not in mei.url
    assert link.rpartition("/")[2].encode() not in (site.course / "staff.sqlite").read_bytes()
    grader("staff", "remove", "mei 陳", cwd=site.course)
    mei.open("/", status=403).open(link, status=403)


def test_only_the_head_gives_and_withdraws_links(site):
    head = site.visitor().open("/staff").submit("input[name=name][required]", name="Newcomer")
    newcomer = Visitor(head.page.select_one(".secret")["value"]).open("/staff")
    for address in ("/staff", "/staff/remove"):
        newcomer.submit("form", to=address, name="Head", status=403).open("/staff")
    head.submit("[value=Newcomer]")
    newcomer.open("/", status=403)


def test_signing_out_ends_a_copied_cookie_too(site, stranger):
    visitor = site.visitor("Leaver").open("/staff")
    stranger.cookies.update(visitor.session.cookies)
    assert stranger.get(site.url).status_code == 200
    visitor.submit("form[action='/sign-out']", status=403)
    assert stranger.get(site.url).status_code == 403


def test_a_form_returns_only_to_this_site(site):
    head = site.visitor()
    token = head.open("/staff").page.select_one("[name=csrf_token]")["value"]
    for back in ("//elsewhere.invalid", "https://elsewhere.invalid", "/\\elsewhere.invalid", "/\t/elsewhere.invalid"):
        answer = head.session.post(f"{site.url}/names", {"csrf_token": token, "back": back}, allow_redirects=False)
        assert answer.headers["Location"] == "/"


@pytest.mark.parametrize("options", [["--host", "0.0.0.0"], ["--url", "http://marks.invalid"]])
def test_it_does_not_serve_other_machines_in_the_clear_unless_told(blank_course, options):
    done = CliRunner().invoke(build_app(), ["serve", "--course", str(blank_course), *options])
    assert "unencrypted" in str(done.exception)


def test_behind_an_https_proxy_the_link_and_the_cookie_are_for_https(tmp_path):
    site = Site(tmp_path, Address(public_url="https://marks.invalid"), 1, True)
    app = Flask("grader.site")
    set_up(app, site)
    answer = app.test_client().get(f"/sign-in/{site.staff.add('A')}", base_url="http://marks.invalid")
    assert answer.headers["Location"] == "/"
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(answer.headers["Set-Cookie"].split("; "))


def test_a_port_in_use_is_named(site, grader):
    assert f"Port {site.port} is in use" in grader("serve", "--port", site.port, cwd=site.course, status=2).output
    site.visitor()  # the link of the site that does run is untouched


def test_on_a_mac_it_prints_a_container_command_that_starts_the_site(blank_course, tmp_path, monkeypatch):
    course = shutil.copytree(blank_course, tmp_path / "my course")
    with monkeypatch.context() as patch:
        patch.setattr(serve, "sys", type(sys)("sys"))
        serve.sys.platform = "darwin"
        done = CliRunner().invoke(build_app(), ["serve", "--course", str(course)])
    words = shlex.split(re.search(r"docker run.*", done.output)[0])
    assert done.exit_code == 3 and {f"{course}:/work", "127.0.0.1:8470:8470"} <= set(words)
    options = [word.replace("8470", "0").replace("0.0.0.0", "127.0.0.1") for word in words[words.index("serve") + 1 :]]
    with Served(course, *options) as served:
        assert "Start with the roster" in served.visitor().text
