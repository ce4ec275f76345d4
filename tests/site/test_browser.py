"""The site in a real browser: Chromium, or with SITE_BROWSER=firefox an ordinary Firefox over WebDriver BiDi."""

import csv
import io
import os
import shutil
import threading
import zipfile
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site.serving import Served

FIREFOX = os.environ.get("SITE_BROWSER") == "firefox"
PROGRAM = (shutil.which("firefox") or shutil.which("firefox-esr")) if FIREFOX else shutil.which("chromium")
PATIENCE = 60_000  # milliseconds; only a failing test waits so long
TASKS = "/hw/hw2/mark/writeup/tasks"

pytestmark = pytest.mark.skipif(not PROGRAM, reason="the browser is not on PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        if FIREFOX:
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=PROGRAM)
        else:
            browser = playwright.chromium.launch(executable_path=PROGRAM)
        yield browser
        browser.close()


@pytest.fixture
def sign_in(browser):
    """Opens a link in a browser of its own, and afterwards checks that no script failed."""
    contexts, errors = [], []

    def sign_in(link):
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 720}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(link)
        return page

    yield sign_in
    for context in contexts:
        context.close()
    assert errors == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#status")).to_have_text("✓ Saved")


def move(page, key):
    before = page.url
    press(page, key)
    page.wait_for_url(lambda url: url != before)
    expect(page.locator("main[aria-busy]")).to_have_count(0)


def upload(page, form, path):
    page.set_input_files(f"{form} [type=file]", path)
    page.click(f"{form} button")


