"""xecc prove."""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.errors import ToolError
from ..base.project import ROOT
from ..chips.xcore.image import XeImage
from ..curves import NamedCurve
from ..targets import boards
from ..targets.backend import read_image
from . import common

if TYPE_CHECKING:
    from ..proofs.runner import Findings

TARGETS = tuple(name for name, board in boards.BOARDS.items() if board.has_proofs)


def register(commands: common.Subparsers) -> None:
    parser = commands.add_parser("prove", help="prove the field kernels from their machine code")
    common.add_list(parser, "--curve", common.read_any_curves, "names or all (default: all)")
    explained = f"{', '.join(TARGETS)} or all (default: all)"
    common.add_list(parser, "--target", common.one_of("target with proofs", TARGETS), explained)
    parser.add_argument(
        "--image", type=Path, metavar="FILE", help="prove those in this .xe instead"
    )
    parser.set_defaults(handler=_prove)


def _prove(arguments: argparse.Namespace) -> int:
    common.warn_if_stale()
    curves = arguments.curve or common.read_any_curves("all")
    if arguments.image and arguments.target:
        raise ToolError("an image has its own target, so --target cannot go with --image")
    if arguments.image:
        _prove_image(curves, arguments.image)
    else:
        prove(curves, arguments.target or TARGETS)
    return 0


def _one_for_each_field(curves: Iterable[NamedCurve]) -> list[NamedCurve]:
    return list({curve.field: curve for curve in curves}.values())


def _prove_image(curves: Sequence[NamedCurve], path: Path) -> None:
    from ..proofs import runner  # which loads the solver

    image = read_image(path, XeImage.from_file)
    names = [name for tile in image.tiles for name in tile.addresses]
    fields = _one_for_each_field(
        curve for curve in curves if any(x.startswith(f"ecc_{curve.field.name}_") for x in names)
    )
    _report(fields, runner.prove_image(fields, image), f"{path} has no kernels for those curves")


def prove(
    curves: Sequence[NamedCurve], targets: Sequence[str] = TARGETS, root: Path = ROOT
) -> None:
    """Prints a line for each field, and fails unless every kernel is proved."""
    from ..proofs import runner  # which loads the solver

    fields = _one_for_each_field(curves)
    results = runner.prove_all(fields, list(dict.fromkeys(targets)), root)
    _report(fields, results, "there, those curves use portable C")


def _report(fields: Sequence[NamedCurve], results: Iterable[Findings], if_none: str) -> None:
    running = zip(fields, results, strict=True)
    reports = list(common.with_progress(running, len(fields), lambda report: report[0].name))
    count, faults = 0, list[str]()
    for curve, by_target in reports:
        verdicts = []
        for target, findings in by_target.items():
            failed = [f"\n  {target}, {x.kernel}: {x.fault}" for x in findings if x.fault]
            count, faults = count + len(findings), faults + failed
            held = f"{len(findings) - len(failed)} of {len(findings)}"
            verdicts.append(f"{target} {held if findings else 'has no kernels'}")
        common.show(f"{curve.field.name}: {', '.join(verdicts)}")
    if faults:
        raise ToolError(f"not proved:{''.join(faults)}")
    if not count:
        raise ToolError(f"nothing was proved: {if_none}")
    common.show(f"All {count} proofs hold.")
