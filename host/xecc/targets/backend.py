"""A back end: it builds sources for a board, opens sessions for calls, and measures cases."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, ClassVar, TypeVar

from ..base.errors import ToolError
from ..chips.image import Image
from ..chips.observations import Oscillators, Profile, Sample, Timeline, Work
from ..chips.session import Session
from .application import Job
from .firmware import Configuration

if TYPE_CHECKING:
    from .board import Board

Warn = Callable[[str], None]
_Image = TypeVar("_Image", bound=Image)


class UnavailableError(ToolError):
    """This way of getting records does not work here, but the back end's fallback may."""


@dataclass(frozen=True)
class Choices:
    """What the user asked for. A back end lists in `options` those that it acts on."""

    defines: tuple[str, ...] = ()
    timing: tuple[tuple[str, int], ...] = ()
    profile: bool = False
    timeline: bool = False
    stalls: int | None = None
    check_secrets: bool = False
    trace: bool = False
    oscillators: Oscillators = field(default_factory=Oscillators)
    records: str | None = None
    timeout: int = 1800


@dataclass(frozen=True)
class Sources:
    """A user's program, or else the one image that it was built into."""

    paths: Sequence[Path]
    defines: Sequence[str] = ()
    includes: Sequence[Path] = ()


@dataclass
class Execution:
    """One run of a program. What follows `cycle_limit` is filled in, even if the run fails."""

    stdin: IO[bytes]
    stdout: IO[bytes]
    stderr: IO[bytes]
    cycle_limit: int
    exit_status: int | None = None
    stats: dict[str, int] = field(default_factory=dict)
    capture: Callable[[], str] = str
    """Gives its xscope records as VCD, which few runs ask for."""
    profile: Profile | None = None


@dataclass(frozen=True)
class Measurement:
    samples: Iterable[Sample]
    ram_bytes: int
    flash_bytes: int = 0
    work: Work | None = None
    """Of the last timed span, as are the next two. Only xCORE's simulator gives them."""
    profile: Profile | None = None
    timeline: Timeline | None = None


@dataclass(frozen=True)
class Backend(ABC):
    board: Board
    choices: Choices

    name: ClassVar[str]
    """As result files have it."""
    options: ClassVar[frozenset[str]]
    timing_names: ClassVar[tuple[str, ...]] = ()
    """What --timing can set."""
    is_simulator: ClassVar[bool] = False
    is_slow: ClassVar[bool] = False
    """Then the usual benchmark is cut to its short cases."""

    def __post_init__(self) -> None:
        for name, _ in self.choices.timing if self.timing_names else ():
            if name not in self.timing_names:
                names = ", ".join(self.timing_names)
                raise ToolError(f"--timing: {self.board.title} has no {name}; choose from {names}")

    @classmethod
    @abstractmethod
    def refusal(cls, option: str) -> ToolError: ...

    def refuse_others(self, given: Mapping[str, object]) -> None:
        """By option, whether the user gave it."""
        for option, value in given.items():
            if value and option not in self.options:
                raise self.refusal(option)

    @abstractmethod
    def prepare(self) -> None:
        """Finds its tools, and builds what several processes would otherwise each build."""

    @abstractmethod
    def measure(self, job: Job, warn: Warn) -> AbstractContextManager[Measurement]:
        """Builds and runs app_ecc_bench. The samples can be read until the context ends."""

    def fallback(self) -> tuple[Backend, str] | None:
        """The next way to get records, if this one gives none, and its name."""
        return None


class SimulatedBackend(Backend):
    """One that needs no board, and so can also call into a program and run a user's."""

    is_simulator = True
    image_suffix: ClassVar[str]

    @abstractmethod
    def build(self, sources: Sources, warn: Warn) -> Image: ...

    @abstractmethod
    def run(self, image: Image, execution: Execution) -> None: ...

    @abstractmethod
    def session(self, configuration: Configuration, *functions: str) -> Session[Any]:
        """For calls of those functions of the libraries."""

    def _stored_image(self, sources: Sources, parse: Callable[[bytes], _Image]) -> _Image | None:
        """None unless the sources are just an image."""
        if [path.suffix for path in sources.paths] != [self.image_suffix]:
            return None
        if sources.defines or sources.includes:
            raise ToolError(f"{sources.paths[0]} is already built, so -D and -I cannot change it")
        return read_image(sources.paths[0], parse)


def read_image(path: Path, parse: Callable[[bytes], _Image]) -> _Image:
    try:
        return parse(path.read_bytes())
    except (OSError, ToolError) as error:
        raise ToolError(f"{path}: {getattr(error, 'strerror', error)}") from None
