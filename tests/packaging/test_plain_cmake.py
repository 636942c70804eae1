"""CMakeLists.txt, as an application's add_subdirectory() uses it."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from support import long, need
from xecc.base.project import ROOT
from xecc.chips.native import host_compiler
from xecc.curves import api
from xecc.targets.firmware import Configuration

PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(app C ASM)
add_subdirectory("%s" xecc)
add_executable(app main.c)
target_include_directories(app PRIVATE .)
target_link_libraries(app PRIVATE xecc::%s)
"""
PROGRAM = """
#include "%s.h"
int main(void) {
    uint8_t key[21] = {1}, point[43], signature[42], digest[32] = {1};
    return ecc_self_test() != ECC_OK ||
           ecc_public_key(ECC_K163, point, 43, key, 21) != ECC_OK ||
           %s(ECC_K163, signature, 42, key, 21, digest, 32, ECC_SHA256, NULL, 0%s) != ECC_OK ||
           ecc_verify(ECC_K163, point, 43, digest, 32, signature, 42) != ECC_OK;
}
"""
# What xmos_cmake_toolchain's xs3a.cmake sets, with this computer's compiler in xcc's place.
TOOLCHAIN = """
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR XCORE_XS3A)
set(CMAKE_C_COMPILER_FORCED TRUE)
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/xc.cmake)
"""


def cmake(*arguments):
    done = subprocess.run([need("cmake"), *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stderr


@pytest.mark.parametrize(("library", "cores"), [("ecc_par", 1), ("ecc_par", 5)])
@long
def test_a_native_program_builds_with_its_own_settings(write, tmp_path, library, cores):
    write("CMakeLists.txt", PROJECT % (ROOT, library))
    settings = "ECC_CONF_K163 1", f"ECC_PAR_CONF_MAX_CORES {cores}", "ECC_CONF_ACCEPT_UNKNOWN_CPU 1"
    write("ecc_conf.h", "".join(f"#define {setting}\n" for setting in settings))
    write(
        "main.c", PROGRAM % (library, f"{library}_sign", (f", {cores}" if library != "ecc" else ""))
    )
    cmake("-S", tmp_path, "-B", tmp_path / "build")
    assert "warning" not in cmake("--build", tmp_path / "build")
    assert subprocess.run([tmp_path / "build/app"], check=False).returncode == 0


def test_an_xcore_build_gets_the_sources_and_folders_that_ours_does(write, tmp_path):
    write("CMakeLists.txt", PROJECT % (ROOT, "ecc_par"))
    write("main.c", "")
    write("xc.cmake", "list(APPEND CMAKE_C_SOURCE_FILE_EXTENSIONS xc)")
    options = "--toolchain", write("xs3a.cmake", TOOLCHAIN), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    cmake("-S", tmp_path, "-B", tmp_path / "build", *options)
    commands = json.loads((tmp_path / "build/compile_commands.json").read_text())
    ours = Configuration((api.STUDY,))
    wanted = {path for path in ours.sources if "posix" not in path.parts}
    assert {Path(command["file"]) for command in commands} == {tmp_path / "main.c", *wanted}
    folders = {Path(word[2:]) for word in commands[0]["command"].split() if word.startswith("-I")}
    assert folders == {tmp_path, *ours.options(()).includes}


def test_an_xcore_project_without_assembly_is_told_to_enable_it(write, tmp_path):
    write("CMakeLists.txt", PROJECT.replace(" ASM", "") % (ROOT, "ecc"))
    write("xc.cmake", "")
    with pytest.raises(AssertionError, match=r"enable_language\(ASM\) before"):
        cmake("-S", tmp_path, "-B", tmp_path / "build", "--toolchain", write("x.cmake", TOOLCHAIN))


def configured(folder, lines, files):
    """By target: the libraries' sources that it compiles, and the last one's settings."""
    head = (
        f'cmake_minimum_required(VERSION 3.21)\nproject(app C)\nadd_subdirectory("{ROOT}" xecc)\n'
    )
    for name, text in {
        "CMakeLists.txt": head + lines,
        "main.c": "",
        "dfu/dfu.c": "",
        **files,
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    cmake("-S", folder, "-B", folder / "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    found = {}
    for entry in json.loads((folder / "build/compile_commands.json").read_text()):
        if entry["file"].endswith(("ecc_api.c", "dfu.c")):
            target = re.search(r"CMakeFiles/(\w+)\.dir", entry["command"])[1]
            flags = [word for word in entry["command"].split() if word[:2] in ("-I", "-D")]
            command = [*host_compiler(), "-E", "-dM", *flags, ROOT / "lib_ecc/api/ecc.h"]
            macros = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            curves = re.findall(r"#define ECC_CONF_([PK]\d+) 1", macros)
            found[target, Path(entry["file"]).stem] = "+".join(sorted(curves))
    return found


COMPONENT = """
add_library(dfu STATIC dfu/dfu.c)
target_link_libraries(dfu PRIVATE xecc::ecc)
add_executable(app main.c)
target_link_libraries(app PRIVATE dfu)
"""
K163, P384 = "#define ECC_CONF_K163 1\n", "#define ECC_CONF_P384 1\n"


@pytest.mark.parametrize(
    ("lines", "files"),
    [
        ("", {"ecc_conf.h": K163}),
        ("", {"dfu/ecc_conf.h": K163}),
        ("target_include_directories(app PRIVATE conf)", {"conf/ecc_conf.h": K163}),
        (
            "target_link_libraries(app PRIVATE xecc::ecc)",
            {"ecc_conf.h": K163, "dfu/ecc_conf.h": K163},
        ),
        ("target_compile_definitions(dfu PRIVATE ECC_CONF_K163=1)", {}),
    ],
    ids=["beside-main", "beside-a-component", "on-the-path", "linked-twice", "a-macro"],
)
def test_a_program_has_the_library_once_and_one_set_of_settings(tmp_path, lines, files):
    found = configured(tmp_path, COMPONENT + lines, files)
    assert found == {("app", "ecc_api"): "K163", ("dfu", "dfu"): "K163"}


def test_two_programs_keep_their_own_settings(tmp_path):
    lines = "add_executable(other other/a.c)\ntarget_link_libraries(other PRIVATE dfu)"
    files = {"ecc_conf.h": K163, "other/ecc_conf.h": P384, "other/a.c": ""}
    assert configured(tmp_path, COMPONENT + lines, files) == {
        ("app", "ecc_api"): "K163",
        ("other", "ecc_api"): "P384",
        ("dfu", "dfu"): "P256",
    }


def test_two_settings_files_in_one_program_stop_the_build(tmp_path):
    with pytest.raises(AssertionError, match="app has two different settings files"):
        configured(tmp_path, COMPONENT, {"ecc_conf.h": K163, "dfu/ecc_conf.h": P384})


@long
def test_the_project_that_a_user_brought(shared, tmp_path):
    cmake("-S", shared("user-files/library/two_settings"), "-B", tmp_path, f"-DXECC={ROOT}")
    cmake("--build", tmp_path, "--parallel", "2")
    said = subprocess.run([tmp_path / "app"], capture_output=True, text=True, check=True).stdout
    assert "status 0, 0 bytes after it overwritten" in said
