"""What students' code really does on the way to an answer. `check` and `grade` must treat each habit alike.

All the habits are functions of one submission, and each is a test of its own, so three commands cover them all.
"""

import os
import socket
import subprocess
import sys
import textwrap

import psutil
import pytest

from tests.grading.conftest import SUITE, WITHOUT
from tests.kit.conftest import NO_UNIX

HARMLESS = {
    "cache_beside_the_code": "open('cache.txt', 'w').write('x'); assert open('cache.txt').read() == 'x'",
    "cache_in_data": "json.dump([1], open('data/cache.json', 'w')); assert json.load(open('data/cache.json')) == [1]",
    "folder_in_data": "os.makedirs('data/deep/made'); Path('data/deep/made/a').write_text('x')",
    "append_to_data": "open('data/log.txt', 'a').write('more'); assert open('data/log.txt').read() == 'log more'",
    "rename_in_data": "os.rename('data/deep/old.txt', 'old.txt'); assert open('old.txt').read() == 'old'",
    "walk_data": "assert 'text.txt' in [name for _, _, names in os.walk('data') for name in names]",
    "glob_data": "import glob; assert glob.glob('data/t*.txt') and list(Path('.').rglob('text.txt'))",
    "beside_the_file": "assert (Path(__file__).resolve().parent / 'abbr.txt').resolve(strict=True).read_text()",
    "copy": "shutil.copy('abbr.txt', 'copy.txt'); shutil.copy2('data/text.txt', 'copy2.txt')",
    "copy_tree": "shutil.copytree('res', 'res2'); shutil.move('res2', 'res3'); shutil.rmtree('res3')",
    "touch": "Path('flag').touch(); Path('flag').touch(); Path('flag').chmod(0o644); os.truncate('flag', 0)",
    "shelve": "import shelve\nwith shelve.open('shelf') as shelf: shelf['a'] = 1\nassert shelve.open('shelf')['a']",
    "sqlite": "import sqlite3\nwith sqlite3.connect('data/words.db') as db: db.execute('create table t (a)')",
    "pickle": "import pickle; pickle.dump({1: 2}, open('a.pkl', 'wb')); assert pickle.load(open('a.pkl', 'rb'))",
    "gzip": "import gzip\nwith gzip.open('a.gz', 'wt') as file: file.write('x')\nassert gzip.open('a.gz').read()",
    "zip": "import zipfile\nwith zipfile.ZipFile('a.zip', 'w') as z: z.write('abbr.txt')\n"
    "shutil.unpack_archive('a.zip', 'unzipped')",
    "log_file": "import logging; logging.basicConfig(filename='run.log'); logging.warning('x')",
    "temporary_folder": "import tempfile\nwith tempfile.TemporaryDirectory() as folder: Path(folder, 'a').touch()",
    "slash_tmp": "open('/tmp/habit.txt', 'w').write('x'); assert os.path.exists('/tmp/habit.txt')",
    "home_folder": "(Path.home() / '.cache').mkdir(); open(os.path.expanduser('~/.cache/a'), 'w').close()",
    "null_device": "print('x', file=open(os.devnull, 'w'))",
    "asyncio": "import asyncio; assert asyncio.run(asyncio.sleep(0, 1))",
    "asyncio_thread": "import asyncio; assert asyncio.run(asyncio.to_thread(len, 'ab')) == 2",
    "thread_pool": "from multiprocessing.pool import ThreadPool\nwith ThreadPool(4) as pool: pool.map(len, 'abc')",
    "dummy_pool": "from multiprocessing.dummy import Pool; Pool(2).map(len, 'abc')",
    "executor": "from concurrent.futures import ThreadPoolExecutor\nmeet = threading.Barrier(40)\n"
    "with ThreadPoolExecutor(40) as pool: list(pool.map(lambda _: meet.wait(), range(40)))",
    "huge_stacks": "threading.stack_size(2**29)\nfor _ in range(30):\n"
    "    thread = threading.Thread(target=len, args=['a']); thread.start(); thread.join()",
    "deep_recursion": "import resource; resource.setrlimit(resource.RLIMIT_STACK, (2**29, -1))\n"
    "sys.setrecursionlimit(10**6); down = lambda n: n and down(n - 1); down(5000)",
    "own_locale": "import locale; locale.setlocale(locale.LC_ALL, '')",
    "named_locale": "import locale; locale.setlocale(locale.LC_ALL, 'de_DE.UTF-8'); sorted('äb', key=locale.strxfrm)",
    "time_zone": "import datetime, zoneinfo\n"
    "assert datetime.datetime(2020, 1, 1, tzinfo=zoneinfo.ZoneInfo('Asia/Tokyo')).utcoffset().seconds == 9 * 3600",
    "about_the_machine": "import getpass, platform; getpass.getuser(), platform.system(), os.cpu_count()",
    "file_types": "import mimetypes; assert mimetypes.guess_type('a.html')[0] == 'text/html'",
    "breakpoint": "breakpoint()",
    "display": "from IPython.display import HTML; display(HTML('x'))",
    "progress_bar": "from tqdm import tqdm; tqdm.write('x'); assert list(tqdm('ab', desc='x')) == ['a', 'b']",
    "plot": "import matplotlib.pyplot as plt; plt.rcParams['a'] = 1; plt.loglog([1], [2]); plt.savefig('a.png')",
    "subplots": "from matplotlib import pyplot as plt; figure, (left, right) = plt.subplots(1, 2)\n"
    "line, = left.plot([1]); right.text(line.get_x() + 1 / 2, 0, f'{line.get_y():.1f}')\nfor bar in left.bar(): 0",
    "other_plots": "import seaborn as sns, plotly.express as px\nwith sns.axes_style('x'): px.line([1]).show()",
    "other_case": "assert open('Abbr.TXT').read() == 'Dr.' and os.path.isfile('ABBR.txt')",
    "backslashes": r"assert open(r'res\list.txt').read() == Path('.\\Res\\list.txt').read_text() == 'list'",
    "backslashes_to_write": r"open(r'res\new.txt', 'w').close(); assert 'new.txt' in os.listdir('res')",
    "cache_in_a_miscased_folder": "os.makedirs('Res/x'); open('Res/x/a', 'w').close(); open('Res/x/a').read()",
    "append_on_a_desktop": "open('/Users/me/one/same.txt', 'a').write('!'); assert '!' in open('one/same.txt').read()",
    "colab_path": "assert open('/content/abbr.txt').read() == 'Dr.'",
    "colab_cache": "open('/content/made.txt', 'w').write('x'); assert open('/content/made.txt').read() == 'x'",
    "drive_path": "assert open('/content/drive/MyDrive/NLP/data/text.txt') and open('drive/MyDrive/text.txt')",
    "windows_path": r"assert open(r'C:\Users\me\Desktop\hw\abbr.txt').read() == 'Dr.'",
    "desktop_path": "assert open(os.path.expanduser('~/Desktop/abbr.txt')).read() and os.listdir('/Users/me/hw/res')",
    "folder_above": "assert open('../data/text.txt').read() == 'text'",
    "the_nearer_of_two": "assert open('/Users/me/two/same.txt').read() == 'two'",
    "looks_before_it_builds": "assert not os.path.exists('built/abbr.txt')",
    "no_other_files": "assert not os.path.exists(OUTSIDE)",
}
FORBIDDEN = {  # each with a part of the sentence that it gets
    "download": ("import urllib.request; urllib.request.urlopen(f'http://127.0.0.1:{PORT}', timeout=1)", "the network"),
    "socket": ("import socket; socket.socket().connect(('127.0.0.1', PORT))", "the network"),
    "subprocess": ("import subprocess; subprocess.run([sys.executable, '-V'])", "another process"),
    "shell": ("os.system('echo')", "another process"),
    "pool": ("import multiprocessing; multiprocessing.Pool(2).map(len, 'ab')", "another process"),
    "process_executor": (
        "import concurrent.futures as f; f.ProcessPoolExecutor(1).submit(len, 'a')",
        "another process",
    ),
    "read_outside": ("open(OUTSIDE).read()", "its own folder"),
    "write_outside": ("open(OUTSIDE + '.new', 'w')", "its own folder"),
    "list_outside": ("os.listdir('..')", "its own folder"),
    "database_outside": ("import sqlite3; sqlite3.connect(OUTSIDE + '.db')", "its own folder"),
    "one_of_two_files": ("open('/Users/me/same.txt')", "its own folder"),
    "link": ("os.symlink('abbr.txt', 'link')", "make links"),
    "other_library": ("import yaml", "does not provide"),
}
FILES = {"abbr.txt": "Dr.", "res/list.txt": "list", "one/same.txt": "one", "two/same.txt": "two"}
DATA = {"data/text.txt": "text", "data/log.txt": "log ", "data/deep/old.txt": "old"}
ANSWER = """
import json, os, shutil, sys, threading
from pathlib import Path

def habit(name):
    try:
        globals()["try_" + name]()
    except (OSError, ImportError) as error:
        if name in SENTENCES and SENTENCES[name] in str(error):
            return "refused"
        raise
    return "works"
"""
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="without Landlock, only root can confine")


