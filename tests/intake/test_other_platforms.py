"""Moodle's, Blackboard's and Brightspace's downloads."""

from datetime import datetime, timedelta
from random import Random

import pytest

from grader.errors import UserError
from grader.intake import find
from grader.submission import Person
from tests.intake.hand_ins import OTHER, WORK, notes, write, zipped


@pytest.fixture(params=["zipped", "unpacked", "in a folder"])
def download(request, tmp_path, assignment):
    def download(files):
        if request.param == "unpacked":
            path = write(tmp_path / "download", files)
        else:
            prefix = "NLP-Homework 2/" if request.param == "in a folder" else ""
            path = tmp_path / "download.zip"
            path.write_bytes(zipped({prefix + name: content for name, content in files.items()}))
        return {source.id: source.read() for source in find(path, assignment)}

    return download


def code(submission):
    return submission.files["hw2.py"].decode()


def receipt(author, *files):
    listed = "\r\n".join(f"\tOriginal filename: {own}\r\n\tFilename: {stored}\r\n" for own, stored in files)
    return f"Name: {author}\r\nAssignment: HW_2\r\n\r\nComments:\r\nName: Not Me (x)\r\n\r\nFiles:\r\n{listed}"


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_gives_each_author_one_submission(download, joint):
    found = download(
        {
            f"Mira Quillfeather_412_assignsubmission_file{joint}hw2.py": WORK,
            f"Mira Quillfeather_412_assignsubmission_file{joint}my_utils.py": "x = 1",
            f"Mira Quillfeather_412_assignsubmission_onlinetext{joint}onlinetext.html": "<p>Hello",
            f"Mira Quillfeather_413_assignsubmission_file{joint}work.zip": zipped({"hw2.py": OTHER}),
            f"Team 7_9_assignsubmission_onlinetext{joint}onlinetext.html": "<p>def stem",
        }
    )
    first, namesake, team = found.values()
    assert list(found) == ["Mira-Quillfeather_412", "Mira-Quillfeather_413", "Team-7_9"]
    assert (set(first.files), code(first), code(namesake)) == ({"hw2.py", "my_utils.py"}, WORK, OTHER)
    assert (first.origin.platform, first.origin.people) == ("moodle", (Person("Mira Quillfeather"),))
    assert "No file" in team.rejection
    assert (team.origin.group, team.origin.people) == ("Team 7", (Person("Team 7"),))


@pytest.mark.parametrize(
    "name",
    [
        "mq412 Mira Quillfeather_7_assignsubmission_file/hw2.py",
        "HW2_mq412_attempt_2031-03-04-22-10-05_hw2.py",
        "397063-255 - mq412 Mira Quillfeather - Mar 4, 2031 926 PM/hw2.py",
    ],
)
def test_a_download_of_one_student_and_a_piece_of_it_still_say_whose_they_are(download, name, tmp_path, assignment):
    [whole] = download({name: WORK}).values()
    [piece] = find(write(tmp_path / "loose", {name: WORK}) / name.partition("/")[0], assignment)
    assert piece.read() == whole
    assert (whole.origin.people[0].login, code(whole)) == ("mq412", WORK)


def test_a_lone_file_with_canvass_name_is_that_students(tmp_path, assignment):
    files = {"browntom_LATE_4121_1_hw2.py": WORK, "browntom_LATE_4121_1_hw2.zip": zipped({"hw2.py": WORK})}
    for name in files:
        path = write(tmp_path, files) / name
        [source] = find(path, assignment, user_ids={"4121"})
        assert (source.id, source.origin.user_id, source.origin.late) == ("browntom_4121", "4121", True)
        assert code(source.read()) == WORK
        assert find(path, assignment, user_ids={"7"})[0].origin.platform == "folder"


@pytest.mark.parametrize("word", ["attempt", "tentative"])
def test_blackboards_receipts_name_the_authors_and_the_files(download, word):
    early, late = (f"HW_2_m_quill_{word}_2031-03-0{day}-22-10-05" for day in (4, 5))
    team, typed = f"HW_2_Team 7_{word}_2031-03-04-08-00-00", f"HW_2_zoe_{word}_2031-03-04-08-00-00"
    found = download(
        {
            f"{early}.txt": receipt("Mira Quillfeather (m_quill)"),
            f"{early}_hw2.py": OTHER,
            f"{late}.txt": receipt("Mira Quillfeather (m_quill)", ("../été.txt", f"{late}_c3a9tc3a9.txt")),
            f"{late}_hw2.py": WORK,
            f"{late}_c3a9tc3a9.txt": "data",
            f"{team}.txt": receipt("Team 7 (red)"),
            f"{team}_hw2.py": OTHER,
            f"{typed}.txt": receipt("Zoë d’Ormé (zoe)"),
        }
    )
    mira, group, zoe = found.values()
    assert mira.origin.people == (Person("Mira Quillfeather", login="m_quill"),)
    assert (code(mira), set(mira.files)) == (WORK, {"hw2.py", "été.txt"})
    assert mira.origin.local_time == datetime(2031, 3, 5, 22, 10, 5)
    assert (group.origin.group, group.origin.people) == ("Team 7 (red)", ())
    assert "No file" in zoe.rejection


def test_without_a_receipt_a_user_name_is_not_guessed(download):
    found = download({f"HW_2_{login}_attempt_2031-03-04-22-10-05_hw2.py": WORK for login in ("a_smith", "smith")})
    assert [submission.origin.people for submission in found.values()] == [(), ()]


def test_brightspace_joins_the_latest_code_and_a_write_up_that_came_separately(download):
    found = download(
        {
            "index.html": "<html>",
            "397063-255 - Mary-Ann Smith - Mar 4, 2031 1126 AM/hw2.py": OTHER,
            "397063-255 - Mary-Ann Smith - Mar 4, 2031 926 PM/final.zip": zipped({"hw2.py": WORK}),
            "397063-255 - Mary-Ann Smith - Mar 10, 2031 1205 AM/writeup.md": "Because it is so.",
            "51-255 - Team 7 - Tom Brown - 4 March, 2031 926 PM - hw2 - final.py": OTHER,
            "51-255 - Team 7 - Zoë Ormé - 5 March, 2031 926 PM - hw2.py": WORK,
        }
    )
    assert list(found) == ["Mary-Ann-Smith_397063", "Team-7_51"]
    mary, team = found.values()
    assert (code(mary), mary.origin.local_time) == (WORK, datetime(2031, 3, 10, 0, 5))
    assert "Because" in mary.writeups["writeup"] and "Of 3 attempts" in notes(mary)
    assert (code(team), team.origin.group, team.origin.people) == (WORK, "Team 7", (Person("Zoë Ormé"),))


def test_brightspaces_dates_are_read_in_each_english_format(tmp_path, assignment):
    rng = Random(1)
    formats = ["%b %-d, %Y %-I%M %p", "%-d %B, %Y %-I%M%p", "%B %d, %Y %I%M\u202f%p", "%-d %B %Y %H%M"]
    times = [datetime(2031, 1, 1) + timedelta(minutes=rng.randrange(525_600)) for _ in range(200)]
    files = {f"{n:03}-2 - A B - {time:{rng.choice(formats)}} - hw2.py": "" for n, time in enumerate(times)}
    assert [source.origin.local_time for source in find(write(tmp_path / "all", files), assignment)] == times


def test_attempts_that_cannot_be_ordered_stop_the_run(download):
    with pytest.raises(UserError, match="later attempt is not known"):
        download({f"5-2 - Jan Vos - {day} maart 2031 2126 - hw2.py": WORK for day in (4, 14)})
