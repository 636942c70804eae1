"""Runs an image on the simulated tiles, and answers its calls to the host."""

from __future__ import annotations

import ctypes
import io
import struct
import time
import weakref
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import IO

from ...base.errors import ToolError
from ..observations import Oscillators
from . import boot_rom, calls, engine, faults, isa
from .chip import TIMER_HZ, Chip
from .engine import Reason, Registers
from .image import MEETING, STACK_LIMIT_SYMBOL, XeImage
from .probes import DATA_TYPES, Probe, Record
from .xcc_elf import SYSTEM_CALL

DEFAULT_CYCLE_LIMIT = 5_000_000_000

_EXIT, _CLOSE, _READ, _WRITE, _DONE, _TIME = 0, 4, 5, 6, 7, 10
_FOR_FILES = {3: "open", 8: "lseek", 9: "rename", 11: "remove", 12: "system"}
_XSCOPE_NUMBER, _XSCOPE_BYTES, _MARK, _XSCOPE_FLOAT, _XSCOPE_REGISTER, _FAIL = range(0x100, 0x106)
_CHECK_WIPED, _ASSUME_INTERRUPTS = 0x106, 0x107
_CYCLES_BETWEEN_SIGNAL_CHECKS = 20_000_000
_FAILURE = 0xFFFFFFFF
_NOT_RANDOM = (
    b"xecc: warning: the simulator's ring oscillators are seeded, and not random. "
    b"Never use a key that is made from them\n"
)


@dataclass(frozen=True)
class Timing:
    """What no public source confirms; docs/simulator.md has the evidence for each value."""

    barrier_wake: int = 6
    resource_wake: int = 6
    token_flight: int = 4
    divide: int = 32
    channel_tokens: int = 8
    link_flight: int = 27
    noop_lines: int = 1

    @staticmethod
    def of(chip: Chip, **changes: int) -> Timing:
        """The defaults are XS1's. A longer pipeline is taken to lengthen each latency as much."""
        usual, longer = Timing(), chip.pipeline_depth - 4
        latencies = ("barrier_wake", "resource_wake", "token_flight")
        return replace(
            usual, **{name: getattr(usual, name) + longer for name in latencies} | changes
        )

    def __post_init__(self) -> None:
        if not 4 <= self.channel_tokens <= 64:
            raise ToolError(f"channel_tokens must be 4 to 64, not {self.channel_tokens}")
        if self.noop_lines not in (1, 2):
            raise ToolError(f"noop_lines must be 1 or 2, not {self.noop_lines}")
        if self.link_flight < 1:
            raise ToolError("link_flight must be at least 1")


@dataclass(frozen=True)
class Stalls:
    """Holds each core up about once in 256 slots, to shake out dependence on timing."""

    seed: int
    longest: int = 4000


_HEALTHY = Oscillators()