@pytest.fixture(scope="module")
def homework(tmp_path_factory, write_files, grader):
    """A course, its kit with the habits in it, and the same work as a hand-in."""
    root = tmp_path_factory.mktemp("habits")
    verdicts = dict.fromkeys(HARMLESS, "works") | dict.fromkeys(FORBIDDEN, "refused")
    assignment = {
        "assignment.yaml": "title: Habits\nfile: hw.py\nparts: {habit: {points: 10, functions: [habit]}}\n",
        "handout.md": "# Habits\n\n## `habit`\n",
        "starter/hw.py": "def habit(name):\n    raise NotImplementedError\n",
        "model/hw.py": f"def habit(name: str) -> str:\n    return {verdicts}.get(name, 'works')\n",
        "public/habit.yaml": "".join(f"- {{topic: {name}, input: {name}}}\n" for name in verdicts),
        "hidden/habit.yaml": "- {input: cache_beside_the_code}",
        "public/test_habit.py": SUITE,
        "hidden/test_habit.py": SUITE,
    }
    course = {f"assignments/hw/{name}": text for name, text in (assignment | DATA).items()}
    write_files(root / "course", course | {"course.yaml": "seed: habits\n"})
    grader("kit", "hw", "-o", root / "kit", "--course", root / "course")
    with socket.create_server(("127.0.0.1", 0)) as server:
        bodies = HARMLESS | {name: body for name, (body, _) in FORBIDDEN.items()}
        sentences = {name: sentence for name, (_, sentence) in FORBIDDEN.items()}
        source = f"PORT = {server.getsockname()[1]}\nOUTSIDE = {str(root / 'outside')!r}\nSENTENCES = {sentences}\n"
        source += "".join(f"def try_{name}():\n{textwrap.indent(body, '    ')}\n" for name, body in bodies.items())
        write_files(root, {"outside": "private", "no_unix/sitecustomize.py": NO_UNIX})
        for folder in ("kit", "ann"):
            write_files(root / folder, FILES | {"hw.py": source + ANSWER})
        yield root
    assert [path.name for path in root.glob("outside*")] == ["outside"]


