"""What can be checked of the xmake and XCommon CMake builds without XMOS's tools."""

import io
import re
import shutil
import subprocess

import pytest

from support import header_version, long, need, plant
from xecc.base.project import ROOT
from xecc.chips import tools
from xecc.chips.xcore import compiler, linker
from xecc.chips.xcore.assembler import assemble
from xecc.chips.xcore.chip import XS2, XS3
from xecc.chips.xcore.simulator import Simulator
from xecc.chips.xcore.units import Instruction
from xecc.curves import CURVES, api
from xecc.targets import application, firmware, xcore
from xecc.targets.firmware import LIBRARIES, Configuration

APPS = [ROOT / "app_ecc_bench", *sorted(p.parent for p in ROOT.glob("examples/*/CMakeLists.txt"))]
# Not chanend, which xccompat.h gives to C as the same type.
XC_KEYWORD = re.compile(
    r"\b(accessor|alias|buffered|chan|clock|core|in|interface|isnull|master|module"
    r"|movable|null|on|out|par|port|restrict|select|service|slave|streaming|timer|transaction"
    r"|client|extends|server|tile|unsafe|when)\b"
)


def make_list(path, name):
    return re.search(rf"^{name} \+?= (.*)", path.read_text(), re.M)[1].split()


def cmake_list(path, name):
    return re.search(rf"^set\({name} (.*)\)", path.read_text(), re.M)[1].replace('"', "").split()


def sources_in(folder, names):
    paths = (path for name in names for path in (folder / name).iterdir())
    return {path for path in paths if path.suffix in compiler.SUFFIXES}


@pytest.mark.parametrize("name", LIBRARIES)
def test_the_three_builds_of_a_library_agree(name):
    folder, ours = ROOT / name, Configuration((api.STUDY,))
    make, cmake = folder / "module_build_info", folder / "lib_build_info.cmake"
    own = {path for path in ours.sources if folder in path.parents}
    assert sources_in(folder, make_list(make, "SOURCE_DIRS")) == own
    assert not re.search(r"LIB_\w+_SRCS", cmake.read_text())  # so it takes all of src
    includes = {path for path in ours.options(()).includes if folder in path.parents}
    assert {folder / x for x in make_list(make, "INCLUDE_DIRS")} == includes
    assert cmake_list(cmake, "LIB_INCLUDES") == make_list(make, "INCLUDE_DIRS")
    needed = [x.partition("(")[0] for x in cmake_list(cmake, "LIB_DEPENDENT_MODULES")]
    assert needed == make_list(make, "DEPENDENT_MODULES")
    assert cmake_list(cmake, "LIB_VERSION") == make_list(make, "VERSION") == [header_version()]


@pytest.mark.parametrize("app", APPS, ids=lambda app: app.name)
def test_the_two_builds_of_an_application_agree(app):
    make, cmake = app / "Makefile", app / "CMakeLists.txt"
    listed = re.findall(r"^set\(APP_\w+_SRCS (.*)\)", cmake.read_text(), re.M)
    by_cmake = {app / name for names in listed for name in names.split()} or sources_in(
        app, ["src"]
    )
    assert by_cmake == sources_in(app, make_list(make, "SOURCE_DIRS"))
    assert cmake_list(cmake, "APP_DEPENDENT_MODULES") == make_list(make, "USED_MODULES")
    assert cmake_list(cmake, "APP_INCLUDES") == make_list(make, "INCLUDE_DIRS")


def test_xmake_is_shown_one_copy_of_each_module(tmp_path, monkeypatch):
    monkeypatch.delenv("XMOS_MODULE_PATH", raising=False)
    for name in ("xmos", "app_ecc_bench"):
        shutil.copytree(ROOT / name, tmp_path / "xecc" / name)
    common = tmp_path / "xcommon/module_xcommon/build/Makefile.common"
    common.parent.mkdir(parents=True)
    common.write_text(
        "all:\n\t@echo $(TARGET) $(XCOMMON_DISABLE_AUTO_MODULE_SEARCH) $(XMOS_MODULE_PATH)\n"
    )
    command = [need("make"), "-sC", tmp_path / "xecc/app_ecc_bench"]
    assert b"git clone --branch v4.3.2" in subprocess.run(command, capture_output=True).stderr
    (tmp_path / "lib_xassert").mkdir()
    assert (
        subprocess.run(command, capture_output=True).stdout == b"STARTKIT 1 ..:../../lib_xassert\n"
    )
    (tmp_path / "modules/lib_xassert").mkdir(parents=True)
    monkeypatch.setenv("XMOS_MODULE_PATH", str(tmp_path / "modules"))
    searched = subprocess.run(command, capture_output=True).stdout.decode()
    assert searched == f"STARTKIT 1 ..:{tmp_path}/modules\n"


def preprocess(configuration, *arguments):
    folders = (compiler.INCLUDE, tools.zig().with_name("lib") / "include")
    flags = [
        *(f"-isystem{folder}" for folder in folders),
        *configuration.options(()).preprocessor_flags,
    ]
    command = [tools.zig(), "clang", "--target=xcore", "-E", "-nostdlibinc", *flags, *arguments]
    return tools.run_tool(command)[0]


