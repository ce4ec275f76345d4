import pytest

from tests.canvas.mock_canvas import TOKEN, MockCanvas
from tests.gradebook.scratch import Scratch


@pytest.fixture
def ta(tmp_path):
    return Scratch(tmp_path)


@pytest.fixture
def canvas(monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with MockCanvas() as mock:
        yield mock