class Simulator:
    """Tile 0, which also runs the others and holds what the whole program shares."""

    def __init__(
        self,
        image: XeImage,
        timing: Timing | None = None,
        stalls: Stalls | None = None,
        *,
        profile: bool = False,
        track_secrets: bool = False,
        interrupt_words: int = 0,
        checks_sp: bool = False,
        oscillators: Oscillators = _HEALTHY,
        first_tile: Simulator | None = None,
    ) -> None:
        self._first = weakref.proxy(first_tile or self)
        self.number = int(first_tile is not None)
        self.is_done = False
        self.image, self.ram = image, image.chip.ram
        self._cycles_per_tick = image.chip.clock_hz // TIMER_HZ
        self.stdin: IO[bytes] = io.BytesIO()
        self.stdout: IO[bytes] = io.BytesIO()
        self.stderr: IO[bytes] = io.BytesIO()
        self.records: list[Record] = []
        self.probes = list(image.probes)
        """Those of the .xscope file or, with none, those that the program registers."""
        self.exit_status: int | None = None
        self.has_secrets = False
        self._has_warned = False
        self.pause_cycles = _CYCLES_BETWEEN_SIGNAL_CHECKS
        self.on_pause: Callable[[], None] = lambda: None
        """Is called at least every `pause_cycles`, and whenever else the C core returns."""
        self.on_secret_use: Callable[[int, int], None] = lambda core, kind: None
        self.on_wipe_check: Callable[[str], None] = lambda label: None

        settings = engine.Settings(
            **asdict(timing or Timing.of(image.chip)),
            tile_id=image.chip.tile_ids[self.number],
            cycles_per_tick=self._cycles_per_tick,
            stall_seed=2 * stalls.seed + 1 if stalls else 0,
            stall_cycles=stalls.longest if stalls else 0,
            profile=profile,
            track_secrets=track_secrets,
            interrupt_words=interrupt_words,
            checks_sp=checks_sp and image.chip.has_dual_issue,  # on XS1 a word is enough
            ring_seed=oscillators.seed,
            ring_bias=oscillators.bias,
            ring_is_stuck=oscillators.is_stuck,
        )
        self._core = engine.library(image.chip)
        self._tile = self._core.xs1_new(settings)
        if not self._tile:
            raise MemoryError
        weakref.finalize(self, self._core.xs1_delete, self._tile)
        self.threads: list[Registers] = [
            self._core.xs1_thread(self._tile, core).contents for core in range(image.chip.cores)
        ]
        self._ram = self._view(self._core.xs1_ram(self._tile))
        self.secret_flags = self._view(self._core.xs1_secret_bytes(self._tile))
        self._watchers: dict[int, Callable[[Simulator, Registers], bool]] = {}
        self._trace = (engine.Slot * 0)()
        self._writes: ctypes.Array[engine.Writes] | None = None

        self.write(self.ram.base, image.contents)
        self.threads[0].stack_limit = image.addresses.get(STACK_LIMIT_SYMBOL, 0)
        self._stand_in_for_the_outside()
        self.other_tiles = [
            Simulator(
                x,
                timing,
                stalls,
                profile=profile,
                track_secrets=track_secrets,
                checks_sp=checks_sp,
                oscillators=oscillators,
                first_tile=self,
            )
            for x in image.other_tiles
        ]
        for other in self.other_tiles:
            self._core.xs1_join(self._tile, other._tile)
            # The images of release 32b552f expect their tiles to start connected.
            if not image.is_from_xcc and MEETING not in image.addresses:
                self._core.xs1_connect_first_end(self._tile)
                self._core.xs1_connect_first_end(other._tile)

    def _stand_in_for_the_outside(self) -> None:
        """Watches the functions that lead to the host and to the boot ROM.

        Each must then just return. In xcc's images they would go on, so a return is put there.
        """
        image, stand_ins = self.image, boot_rom.stand_ins(self.image)
        self.uses_boot_rom = bool(stand_ins)
        if SYSTEM_CALL in image.addresses:
            stand_ins[image.address(SYSTEM_CALL)] = Simulator._answer_call
        # The long form of an instruction is the same in single and in dual issue.
        leave = isa.parse("retsp 0", image.chip)[0].encode([0], 4 * image.chip.has_dual_issue)
        for address, stand_in in stand_ins.items():
            self.watch(address, stand_in)
            if image.is_from_xcc:
                self.write(address, leave)

    def core_of(self, thread: Registers) -> int:
        return next(core for core, own in enumerate(self.threads) if own is thread)

    @property
    def tiles(self) -> list[Simulator]:
        return [self, *self.other_tiles]

    def _view(self, pointer: int) -> memoryview:
        """Of an array of the C core that has a byte for each one of RAM."""
        return memoryview((ctypes.c_uint8 * self.ram.size).from_address(pointer)).cast("B")

    def caller(self) -> calls.Caller:
        return calls.Caller(self)

    @property
    def cycles(self) -> int:
        return max(int(self._core.xs1_cycle(tile._tile)) for tile in self.tiles)

    @property
    def slots(self) -> int:
        return sum(thread.slots for tile in self.tiles for thread in tile.threads)

    @property
    def secret_tokens(self) -> int:
        """How many unread channel tokens depend on a secret."""
        return int(self._core.xs1_secret_tokens(self._tile))

    def span(self, address: int, size: int) -> slice:
        """The offsets in RAM of a range of addresses."""
        if size and not self.ram.base <= address <= self.ram.end - size:
            raise faults.SimulationError(f"the {size} bytes at {address:#x} are not all in RAM")
        return slice(address - self.ram.base, address - self.ram.base + size)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._ram[self.span(address, size)])

    def write(self, address: int, data: bytes) -> None:
        if data and self.span(address, len(data)):
            self._core.xs1_write(self._tile, address, data, len(data))

    def mark(self, address: int, size: int, *, is_secret: bool) -> None:
        self.secret_flags[self.span(address, size)] = bytes([is_secret]) * size
        self.has_secrets |= is_secret

    def watch(self, address: int, watcher: Callable[[Simulator, Registers], bool]) -> None:
        """Calls `watcher` whenever a core is about to execute `address`. True ends `run`."""
        self._watchers[address] = watcher
        self._core.xs1_watch(self._tile, address)

    def start_trace(self, capacity: int, *, with_writes: bool = False) -> None:
        self._trace = (engine.Slot * capacity)()
        self._writes = (engine.Writes * capacity)() if with_writes else None
        self._core.xs1_trace(self._tile, self._trace, self._writes, capacity)

    def end_trace(self) -> list[engine.Slot]:
        return list(self._trace[: self._core.xs1_trace(self._tile, None, None, 0)])

    def drain_trace(self) -> list[tuple[engine.Slot, engine.Writes]]:
        """The slots since the last call, of a trace with writes. They hold good until the run goes
        on."""
        assert self._writes
        length = self._core.xs1_trace(self._tile, self._trace, self._writes, len(self._trace))
        return list(zip(self._trace[:length], self._writes[:length], strict=True))

    def end_trace_as_bytes(self) -> bytes:
        """Quicker, for a long trace that is only to be compared."""
        length = self._core.xs1_trace(self._tile, None, None, 0)
        return ctypes.string_at(self._trace, length * ctypes.sizeof(engine.Slot))

    def counts(self, core: int) -> memoryview:
        """The engine's COUNTS up to now, in turn for each halfword of code."""
        self._core.xs1_count_waits(self._tile, self._first.cycles)
        size = ctypes.sizeof(engine.Count) * self.image.code_bytes // 2
        return memoryview(ctypes.string_at(self._core.xs1_profile(self._tile, core), size)).cast(
            "Q"
        )

    def run_to(self, cycle: int) -> None:
        """Runs as `run` does, but returns once every slot up to that cycle has issued."""
        self._run(cycle)

    def run(self, cycle_limit: int = DEFAULT_CYCLE_LIMIT) -> None:
        """Runs until the program exits or a watcher asks to stop, for `cycle_limit` at most."""
        if stop := self._run(self.cycles + cycle_limit):
            raise self._failure(stop)

    def _run(self, last_cycle: int) -> engine.Stop | None:
        """Returns the stop if it has come to `last_cycle`."""
        horizon = self.cycles
        while self.exit_status is None:
            stop: engine.Stop = self._core.xs1_run(self._tile, horizon).contents
            tile = self._tile_of(stop)
            thread = tile.threads[stop.thread]
            self._warn_of_oscillators(tile)
            self.on_pause()
            if stop.reason == Reason.WATCH:
                if tile._watchers[thread.pc](tile, thread):
                    break
            elif stop.reason == Reason.SECRET_USE:
                tile.on_secret_use(stop.thread, stop.detail)
            elif stop.reason != Reason.CYCLE_LIMIT:
                raise self._failure(stop)
            elif horizon < last_cycle:
                horizon = min(horizon + self.pause_cycles, last_cycle)
            else:
                return stop
        return None

    def _tile_of(self, stop: engine.Stop) -> Simulator:
        return self.tiles[self.image.chip.tile_ids.index(stop.tile_id)]

    def _failure(self, stop: engine.Stop) -> Exception:
        core = self._cores(self._tile_of(stop))[stop.thread]
        return faults.explain(stop, self.cycles, core, self._all_cores())

    def _warn_of_oscillators(self, tile: Simulator) -> None:
        if not self._has_warned and self._core.xs1_ring_was_read(tile._tile):
            self._has_warned = tile.has_secrets = True
            self.stderr.write(_NOT_RANDOM)
            self.stderr.flush()

    def _cores(self, tile: Simulator) -> list[faults.Core]:
        where = f" of tile {tile.number}" if self._first.other_tiles else ""
        return [faults.Core(f"core {n}{where}", t, tile.image) for n, t in enumerate(tile.threads)]

    def _all_cores(self) -> list[faults.Core]:
        return [core for tile in self.tiles for core in self._cores(tile)]

    def _string_at(self, address: int) -> str:
        rest = self._ram[self.span(address, 1).start :]
        return bytes(rest).partition(b"\0")[0].decode(errors="replace")

    def _answer_call(self, thread: Registers) -> bool:
        call, a, b, c = thread.r[:4]
        program, result = self._first, _FAILURE
        core = self.core_of(thread)
        if call == _EXIT:
            program.exit_status = ctypes.c_int32(a).value
        elif call == _DONE:  # the program ends when every tile has said so
            self.is_done = True
            self._core.xs1_retire(self._tile, core)
            program.exit_status = 0 if all(tile.is_done for tile in program.tiles) else None
        elif call == _WRITE and a in (1, 2):
            stream = program.stdout if a == 1 else program.stderr
            result = stream.write(self.read(b, c))
            stream.flush()
        elif call == _READ and a == 0:
            data = program.stdin.read(min(c, self.ram.size))
            self.write(b, data)
            result = len(data)
        elif call == _TIME:
            result = int(time.time()) & _FAILURE
        elif call in (_XSCOPE_NUMBER, _XSCOPE_BYTES, _XSCOPE_FLOAT):
            value = self.read(b, c) if call == _XSCOPE_BYTES else c << 32 | b
            value = struct.unpack("<f", struct.pack("<I", b))[0] if call == _XSCOPE_FLOAT else value
            program.records.append(Record(a, program.cycles // self._cycles_per_tick, value))
        elif call == _XSCOPE_REGISTER:
            if not program.image.probes:
                data_type = DATA_TYPES[c % len(DATA_TYPES)]
                program.probes[a : a + 1] = [Probe(self._string_at(b), data_type)]
        elif call == _FAIL:
            raise self._cores(self)[core].stopped(self._string_at(a))
        elif call == _MARK:
            self.mark(a, b, is_secret=bool(c))
        elif call == _CHECK_WIPED:
            self.on_wipe_check(self._string_at(a))
        elif call == _ASSUME_INTERRUPTS:
            self._core.xs1_assume_interrupts(self._tile, min(b, self.ram.size // 4))
        elif call == _CLOSE and a < 3:
            result = 0
        elif call not in (_CLOSE, _READ, _WRITE):  # those fail, as no other descriptor is open
            name = f"{_FOR_FILES[call]}()" if call in _FOR_FILES else f"call {call}"
            raise self._cores(self)[core].stopped(
                f"the simulator does not answer the host's {name}"
            )
        thread.r[0] = result
        thread.secret &= ~1
        return False
