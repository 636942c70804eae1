import os

import pytest

from support import SHARED
from tools import sources
from xecc import curves
from xecc.base import downloads
from xecc.base.errors import ToolError
from xecc.chips.avr import simulator, toolchain
from xecc.chips.fpga import netlist
from xecc.curves import ladders

QUICK_CURVES = {"secp128r1", "P-256", "K-163", "gf167", "X25519", "Ed25519"}
_NO_DATA = "outside test data is absent"
CURVE_NAMES = {curve.name for curve in (*curves.CURVES, *ladders.DERIVED)}


def pytest_collection_modifyitems(items):
    """A test that is repeated for many curves is long on all but a few."""
    for item in items:
        for value in item.callspec.params.values() if hasattr(item, "callspec") else ():
            is_named = isinstance(value, str) and value in CURVE_NAMES
            name = value.name if isinstance(value, curves.Curve) else value if is_named else None
            if name and name not in QUICK_CURVES:
                item.add_marker(pytest.mark.long)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """.ci/run installs every tool, so there a skip would hide a test that has stopped running.

    Outside test data cannot be installed, so a test may still skip where all of it is absent.
    """
    report = yield
    if report.skipped and os.environ.get("XECC_TEST_NO_SKIPS"):
        if _NO_DATA in report.longrepr[2] and not SHARED.exists():
            return report
        report.outcome, report.longrepr = (
            "failed",
            f"XECC_TEST_NO_SKIPS is set. {report.longrepr[2]}",
        )
    return report


@pytest.fixture
def shared():
    """Finds a file of outside test data, or skips the test."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"{_NO_DATA}: ../shared/{name}")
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
    try:
        toolchain.compiler()
        simulator.library()
    except toolchain.MissingPackagesError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def fpga_tools():
    try:
        for program in netlist.PACKAGES:
            netlist.need(program)
    except netlist.MissingPackagesError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def mbedtls():
    try:
        return sources.mbedtls_2()
    except ToolError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def mbedtls_3():
    try:
        return sources.mbedtls_3()
    except ToolError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def unity():
    try:
        return downloads.unity()
    except ToolError as error:
        pytest.skip(str(error))
