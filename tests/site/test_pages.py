"""A TA's work through the site's plain forms, with no script."""

import io
import shutil
import zipfile

import openpyxl
import pytest

from grader import actions
from grader.site.wording import without_command
from tests.canvas.mock_canvas import TOKEN, MockCanvas
from tests.site.serving import RIGHT, Served

TASKS = "/hw/hw2/mark/writeup/tasks"


@pytest.fixture
def head(site):
    return site.visitor()


def paper(site, who):
    return f"{TASKS}/{site.key(who)}"


def report(site, visitor, who):
    return visitor.open(f"/hw/hw2/student/{site.key(who)}/report").text


def test_every_link_leads_to_a_page(site, head):
    waiting, seen = ["/"], set()
    while waiting:
        address = waiting.pop()
        kind = "".join(letter for letter in address if not letter.isdigit())
        if kind not in seen:
            seen.add(kind)
            links = [link["href"].partition("#")[0] for link in head.open(address).wait_for_job().page("a", href=True)]
            waiting += [link for link in links if link]
    assert len(seen) > 20


def test_a_rubric_item_is_reused_and_its_points_change_for_all(site, head):
    head.open(paper(site, "5000")).submit(".adding form", text="No example", points="2")
    item = head.page.select_one("[name=item]")["value"]
    for who in ("5000", "5004"):
        head.open(paper(site, who)).submit("#mark", item=item)
    assert [site.marks(who).score for who in ("5000", "5004", "5006")] == [4, 4, None]
    stale = head.form(".items form")
    head.submit(".items form", points="－０，５")
    assert [site.marks(who).score for who in ("5001", "5005")] == [5.5, 5.5]
    assert "has changed since" in head.submit(stale, points="3", status=400).text
    head.open(f"/hw/hw2/mark/writeup/varieties/{site.key('5000')}").submit("#mark", points="4", comment="Well put.")
    assert site.grade("5001").score == 99.5
    assert "No example" in report(site, head, "5001") and "Well put." in head.text


@pytest.mark.parametrize("typed", ["7", "-1", "six", "1e2", "nan"])
def test_a_mark_that_cannot_be_meant_is_refused(site, head, typed):
    head.open(paper(site, "5000")).submit("#mark", points=typed, status=400)
    assert site.marks("5000").score is None


def test_a_stale_form_never_overwrites_a_newer_mark(site, head):
    slow = site.visitor("Slow").open(paper(site, "5000"))
    head.open(paper(site, "5000")).submit("#mark", points="5")
    slow.submit("#mark", points="1", status=400)
    assert (site.marks("5000").score, site.marks("5000").by) == (5, "Head")


def test_a_markers_other_tab_leaves_their_comment_alone(site, head):
    other_tab = head.open(paper(site, "5000")).form("#mark")
    head.open(paper(site, "5000")).submit("#mark", comment="Thin.\nSee page 2.")
    head.submit(other_tab, points="5")
    assert [each.text for each in site.marks("5000").comments] == ["Thin.\nSee page 2."]
    head.open(paper(site, "5000")).submit("#mark", comment="")
    assert (site.marks("5000").score, site.marks("5000").comments) == (5, [])


def test_a_comment_does_not_unmark_a_paper_whose_item_was_removed(site, head):
    head.open(paper(site, "5000")).submit(".adding form", text="No example", points="2")
    head.submit("#mark", item=head.page.select_one("[name=item]")["value"])
    head.submit(".items form", remove="yes").submit("#mark", comment="Fine after all.")
    assert site.marks("5000").score == 6


def test_markers_keep_to_their_share_and_apart(site, head):
    ann, bo = site.visitor("Ann"), site.visitor("Bo")
    varieties = "/hw/hw2/mark/writeup/varieties"
    head.open("/hw/hw2/mark").submit("#shares form", **{"sections of Ann": "L2", "sections of Bo": "L2"})
    opened = {marker.open(f"{varieties}/next").url.rpartition("/")[2] for marker in (ann, bo)}
    assert opened == {str(site.key("5002")), str(site.key("5006"))}
    bo.open(ann.url)
    assert "Ann has this paper open too" in bo.text


def test_hidden_names_are_nowhere_in_a_marking_page(site, head):
    head.open(paper(site, "5000"))
    assert "Abara" in head.text
    head.submit("#names")
    for address in (paper(site, "5000"), TASKS, f"/hw/hw2/code/{site.key('5000')}"):
        source = head.open(address).response.text
        assert "Paper 1" in source and not any(word in source for word in ("Abara", "Team 1", "team1", "_5000"))


