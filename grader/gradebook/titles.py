"""Telling by a title which homework is meant."""

import re

from grader.gradebook.facts import Column
from grader.text import name_key


def columns_called(name: str, title: str, columns: list[Column]) -> list[Column]:
    """For hw1, “HW 1”, or failing that “Homework 1: Tokens”."""
    whole = [column for column in columns if _plain(column.title) in {_plain(name), _plain(title)} - {""}]
    return whole or [column for column in columns if means(column.title, name, title)]


def means(text: str, name: str, title: str) -> bool:
    """Whether the text is the homework's name or title, with or without a subtitle."""
    heading = re.split(r":| [-–—] ", text)[0]
    return bool({_plain(text), _plain(heading)} & {_plain(name), _plain(title)} - {""})


def _plain(title: str) -> str:
    return name_key(title).replace("homework", "hw")