@pytest.mark.parametrize("missing_call", ["close_range", pytest.param("landlock_create_ruleset", marks=needs_root)])
def test_grade(homework, read_results, missing_call):
    """With few open files allowed, as if for conda's many libraries."""
    out = homework / missing_call
    grade = [
        "-m",
        "grader",
        "grade",
        "hw",
        homework / "ann",
        "-o",
        out,
        "--layout",
        "one",
        "--course",
        homework / "course",
    ]
    subprocess.run(["prlimit", "--nofile=128", sys.executable, "-c", WITHOUT, missing_call, *grade], check=True)
    result = read_results(out)["ann"]
    assert [test["output"] for test in result["tests"] if test.get("status") == "failed"] == []
    assert result["score"] == 10
    assert "your abbr.txt was used in its place" in (out / "feedback/ann/report.html").read_text()
    assert (homework / "course/assignments/hw/data/log.txt").read_text() == "log "


def laptop(homework, platform):
    path = [homework / "kit/engine", *([homework / "no_unix"] if platform == "without fork" else [])]
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path)), "PYTHONDONTWRITEBYTECODE": "1"}


@pytest.mark.parametrize("platform", ["linux", "without fork"])
def test_check(homework, grader, platform):
    grader("check", cwd=homework / "kit", env=laptop(homework, platform))
    assert (homework / "kit/data/log.txt").read_text() == "log "


def test_an_endless_loop_ends_with_a_killed_check_where_there_is_no_fork(homework, tmp_path, wait_for):
    (tmp_path / "hw.py").write_text("def habit(name):\n    open('looping', 'w').close()\n    while True: pass\n")
    command = [sys.executable, "-m", "grader", "check", "--file", tmp_path / "hw.py"]
    environment = laptop(homework, "without fork") | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=homework / "kit", env=environment, stdout=subprocess.DEVNULL) as check:
        wait_for(lambda: list(tmp_path.glob("grader-*/root/scratch/*/looping")))
        students = psutil.Process(check.pid).children()
        check.kill()

    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert students
    wait_for(lambda: all(map(has_ended, students)))
