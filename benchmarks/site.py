"""How quickly the staff site answers, in Chromium: python -m benchmarks.site [STUDENTS]

Nobody is in a group. HW1 and HW2 are recorded with the work and results of 30 samples, repeated. Each page is asked for
just after a mark was saved, when least can be remembered. The second round runs while HW1 is really being graded.
"""

import itertools
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import print_table
from demo.downloads import HW1_SAMPLES, HW2_SAMPLES, samples, students, write_class_lists, write_hw1, write_hw2
from grader import actions, intake
from grader.authoring.new_course import bundled_course, copy_course
from grader.course import Course
from grader.gradebook import Gradebook, recording, storage
from grader.gradebook.facts import ChangeKind, Role
from grader.judge import Judge
from grader.submission import Origin

DISTINCT, REPEATS, PAPERS = 30, 5, 12
READING_SECONDS = 1  # that a marker spends on a paper
PAGES = {
    "home": "/",
    "a homework": "/hw/hw2",
    "the questions": "/hw/hw2/mark",
    "a question's papers": "/hw/hw2/mark/writeup/tasks",
    "code": "/hw/hw2/code/7",
    "a student": "/hw/hw2/student/7",
    "the class": "/hw/hw2/class",
    "the term": "/students",
    "history": "/history",
}
# From the key to the frame in which the next paper stands with its first picture.
NEXT_PAPER = """async () => {
  const start = performance.now(), old = document.querySelector("main");
  old.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
  await new Promise((shown) => new MutationObserver(shown).observe(document.body, { childList: true }));
  await document.querySelector(".document img")?.decode();
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def make_course(root: Path, size: int) -> None:
    copy_course(bundled_course(), root)
    settings = root / "course.yaml"
    settings.write_text(settings.read_text("utf-8").replace("groups: true", "groups: false"), "utf-8")
    everyone, downloads = students(size, group_size=1), root / "downloads"
    write_class_lists(downloads, everyone)
    write_hw1(downloads, everyone[:DISTINCT], samples("hw1", HW1_SAMPLES))
    write_hw2(downloads, everyone[:DISTINCT], samples("hw2", HW2_SAMPLES))
    with Gradebook(Course.find(root)) as book:
        actions.import_roster(book, downloads / "Grades.csv", by="bench")
        for name in ("hw1", "hw2"):
            record(book, name, [student.id for student in everyone])
    write_hw1(downloads, everyone, samples("hw1", HW1_SAMPLES))


def record(book: Gradebook, name: str, ids: list[int]) -> None:
    assignment = book.course.assignment(name)
    submissions = [source.read() for source in intake.find(book.course.root / f"downloads/{name}.zip", assignment)]
    with Judge(assignment) as judge:
        results = [judge.grade(submission) for submission in submissions]
    graded = []
    with book.database.transaction():
        for id, (submission, result) in zip(ids, itertools.cycle(zip(submissions, results, strict=True))):
            own = replace(submission, id=f"s_{id}", origin=Origin("canvas", str(id), uploads=(f"s_{id}_{id}_a.py",)))
            row = storage.put_submission(book.database, name, own, True)
            graded.append((row, storage.put_result(book.database, row, result, None), Role.HANDED_IN))
        recording.record(book.homework(name), ChangeKind.GRADE, "the class", "bench", graded)


def mark(page: Page) -> None:
    page.keyboard.press("0")
    page.wait_for_selector("#status[data-state=saved]")


def measure(page: Page, site: str, server: psutil.Process) -> dict[str, tuple[float, float]]:
    """For each step, the median milliseconds by the clock, and the mean of the server's own CPU time."""

    def cpu() -> float:
        return float(1000 * sum(server.cpu_times()[:2]))

    figures = {}
    page.goto(f"{site}/hw/hw2/mark/writeup/laws/next")
    waits, spent = [], 0.0
    for _ in range(PAPERS):
        mark(page)
        time.sleep(READING_SECONDS)
        spent -= cpu()
        waits.append(page.evaluate(NEXT_PAPER))
        spent += cpu()
    figures["the next paper"] = statistics.median(waits), spent / PAPERS
    for name, address in PAGES.items():
        waits, spent = [], 0.0
        for _ in range(REPEATS):
            mark(page)
            start, spent = time.perf_counter(), spent - cpu()
            answer = page.request.get(site + address, max_redirects=0)
            waits.append(1000 * (time.perf_counter() - start))
            spent += cpu()
            assert answer.status == 200, address
        figures[name] = statistics.median(waits), spent / REPEATS
    return figures


def run(root: Path) -> None:
    command = [sys.executable, "-m", "grader", "serve", "--no-browser", "--port", "0"]
    server = psutil.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True)
    try:
        link = next(line.strip() for line in server.stdout if line.startswith("http"))
        site = link.partition("/sign-in/")[0]
        with sync_playwright() as playwright:
            context = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_context()
            context.set_default_timeout(600_000)
            page = context.new_page()
            page.goto(link)
            start = time.perf_counter()
            page.goto(f"{site}/hw/hw2/class")
            page.wait_for_selector("#roster")
            print(f"The first class page after a grading or a start: {time.perf_counter() - start:.1f} s\n")
            idle = measure(page, site, server)

            page.goto(f"{site}/hw/hw1")
            page.set_input_files("#grade [type=file]", root / "downloads/hw1.zip")
            page.locator("#grade form").first.dispatch_event("submit")
            page.wait_for_selector("progress[value]")
            job = page.url
            busy = measure(page, site, server)
            if page.request.get(f"{job}/progress").json()["finished"]:
                print("The grading ended before the second round did.\n")
    finally:
        server.terminate()
        server.wait()
    rows = [[name, round(wait), round(busy[name][0]), round(cpu)] for name, (wait, cpu) in idle.items()]
    print_table(["milliseconds", "at rest", "while grading", "the server's CPU"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make_course(Path(scratch, "course"), int(sys.argv[1]) if sys.argv[1:] else 1_000)
        run(Path(scratch, "course"))
