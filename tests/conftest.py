import os

import pytest

from support import SHARED
from xecc.avr import simulator, toolchain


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


@pytest.fixture(scope="session")
def avr_tools():
    """Skips the test without them, unless XECC_TEST_AVR says that they must be there."""
    try:
        toolchain.version()
        simulator.library()
    except toolchain.MissingPackagesError as error:
        (pytest.fail if os.environ.get("XECC_TEST_AVR") else pytest.skip)(str(error))