def test_one_comment_reaches_everyone_who_made_the_mistake(site, head):
    before = {who: site.grade(who).earned for who in ("5000", "5002", "5005")}
    form = head.open(f"/hw/hw2/code/{site.key('5002')}").form("[name=diagnosis]")
    assert "2 hand-ins have this mistake" in head.text
    head.submit(form, comment="See lecture 2.", points="1")
    head.submit(form, comment="See lecture 2.", points="1", status=400)
    assert [before[who] - site.grade(who).earned for who in before] == [0, 1, 1]
    assert "See lecture 2." in report(site, head, "5005") and "See lecture 2." not in report(site, head, "5000")


def test_a_crash_and_a_comment_stand_at_their_line(site, head):
    head.open(f"/hw/hw2/code/{site.key('5008')}")
    assert "NameError" in head.page.select_one("#line-1-3 + .aside-line").text
    head.submit("#line-comment", file="hw2.py", line="2", comment="A <b>good</b> start.", points="+1")
    assert "A <b>good</b> start." in head.page.select_one("#line-1-2 + .aside-line").text
    assert site.grade("5009").earned == 1 and "A <b>good</b> start." in report(site, head, "5009")


def test_a_corrected_copy_counts_only_once_it_is_accepted(site, head):
    head.open(f"/hw/hw2/code/{site.key('5008')}/copy")
    mended = head.page.textarea.text.removeprefix("\n").replace("wrods", "words").replace("\n", "\r\n")
    head.submit("#copy", **{"source 0": mended}).wait_for_job()
    assert "0 → 90" in head.text and len(head.page.select(".line.added")) == 1
    assert site.grade("5008").earned == 0
    form = head.form("#accept")
    head.submit(form, comment="A misspelt name.", points="5")
    head.submit(form, comment="A misspelt name.", points="5", status=400)
    assert site.grade("5009").earned == 85 and "A misspelt name." in report(site, head, "5009")
    assert head.open(paper(site, "5008")).page.select(".pdf-page"), "the write-up is still there"


def test_a_comment_follows_its_line_into_a_corrected_copy(site, head):
    code = f"/hw/hw2/code/{site.key('5008')}"
    head.open(code).submit("#line-comment", file="hw2.py", line="2", comment="Good.")
    head.submit("#line-comment", file="hw2.py", line="3", comment="Misspelt.")
    mended = "import re\n" + head.open(f"{code}/copy").page.textarea.text.removeprefix("\n").replace("wrods", "words")
    head.submit("#copy", **{"source 0": mended}).wait_for_job().submit("#accept", comment="Mended.")
    assert "Good." in head.page.select_one("#line-1-3 + .aside-line").text
    assert "Misspelt." in head.page.select_one(".panel").text


def test_work_with_an_unknown_author_is_told_of_and_holds_up_nothing_if_nobody_is_missing(site, head, tmp_path):
    head.open("/hw/hw2").submit("#settle form", days="1")
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as download:
        download.writestr("stranger_9999_1_hw2.py", RIGHT)
        download.writestr("studenttest_4999_2_hw2.py", RIGHT)
    head.submit("#grade form", upload=tmp_path / "more.zip").wait_for_job()
    assert "Median 90 of 90" in head.text and "Mark the write-ups" in head.open("/").text
    head.open("/hw/hw2").submit("#send form").wait_for_job()
    assert "a missing student's: stranger_9999." in head.text


def test_exceptions_are_made_seen_and_undone_on_the_students_page(site, head):
    address = f"/hw/hw2/student/{site.key('5000')}"
    stale = head.open(address).form("form[action$=adjust]")
    head.submit("form[action$=override]", grade="77", why="Appeal")
    assert site.grade("5000").score == 77 and "Appeal" in head.text
    head.submit(stale, comment="Too late", points="1", status=400)
    assert ">77<" in head.open("/students").response.text
    head.open(address).submit(".list form[action='/undo']")
    assert site.grade("5000").score is None
    head.submit("form[action$=excuse]")
    assert site.grade("5000").state == "excused"
    head.open(f"/hw/hw2/student/{site.key('5002')}").submit("form[action$=late]", days="2")
    head.submit("form[action$=extend]", days="1")
    assert site.grade("5003").late_days == 1


def test_a_change_made_by_a_command_shows_at_once(site, head):
    assert "0 of 5 marked" in head.open(paper(site, "5000")).text
    with site.book() as book:
        actions.mark(book, "hw2", "5004", "writeup", "tasks", by="Cli", seen=site.marks("5004").version, points=3)
    assert "1 of 5 marked" in head.open(paper(site, "5000")).text


def test_the_sheet_goes_out_and_comes_back(site, head, tmp_path):
    sheet = openpyxl.load_workbook(io.BytesIO(head.open("/hw/hw2/marks.xlsx").response.content))
    header = [str(cell.value) for cell in sheet.active[1]]
    sheet.active.cell(2, 1 + next(place for place, name in enumerate(header) if "tasks" in name), 4.5)
    sheet.save(tmp_path / "marks.xlsx")
    head.open("/hw/hw2/mark").submit("#sheet form", upload=tmp_path / "marks.xlsx")
    assert site.marks("5000").score == 4.5
    packed = zipfile.ZipFile(io.BytesIO(head.open("/hw/hw2/marking.zip").response.content))
    assert {"hw2-marks.xlsx", "hw2-marks.xlsx.html"} < set(packed.namelist())


