import pytest

from tests.gradebook.scratch import Scratch


@pytest.fixture
def ta(tmp_path):
    return Scratch(tmp_path)
