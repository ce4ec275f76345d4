"""Telling by its title which Canvas assignment a homework is."""

import re

from grader.course import Assignment
from grader.gradebook.facts import Column


def columns_called(assignment: Assignment, columns: list[Column]) -> list[Column]:
    """For hw1, “HW 1”, or failing that “Homework 1: Tokens”."""
    names = {_plain(assignment.name), _plain(assignment.settings.title)} - {""}
    whole = [column for column in columns if _plain(column.title) in names]
    return whole or [column for column in columns if _plain(re.split(r":| [-–—] ", column.title)[0]) in names]


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _plain(title: str) -> str:
    return squeezed(title).replace("homework", "hw")
