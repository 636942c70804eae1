"""make peers."""

from dataclasses import replace

import pytest

from support import long
from tools import peers
from tools.peers.libraries import PEERS
from xecc.base.errors import ToolError
from xecc.bench import figures
from xecc.chips.xcore.chip import XS1
from xecc.targets.boards import STARTKIT


@long
@pytest.mark.parametrize("peer", PEERS, ids=lambda peer: peer.name)
def test_each_library_gives_its_recorded_figures(peer):
    builds, calls = dict(peer.builds(XS1)), peers.calls()
    recorded = figures.load()[peers.section(STARTKIT)]
    own = {name: found[peer.name] for name, found in recorded.items() if peer.name in found}
    assert len(own) == 4 + 2 * peer.has_x25519
    for name, (cycles, build) in own.items():
        assert peers.time(peer, builds[build], calls[name], XS1) == cycles
    signing = calls["P-256 sign"]
    other_digest = replace(signing, arguments=[*signing.arguments[:2], bytes(range(32))])
    with pytest.raises(ToolError, match="wrong result"):
        peers.time(peer, builds[own["P-256 sign"][1]], other_digest, XS1)
