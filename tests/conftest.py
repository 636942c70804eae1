import pytest

from support import SHARED


@pytest.fixture
def shared():
    """Finds a file of outside test data, or skips the test."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"outside test data is absent: ../shared/{name}")
        return SHARED / name

    return find


@pytest.fixture
def write(tmp_path):
    def make(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return make
