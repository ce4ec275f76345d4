"""From each platform's own roster and download to the sheet that it imports."""

import zipfile

import pytest

from tests.gradebook.scratch import DOUBLE, SHOUT

PEOPLE = [("Mira", "Quill", "mq", "00412"), ("Zoë", "d'Ormé", "z_o", "00413"), ("Tom", "Brown", "tb", "00414")]
PLATFORMS = {
    "moodle": (
        '"First name","Last name","ID number",Institution,"Email address","Assignment: HW 1 (Real)"',
        "{0},{1},{3},,{2}@example.edu,-",
        "{0} {1}_7{3}_assignsubmission_file/hw1.py",
        ["Email address,hw1", "z_o@example.edu,60.00", "mq@example.edu,100.00"],
    ),
    "blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"HW 1 [Total Pts: 10 Score] |664617"',
        '"{1}"\t"{0}"\t"{2}"\t"{3}"\t""',
        "HW 1_{2}_attempt_2031-03-08-08-00-00_hw1.py",
        ['"Username","hw1"', '"z_o","60.00"', '"mq","100.00"'],
    ),
    "brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,HW 1 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator",
        "#{3},#{2},{1},{0},,#",
        "7{3}-255 - {0} {1} - Mar 8, 2031 800 AM/hw1.py",
        ["OrgDefinedId,hw1 Points Grade,End-of-Line Indicator", "00413,60.00,#", "00412,100.00,#"],
    ),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_class_goes_from_its_download_to_its_grade_sheet(ta, platform):
    heading, row, file, expected = PLATFORMS[platform]
    roster = "\r\n".join([heading, *(row.format(*person) for person in PEOPLE)])
    ta.run("roster", ta.write("roster.xls", roster.encode("utf-16" if platform == "blackboard" else "utf-8")))
    files = {file.format(*PEOPLE[0]): DOUBLE + SHOUT, file.format(*PEOPLE[1]): DOUBLE}
    if platform == "blackboard":
        files["HW 1_z_o_attempt_2031-03-08-08-00-00.txt"] = "Name: Zoë d'Ormé (z_o)\n"
    ta.spawn("grade", "hw1", ta.download("download.zip", files), "-o", "out", "--jobs", 1)

    said = ta.run("export", "hw1", "-o", ta.folder / "up")
    sheet = ta.folder / f"up/hw1-{platform}-grades.csv"
    assert sheet.read_text(encoding="utf-8").splitlines() == expected
    assert "Brown" in said and "--zeros" in said
    pages = zipfile.ZipFile(ta.folder / "up/hw1-reports.zip")
    assert len(pages.namelist()) == 2
    assert (b"1 day late" in pages.read(pages.namelist()[0])) == (platform != "moodle")

    column = ["--for", "blackboard", "--column", "HW 1 [Total Pts: 10 Score] |664617"]
    if platform == "blackboard":
        assert "out of 10" in ta.refusal("export", "hw1", "-o", ta.folder / "up", *column)
        ta.run("export", "hw1", "-o", ta.folder / "up", *column, "--scale", "--zeros")
        assert sheet.read_text().splitlines() == [
            f'"Username","{column[-1]}"',
            '"tb","0.00"',
            '"z_o","6.00"',
            '"mq","10.00"',
        ]