def test_the_week_from_upload_to_export(blank_course, tmp_path, sign_in):
    with Served(shutil.copytree(blank_course, tmp_path / "course")) as site:
        downloads = site.course / "downloads"
        page = sign_in(site.link)
        upload(page, "#roster", downloads / "Grades.csv")
        page.click("a:text('Import the groups')")
        upload(page, "#groups", downloads / "groups.csv")
        expect(page.locator("#grade")).to_have_class("card next")
        upload(page, "#grade", downloads / "hw2.zip")
        page.click("text=See what is next")
        page.fill("#settle [name=days]", "one")
        press(page, "Enter")
        expect(page.locator("#settle .error")).to_contain_text("not a number")
        page.fill("#settle [name=days]", "1")
        press(page, "Enter")
        expect(page.locator("#mark")).to_have_class("card next")
        page.click("text=Go to marking")
        page.wait_for_url("**/mark")

        move(page, "n")  # from here to the last paper, by keyboard alone
        page.wait_for_function("() => document.querySelector('.pdf-page img')?.naturalWidth > 0")
        press(page, "a")
        press(page, *"No example", "Tab", "2", "Enter")
        expect(page.locator("#score b")).to_have_text("4")
        for keys in (["1"], ["0"], ["p", "3", "Enter"], ["1", "c", *"Thin", "Escape"], *[["0"]] * 5):
            move(page, "n")
            press(page, *keys)
        move(page, "n")
        expect(page.locator(".success")).to_contain_text("Nothing is left")

        page.click(".tabs a:text('hw2')")
        page.click("text=Make the files to upload")
        files = {}
        for name in ("grades.csv", "feedback.zip"):
            address = page.get_attribute(f"a:text('{name}')", "href")
            files[name] = site.visitor().open(address).response.content
    rows = list(csv.reader(io.StringIO(files["grades.csv"].decode())))[2:]
    grades = {row[1]: float(row[-1]) for row in rows}
    by_team = [90 + 4 + 4, 45 + 4 + 4 - 10, 45 + 6 + 4, 90 + 3 + 4, 0 + 4 + 4]
    assert grades == {str(5000 + number): by_team[number // 2] for number in range(10)}
    assert len(zipfile.ZipFile(io.BytesIO(files["feedback.zip"])).namelist()) == 5


def test_two_markers_at_once(site, sign_in):
    ann, bo = (sign_in(site.link_for(name)) for name in ("Ann", "Bo"))
    for page in (ann, bo):
        page.goto(f"{site.url}{TASKS}/next")
    assert ann.url != bo.url
    bo.goto(ann.url)
    expect(bo.locator("#notices")).to_contain_text("Ann has this paper open")
    press(ann, "0")
    saved(ann)
    press(bo, "p", "2", "Enter")
    expect(bo.locator("#status")).to_contain_text("This is the newer mark")
    expect(bo.locator("#score")).to_contain_text("Marked by Ann")
    assert bo.url == ann.url
    press(bo, "p", "5", "Enter")
    saved(bo)
    bo.click("text=Grade and history")
    expect(bo.locator(".list tr:has(.when) td:nth-child(2)").nth(0)).to_have_text("Bo")
    expect(bo.locator(".list tr:has(.when) td:nth-child(2)").nth(1)).to_have_text("Ann")


def test_a_comment_outlives_a_refused_mark(site, sign_in):
    bo = sign_in(site.link_for("Bo"))
    bo.goto(f"{site.url}{TASKS}/{site.key('5000')}")
    site.visitor("Ann").open(bo.url).submit("#mark", points="5")
    press(bo, "c", *"Thin", "Escape")
    expect(bo.locator("#status")).to_contain_text("This is the newer mark")
    press(bo, "h")
    expect(bo.locator("h1").first).to_have_text("Paper 1")
    marks = site.marks("5000")
    assert (marks.score, marks.by, [(each.by, each.text) for each in marks.comments]) == (5, "Ann", [("Bo", "Thin")])


def test_a_restart_in_mid_marking_loses_nothing(graded_course, tmp_path, sign_in):
    with Served(shutil.copytree(graded_course, tmp_path / "course")) as site:
        page = sign_in(site.link)
        page.goto(f"{site.url}{TASKS}/next")
        press(page, "0")
        move(page, "n")
        site.stop(abruptly=True)
        press(page, "p", "3", "Enter", "c", *"Vague", "Escape")
        expect(page.locator("#status")).to_contain_text("Not saved yet")
        site.start()
        saved(page)
        move(page, "n")
        assert (site.marks("5000").score, site.marks("5002").score) == (6, 3)
        assert [comment.text for comment in site.marks("5002").comments] == ["Vague"]


@pytest.fixture
def network(site):
    """Stands between the browser and the site, and can lose a form or only its answer."""

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            loses = server.loses if self.command == "POST" else None
            if loses == "the form":
                return
            connection = HTTPConnection("127.0.0.1", site.port)
            connection.request(self.command, self.path, body, dict(self.headers))
            with connection.getresponse() as answer:
                if loses != "the answer":
                    self.send_response_only(answer.status)
                    self.flush_headers()
                    self.wfile.write(answer.headers.as_bytes() + answer.read())
            connection.close()

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        server.loses, server.url = None, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("loss", ["the form", "the answer"])
def test_a_network_failure_during_a_save(site, network, sign_in, loss):
    page = sign_in(site.link.replace(site.url, network.url))
    page.goto(f"{network.url}{TASKS}/{site.key('5004')}")
    address, network.loses = page.url, loss
    press(page, "0", "n")
    expect(page.locator("#status")).to_contain_text("Not saved yet")
    assert site.marks("5004").score == (None if loss == "the form" else 6)
    press(page, "c", *"Good", "Escape")
    network.loses = None
    saved(page)
    marks = site.marks("5004")
    assert (page.url, marks.score, [comment.text for comment in marks.comments]) == (address, 6, ["Good"])
    press(page, "z")
    expect(page.locator("#comment")).to_have_value("")
    press(page, "z")
    expect(page.locator("#score b")).to_have_text("–")


def test_undo_goes_back_to_the_paper_and_back_goes_back(site, sign_in):
    page = sign_in(site.link)
    page.goto(f"{site.url}{TASKS}/{site.key('5000')}")
    press(page, "0")
    move(page, "ArrowRight")
    move(page, "z")
    expect(page.locator("#status")).to_have_text("✓ Undone")
    assert site.marks("5000").score is None and "Abara" in page.inner_text("h1")
    page.evaluate("history.back()")
    expect(page.locator(".strip h1")).to_contain_text("陳, 大文")


def test_a_line_is_commented_on_by_keyboard(site, sign_in):
    page = sign_in(site.link)
    page.goto(f"{site.url}/hw/hw2/code/{site.key('5008')}")
    press(page, "j", "k", "c")
    page.keyboard.type("Unused\n")
    expect(page.locator("#line-1-2 + div.aside-line")).to_contain_text("Unused")


def test_no_page_scrolls_sideways_on_a_phone_and_tables_keep_their_filter(site, sign_in):
    page, key = sign_in(site.link), site.key("5008")
    page.set_viewport_size({"width": 360, "height": 740})
    addresses = ["", "/mark", "/mark/writeup/tasks", f"/mark/writeup/tasks/{key}", f"/code/{key}", f"/student/{key}"]
    for address in ["/", "/staff", "/history", *(f"/hw/hw2{each}" for each in addresses), "/students"]:
        page.goto(site.url + address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
    page.fill("#search", "大文")
    page.click("#roster tbody tr:visible a")
    page.wait_for_url("**/student/*")
    page.evaluate("history.back()")
    expect(page.locator("#shown")).to_have_text("Showing 1 of 10.")
