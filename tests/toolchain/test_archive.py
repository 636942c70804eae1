"""Libraries that are compiled on demand, and their cache."""

import pytest

from support import copy_libraries, plant
from xecc.base.errors import BuildError
from xecc.chips import tools
from xecc.chips.xcore import archive, compiler, linker
from xecc.chips.xcore.calls import main_unit
from xecc.curves import CURVES, api, curve25519
from xecc.targets import xcore
from xecc.targets.firmware import LIBRARY_FLAGS, Configuration


def fresh(configuration):
    return archive.Archive(configuration.sources, configuration.options(LIBRARY_FLAGS))


def test_every_symbol_is_found_in_the_file_that_defines_it():
    everything = Configuration.of([*CURVES, *curve25519.CURVES], api.STUDY, *api.ALL_HASHES)
    for library in (xcore.library(everything), archive.runtime(compiler.XS1)):
        pairs = [(unit, name) for unit in library.all_units() for name in unit.exported]
        defined = [(u, name) for u, name in pairs if u.defines_for_others(name) and "." not in name]
        assert len(defined) > 50
        assert [name for unit, name in defined if unit not in library.that_may_define(name)] == []


def test_only_what_a_program_needs_is_built():
    library = fresh(Configuration())
    linker.link([main_unit(["ecc_hash"]), library])
    assert 3 <= len(library.loaded) <= 12


def test_a_copy_compiles_only_the_file_that_differs(tmp_path, monkeypatch):
    commands = []

    def image(root):
        commands.clear()
        return linker.link([main_unit(["ecc_hash"]), fresh(Configuration(root=root))]).contents

    original = image(Configuration().root)
    monkeypatch.setattr(
        compiler, "run_tool", lambda *x: commands.append(x[0]) or tools.run_tool(*x)
    )
    assert (image(copy_libraries(tmp_path)), commands) == (original, [])
    plant(tmp_path / "lib_ecc/src/generated/ecc_sha_constants.c", "0x6a09e667", "0x6a09e668")
    assert image(tmp_path) != original
    assert sum("-S" in command for command in commands) <= 1


def test_a_name_of_the_librarys_cannot_be_defined_again(write):
    with pytest.raises(BuildError, match="'ecc_hash_size' is defined in both"):
        xcore.build([write("a.c", "int ecc_hash_size; int main(void) {}")], Configuration())
