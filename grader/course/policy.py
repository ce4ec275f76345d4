"""The rules in course.yaml that turn scores into grades: deadlines, late days, weights."""

from datetime import datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from grader.course.yaml_file import Settings

TIME_FORMATS = [f"%Y-%m-%d %H:%M{seconds}{offset}" for seconds in ("", ":%S") for offset in ("", "%z", " %z")]


def parse_time(text: object) -> datetime:
    """Year first and with a time of day, since 01/02 and a bare date can each be read in two ways."""
    for time_format in TIME_FORMATS:
        try:
            time = datetime.strptime(str(text).strip().replace("T", " "), time_format)
        except ValueError:
            continue
        if 1970 < time.year < 3000:
            return time
    raise ValueError(f"“{text}” is not a date and time such as 2031-03-07 09:00")


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"“{name}” is not a time zone such as Asia/Hong_Kong") from None
    return name


TimeZone = Annotated[str, AfterValidator(_known_zone)]
Percent = Annotated[NonNegativeFloat, Field(le=100), BeforeValidator(lambda text: str(text).removesuffix("%").strip())]


class LatePolicy(Settings):
    free_days: NonNegativeInt = 0  # for each student, over the term
    penalty: Percent
    of: Literal["course", "assignment"]  # points off the course percentage, or a share of the assignment's points
    per: Literal["day", "assignment", "term"] = "day"  # how often it is charged once the free days are gone
    grace_minutes: Annotated[NonNegativeInt, Field(lt=24 * 60)] = 0


class AssignmentPolicy(Settings):
    due: Annotated[datetime, BeforeValidator(parse_time)] | None = None  # in the course's time zone
    weight: Percent | None = None  # of the course
    groups: bool = False
    canvas_id: PositiveInt | None = None  # only needed when Canvas's title does not give it away


class CanvasCourse(Settings):
    url: str
    course_id: PositiveInt


class SectionAssignment(Settings):
    due: Annotated[datetime, BeforeValidator(parse_time)] | None = None
    canvas_id: PositiveInt | None = None


class Section(Settings):
    """What differs for the students whom the roster puts in one section."""

    assignments: dict[str, SectionAssignment] = {}
    canvas: CanvasCourse | None = None