def test_a_bad_upload_is_named_and_changes_nothing(site, head, tmp_path):
    (tmp_path / "notes.csv").write_text("a,b\n1,2\n")
    (tmp_path / "cut.zip").write_bytes((site.course / "downloads/hw2.zip").read_bytes()[:500])
    head.open("/").submit("#roster form", upload=tmp_path / "notes.csv", status=400)
    assert "notes.csv" in head.text and "grader-site" not in head.text
    head.open("/hw/hw2").submit("#grade form", upload=tmp_path / "cut.zip").wait_for_job()
    assert "grader-site" not in head.text and site.grade("5000").earned == 90


@pytest.mark.parametrize(
    ("told", "shown"),
    [
        ("the tests now give 4.5. To lift it: grader undo override hw1 7", "the tests now give 4.5"),
        ("a.zip holds work for hw1. Did you mean: grader grade hw1 a.zip", "a.zip holds work for hw1"),
        ("Nothing was graded. For more: grader validate hw1", "Nothing was graded. For more: grader validate hw1"),
    ],
)
def test_a_page_leaves_out_only_the_commands_that_it_has_a_form_for(told, shown):
    assert without_command(told) == shown


def test_a_file_on_its_own_is_inert(site, head, tmp_path):
    active = "<svg xmlns='http://www.w3.org/2000/svg'><script>ran()</script></svg>"
    with zipfile.ZipFile(tmp_path / "team1_5000_900000_work.zip", "w") as work:
        work.writestr("hw2.py", RIGHT)
        for name in ("a.html", "a.svg", "a.js", "a.xml", "writeup.md", '"><b>name.txt'):
            work.writestr(name, active)
    head.open("/hw/hw2").submit("#grade form", upload=tmp_path / "team1_5000_900000_work.zip").wait_for_job()
    tabs = head.open(paper(site, "5000")).page.select(".files a")
    assert '"><b>name.txt' in [tab.text for tab in tabs] and len(tabs) == 8
    for tab in tabs:
        assert "<script>ran" not in head.open(tab["href"]).response.text
        headers = head.open(head.page.select_one(".file header a")["href"]).response.headers
        assert headers["Content-Type"].startswith(("text/plain", "image/svg"))
        assert headers["Content-Security-Policy"].startswith("sandbox") and "scripts" not in str(headers)
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_regrade_shows_who_would_move_before_it_is_applied(graded_course, tmp_path):
    course = shutil.copytree(graded_course, tmp_path / "course")
    (course / "assignments/hw2/public/count.yaml").write_text("- {topic: plain, input: a b, expected: 2}\n")
    with Served(course) as site:
        head = site.visitor().open("/hw/hw2").submit("form[action$=regrade]").wait_for_job()
        assert "4 grades would move" in head.text and "陳, 大文" in head.text
        assert site.grade("5004").earned == 45
        head.submit("main form")
        assert site.grade("5004").earned == 90


def test_a_push_sends_only_what_its_preview_showed(blank_course, tmp_path, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    course = shutil.copytree(blank_course, tmp_path / "course")
    with MockCanvas() as canvas:
        (course / "course.yaml").write_text(f"seed: tests\n{canvas.settings}")
        canvas.enrol([1, 2])
        canvas.hand_in(7002, 1, {"hw2.py": RIGHT.decode()})
        with Served(course) as site:
            head = site.visitor().open("/hw/hw2").submit("form[action$=pull]").wait_for_job()
            assert "1 hand-in graded" in head.text

            def override(grade):
                head.open(f"/hw/hw2/student/{site.key('4101')}").submit("form[action$=override]", grade=grade, why="x")

            def preview():
                return head.open("/hw/hw2").submit("#send form", to="/hw/hw2/push").wait_for_job().form("main form")

            override("80")
            shown = preview()
            assert "1 grade would go" in head.text and "Family2" in head.text
            override("85")
            assert "Nothing was sent" in head.submit(shown).wait_for_job().text
            assert canvas.scores(7002) == [None, None]
            head.submit(preview()).wait_for_job()
            assert canvas.scores(7002) == [85, None] and "Send the grades" not in head.open("/").text


def test_a_folder_of_reports_follows_what_is_done_in_the_site(graded_course, tmp_path, grader):
    course = shutil.copytree(graded_course, tmp_path / "course")
    grader("reports", "hw2", "-o", "out", cwd=course)
    with Served(course) as site:
        head = site.visitor().open(f"/hw/hw2/student/{site.key('5000')}")
        head.submit("form[action$=override]", grade="61.5", why="Appeal")
    assert ",61.5," in (course / "out/grades.csv").read_text("utf-8-sig")
