"""What is marked by hand: each criterion of each written part is one question."""

import re
from dataclasses import dataclass
from functools import cached_property

from grader.course import Assignment
from grader.gradebook.written import criteria, written_parts

_OWN_NUMBER = re.compile(r"(?:question|q)\s*(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    part: str
    criterion: str
    title: str
    description: str
    out_of: float

    @cached_property
    def id(self) -> str:
        return f"{self.part}/{self.criterion}"

    @property
    def number(self) -> str:
        """The number that students would put in their heading, if the rubric gives one."""
        match = _OWN_NUMBER.match(self.description) or _OWN_NUMBER.fullmatch(self.criterion)
        return match[1] if match else ""


def questions_of(assignment: Assignment) -> list[Question]:
    parts = written_parts(assignment)
    questions = []
    for name, part in parts.items():
        descriptions = {criterion.name: criterion.description for criterion in part.rubric}
        for criterion, out_of in criteria(part).items():
            title = part.title or name
            if part.rubric:
                title = f"{title}: {criterion}" if len(parts) > 1 else criterion[0].upper() + criterion[1:]
            questions.append(Question(name, criterion, title, descriptions.get(criterion, ""), out_of))
    return questions