@pytest.mark.parametrize("port", ["avr", "armv7m"])
def test_the_other_sources_that_cmake_also_takes_are_empty_on_xcore(port):
    others = set(Configuration((api.STUDY,), port=port).sources) - set(
        Configuration((api.STUDY,)).sources
    )
    assert len(others) >= 5
    for path in others:
        assembly, warnings = compiler.to_assembly(path, Configuration((api.STUDY,)).options(()))
        assert (assemble(assembly, path.name).exported, warnings) == (set(), ""), path


def xc_keywords_in(source):
    """Those that xcc would see in this project's headers."""
    text = preprocess(Configuration((api.STUDY, "__XC__")), "-xc", source)
    found, is_ours = set(), False
    for line in text.splitlines():
        if marker := re.match(r'# \d+ "(.*)"(.*)', line):
            is_ours = marker[1].endswith(".h") and "3" not in marker[2]
        elif is_ours:
            found |= set(XC_KEYWORD.findall(line))
    return found


def test_no_shared_header_uses_an_xc_keyword(write):
    headers = [path for name in LIBRARIES for path in (ROOT / name / "api").glob("*.h")]
    sources = [
        p for folder in (*APPS, *(ROOT / x for x in LIBRARIES)) for p in folder.rglob("*.xc")
    ]
    assert len(sources) >= 4
    assert {path.name: words for path in headers + sources if (words := xc_keywords_in(path))} == {}
    assert xc_keywords_in(write("planted.h", "void f(char *out);")) == {"out"}


def run_alone(folder):
    """As xmake would build it: with its own ecc_conf.h, and no plan from the host."""
    configuration = Configuration(includes=(application.FOLDER / "src",))
    options = configuration.options(firmware.LIBRARY_FLAGS).extended(
        defines=application.PROBE_MACROS
    )
    warnings = []
    image = xcore.build(sorted(sources_in(folder, ["."])), configuration, options, warnings.append)
    assert warnings == []  # such as a stack with no bound
    simulator = Simulator(image)
    simulator.stdout = io.BytesIO()
    simulator.run()
    return simulator.exit_status, simulator.stdout.getvalue().decode()


@long
def test_the_benchmark_checks_itself_with_no_host(tmp_path):
    status, table = run_alone(application.FOLDER / "src")
    assert (status, table.count("right"), table.count("WRONG")) == (0, 13, 0)
    assert re.search(
        r"P-256 ecdh, 1 core +\d+\.\d\d +1\.00  right\n  default, scheduled, 4 cores .* 2\.\d\d ",
        table,
    )
    copy = shutil.copytree(application.FOLDER / "src", tmp_path / "src")
    plant(copy / "generated/bench_built_in_plan.h", "data_1[] = {", "data_1[] = {1 ^ ")
    status, table = run_alone(copy)
    assert status == table.count("WRONG") == 2


@long
def test_the_plain_benchmark_leaves_16_kb_whatever_macros_the_application_has():
    """XMOS's build systems give the libraries the application's flags too."""
    macros = [f"{name}=1" for name in ("N", "CORES", "BITS", "WORDS", "COUNT", "LEN", "DEBUG")]
    configuration = Configuration(
        (*macros, *application.PROBE_MACROS), (application.FOLDER / "src",)
    )
    sources = [*application.sources(), *configuration.sources]
    units = compiler.compile_units(sources, configuration.options(["-Os"]))
    assert linker.link(units).ram_bytes <= 65536 - 256 - 16384


def entry_faults(units, called):
    """XS2's ABI wants a function to set its issue mode first, and the stack 8-byte aligned."""
    found = []
    for chunk in (chunk for unit in units for chunk in unit.chunks):
        code = [item for item in chunk.items if isinstance(item, Instruction)]
        frames = [x.operands[0] for x in code if x.form.mnemonic in ("entsp", "dualentsp", "extsp")]
        if chunk.name in called and code:
            wanted = "entsp" if code[0].word_offset is None else "dualentsp"
            found += (
                [chunk.name] if (code[0].form.mnemonic, code[0].fixed_size) != (wanted, 4) else []
            )
        found += [words for words in frames if words % 2]
    return found


@pytest.mark.parametrize("chip", [XS2, XS3], ids=lambda chip: chip.name)
@long
def test_the_assembly_follows_the_later_chips_abi(chip):
    """The kernels are exempt: only other assembly calls them, already in dual issue."""
    units = xcore.library(Configuration.of(CURVES, api.STUDY, *api.ALL_HASHES), chip).all_units()
    from_c = (chunk for unit in units if not unit.name.endswith(".S") for chunk in unit.chunks)
    called = {name for chunk in from_c for name in chunk.references}
    assert {"ecc_run_script", "ecc_script_double_p256", "ecc_sha256_blocks"} <= called
    assert entry_faults(units, called) == []
    assert entry_faults([assemble("f: entsp 3", "planted", chip)], {"f"}) == ["f", 3]
