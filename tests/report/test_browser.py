import shutil

import pytest

from grader.report.class_page import render_class_page
from grader.report.overview import Overview
from grader.report.page import render_report
from grader.report.staff import render_staff_view
from grader.result import PartResult
from grader.submission import Submission

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

MARKUP = "\"'></title></style></script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
VIEWS = {
    "report": render_report,
    "staff": lambda result: render_staff_view(
        result, Submission(result.id, {f"{result.id}.py": result.id.encode()}, {"writeup": result.id})
    ),
    "class": lambda result: render_class_page(result.id, Overview([result] * 5), [(result.id, result.id)]),
}
views = pytest.mark.parametrize("view", VIEWS)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, and afterwards checks that it asked for nothing else and logged no error."""
    page = browser.new_page()
    path = tmp_path / "page.html"
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url.partition("?")[0]))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)

    def visit(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert set(requests) == {path.as_uri()} and errors == []


@views
def test_no_page_scrolls_sideways(build, visit, view):
    for result in (build.varied(), build.saying("W" * 300)):
        page = visit(VIEWS[view](result))
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        for width in (320, 390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width


@views
def test_markup_stays_text(build, visit, view):
    page = visit(VIEWS[view](build.saying(MARKUP)))
    assert page.evaluate("window.ran") is None
    assert page.locator("img, main script").count() == 0
    assert MARKUP in page.inner_text("main") and MARKUP in page.title()


def test_the_report_is_dark_on_a_dark_screen_but_not_on_paper(build, visit):
    page = visit(render_report(build.varied()))
    red = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(red) < 50
    page.emulate_media(media="print")
    assert page.evaluate(red) == 255


def test_a_class_of_a_thousand_can_be_sorted_searched_and_narrowed(build, visit):
    results = [
        build.result(PartResult("p", "P", n * 7 % 1000 / 10, 100), id=f"s{n}", members=["Zoë Ng"] if n == 500 else [])
        for n in range(1000)
    ]
    page = visit(render_class_page("HW1", Overview([build.result(id="broken", status="error"), *results])))

    def column(index):
        rows = "[...document.querySelectorAll('#roster tbody tr')].filter(row => row.checkVisibility())"
        return page.evaluate(f"{rows}.map(row => row.cells[{index}].textContent)")

    ascending = [f"{n / 10:g}" for n in range(1000)]
    page.click("#roster thead th:nth-child(3)")
    assert column(2) == [*ascending, ""]
    page.click("#roster thead th:nth-child(3)")
    assert column(2) == [*reversed(ascending), ""]
    page.fill("#search", "ZOE")
    assert column(0) == ["s500 Zoë Ng"]
    page.click(".histogram button:last-child")
    assert column(2) == ascending[:899:-1]
    page.fill("#search", "s7")
    seen = column(0)
    page.goto("about:blank")
    page.go_back()
    assert column(0) == seen and page.input_value("#search") == "s7"
    page.click("#everyone")
    assert page.inner_text("#shown") == "Showing 1001 of 1001."
