"""Reads users' keys, digests and signatures.

Each file is read for one role. A form is recognised completely or refused, and no reader falls
back on another. A refusal says what the file is, what was wanted, and how to get from one to the
other.
"""

from .digests import Digest, read_digest
from .headers import check_header_name, header
from .key import Key
from .roles import Role, read_key
from .signatures import Signature, read_signature

__all__ = [
    "Digest",
    "Key",
    "Role",
    "Signature",
    "check_header_name",
    "header",
    "read_digest",
    "read_key",
    "read_signature",
]
