"""The libraries built for this computer, behind the same interface as the simulated chip."""

import ctypes
from functools import cache

from xecc import Device
from xecc.chips.session import Buffer
from xecc.chips.xcore import hosted
from xecc.curves import CURVES, api, curve25519
from xecc.targets.firmware import LIBRARY_FLAGS, MAX_CORES, Configuration

EVERYTHING = Configuration.of(
    [*CURVES, *curve25519.CURVES], api.STUDY, *api.ALL_HASHES, max_cores=MAX_CORES
)


@cache
def library(configuration):
    options = configuration.options((*LIBRARY_FLAGS, "-O2", "-fPIC"))
    return ctypes.CDLL(str(hosted.build(configuration.sources, options, ["-shared"])))


def call(configuration, function, *arguments):
    """Like Session.call."""
    memory = {}

    def word(argument):
        if isinstance(argument, int):
            return argument
        if not isinstance(argument, Buffer):
            argument = Buffer(bytes((ctypes.c_size_t * len(argument))(*map(word, argument))))
        if argument not in memory:
            memory[argument] = ctypes.create_string_buffer(argument.data, len(argument.data))
        return ctypes.addressof(memory[argument])

    result = library(configuration)[function](*(ctypes.c_size_t(word(a)) for a in arguments))
    for buffer, held in memory.items():
        buffer.data = held.raw
    return result


class NativeDevice(Device):
    def _call(self, function, *arguments):
        return call(EVERYTHING, function, *arguments)


def devices(curve):
    """Native, and simulated with lib_ecc and with lib_ecc_par."""
    return [NativeDevice(curve.name), Device(curve.name), Device(curve.name, cores=4)]


class Built(Device):
    """Natively, with its own configuration."""

    def __init__(self, curve, cores, configuration):
        super().__init__(curve.name, cores)
        self._chosen = configuration

    def _call(self, function, *arguments):
        return call(self._chosen, function, *arguments)
