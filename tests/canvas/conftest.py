import pytest

from grader.canvas import api
from tests.canvas.mock_canvas import TOKEN, MockCanvas
from tests.gradebook.scratch import POLICY, Scratch


@pytest.fixture
def ta(tmp_path):
    return Scratch(tmp_path)


@pytest.fixture
def canvas(monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with MockCanvas() as mock:
        yield mock


@pytest.fixture
def four_hand_ins(ta, canvas, monkeypatch):
    monkeypatch.setattr(api, "PAUSES", (0,) * 4)
    ta.set_policy(POLICY + canvas.settings)
    canvas.enrol(range(1, 5))
    for n in canvas.students:
        canvas.hand_in(7001, n, {"hw1.py": "pass"})
