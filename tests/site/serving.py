"""A small course, the real `grader serve` over it, and a visitor who fills in its forms as a browser would."""

import re
import subprocess
import sys
import tempfile
import textwrap
import time
from urllib.parse import urljoin, urlsplit

import requests
from bs4 import BeautifulSoup

from demo.downloads import students, write_class_lists, write_hw2
from grader import actions
from grader.course import Course
from grader.gradebook import Gradebook
from grader.site.address import sign_in_link
from grader.site.staff import Staff

RIGHT = b"def count_words(text):\n    return len(text.split())\n"
SPLITS_AT_SPACES = b"def count_words(text):\n    return len(text.split(' '))\n"
CRASHES = b"def count_words(text):\n    words = text.split()\n    return len(wrods)\n"
CASES = '- {topic: plain, input: a b, expected: 2}\n- {topic: lines, input: "a\\nb c", expected: 3}\n'
SUITE = """\
    import pytest

    from grader.suite import cases


    @pytest.mark.parametrize("case", cases())
    def test_case(student, case):
        case.check(student)
"""
FILES = {
    "course.yaml": """\
        title: Words
        seed: tests
        time_zone: UTC
        assignments:
          hw2: {due: 2031-03-07 09:00, groups: true}
        late: {free_days: 0, penalty: 10, of: assignment}
    """,
    "assignments/hw2/assignment.yaml": """\
        title: Homework 2
        file: hw2.py
        parts:
          count: {title: Counting, points: 90, functions: [count_words]}
          writeup:
            title: Write-up
            points: 10
            file: writeup.md
            rubric:
              - {name: tasks, points: 6, description: Question 1. Gives reasons.}
              - {name: varieties, points: 4, description: Question 5. Names the assumption.}
    """,
    "assignments/hw2/starter/hw2.py": "def count_words(text):\n    raise NotImplementedError\n",
    "assignments/hw2/starter/writeup.md": "# Homework 2 write-up\n",
    "assignments/hw2/model/hw2.py": RIGHT.decode(),
    "assignments/hw2/public/count.yaml": CASES,
    "assignments/hw2/public/test_count.py": SUITE,
    "assignments/hw2/keys/count.py": """\
        from grader.suite import Key, Mistake, vary


        def count_words(text: str) -> int:
            return len(text.split(vary("splits-at-spaces", None, " ")))


        KEY = Key(
            count_words,
            [Mistake("splits-at-spaces", "Only a space separates words.", "Try a line break.")],
            probes=["a\\nb", "a  b", "a\\tb", " a", "a b"],
        )
    """,
}


def make_course(folder):
    """Five groups of two, from 5000 up. Team 2 is late, teams 2 and 3 make one mistake, and team 5 crashes."""
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))
    everyone = students(10, group_size=2)
    write_class_lists(folder / "downloads", everyone)
    write_hw2(folder / "downloads", everyone[::2], [RIGHT, SPLITS_AT_SPACES, SPLITS_AT_SPACES, RIGHT, CRASHES])
    return folder


class Served:
    def __init__(self, course, *options):
        self.course, self._options, self.port = course, options, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [sys.executable, "-m", "grader", "serve", "--no-browser", "--name", "Head", "--jobs", "1"]
        command += ["--port", str(self.port), "--course", str(self.course), *self._options]
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._errors, text=True)
        links = (line.strip() for line in self.process.stdout if line.startswith("http"))
        self.link = next(links, None)
        assert self.link, self._logged()
        self.port = urlsplit(self.link).port
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self, abruptly=False):
        self.process.kill() if abruptly else self.process.terminate()
        self.process.wait(60)
        self.process.stdout.close()
        logged = self._logged()
        self._errors.close()
        assert "Traceback" not in logged, logged

    def link_for(self, name):
        return sign_in_link(self.url, Staff(self.course).add(name))

    def visitor(self, name=None):
        return Visitor(self.link_for(name) if name else self.link)

    def book(self):
        return Gradebook(Course.find(self.course))

    def key(self, who):
        with self.book() as book:
            return book.homework("hw2").find(who)[0]

    def grade(self, who):
        with self.book() as book:
            homework = book.homework("hw2")
            return homework.grade(homework.find(who)[0])

    def marks(self, who, criterion="tasks"):
        with self.book() as book:
            homework = book.homework("hw2")
            return homework.marks(homework.paper(who), "writeup").criteria[criterion]

    def undo_after(self, revision):
        with self.book() as book:
            for number in range(book.revision, revision, -1):
                line = book.changes()[number - 1]
                if not line.undone and line.change.kind != "undo":
                    actions.undo(book, number, by="the tests")

    def _logged(self):
        self._errors.seek(0)
        return self._errors.read()


class Visitor:
    def __init__(self, link):
        self.session = requests.Session()
        self.session.trust_env = False
        self.url = link
        self.open(link)

    def open(self, address, status=200):
        return self._arrive(self.session.get(urljoin(self.url, address)), status)

    def form(self, selector):
        """The form that is, or holds, the first element that fits."""
        found = self.page.select_one(selector)
        assert found, f"{selector} is not in: {self.text}"
        return found if found.name == "form" else found.find_parent("form")

    def submit(self, form, status=200, upload=None, to=None, **typed):
        form = self.form(form) if isinstance(form, str) else form
        page = list(form.parents)[-1]
        controls = [*form("input"), *(page(["input", "textarea"], form=form["id"]) if form.get("id") else [])]
        fields = {}
        for control in controls + form("textarea"):
            if control.get("type") not in ("checkbox", "radio", "file") or control.has_attr("checked"):
                value = control.text.removeprefix("\n") if control.name == "textarea" else control.get("value", "")
                fields.setdefault(control["name"], []).append(value)
        files = {"file": (upload.name, upload.read_bytes())} if upload else None
        return self._arrive(
            self.session.post(urljoin(self.url, to or form["action"]), fields | typed, files=files), status
        )

    def wait_for_job(self):
        while self.page.select_one("progress"):
            time.sleep(0.1)
            self.open(self.url)
        return self

    def _arrive(self, response, status):
        self.response, self.url = response, response.url
        is_page = response.headers.get("Content-Type", "").startswith("text/html")
        self.page = BeautifulSoup(response.text if is_page else "", "html.parser")
        self.text = re.sub(r"\s+", " ", self.page.body.get_text(" ")) if self.page.body else ""
        assert response.status_code == status, self.text or response.text[:300]
        return self
