"""Result files that a test makes up."""

import json

ROW = {"curve": "P-256", "op": "ecdh", "method": "default", "split": "none", "cores": 1}
ROW |= {"cycles": 4000, "ram_bytes": 12000, "verified": True}
PARALLEL = ROW | {"split": "scheduled", "cores": 4, "cycles": 1600}


def document(*rows, **changes):
    head = {"format": 1, "target": "startkit", "backend": "builtin", "clock_hz": 500_000_000}
    return json.dumps(head | {"results": rows} | changes)
