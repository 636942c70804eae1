"""A digest or a signature beside a label, as checksum programs and `openssl dgst` print them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from . import notations
from .advice import Advice
from .source import RefusalError

_NAME = r"(?P<algorithm>[A-Za-z][\w/-]{1,30})"
_DIGITS = r"(?P<value>[0-9a-fA-F]{16,})"
_NAMED_FORMS = [
    rf"\\?{_NAME}? ?\(.*\) ?= ?(?P<value>\S*)",  # BSD's tags, and openssl dgst
    rf"(?P<algorithm>(?i:sha)\d+)[:=] ?{_DIGITS}",  # container registries, and pip
    rf"{_NAME} hash of .*:\n(?P<value>[0-9a-fA-F ]+)(?:\nCertUtil: .*)?",
    rf"Algorithm +Hash +Path\s*\n[- ]+\n{_NAME} +(?P<value>\S+) .*",  # Get-FileHash
]
# sha256sum: a space, then a space or a star, and the name. With one space, as from BSD's -r, a
# name of hexadecimal digits alone would be more of the value.
_UNNAMED_FORM = rf"\\?{_DIGITS}(?: [ *].+|\t.+| (?![0-9a-fA-F ]*$).+)"


@dataclass(frozen=True)
class Line:
    algorithm: str
    """In lower case with no punctuation, such as "sha256". Empty if the label has none."""
    value: str
    is_signature: bool

    @property
    def kind(self) -> str:
        return "a signature from openssl dgst" if self.is_signature else "a checksum line"

    def data(self) -> bytes:
        found = notations.from_hex(self.value)
        if found is None and self.value.endswith("="):  # cksum --base64
            found = notations.from_base64(self.value)
        if not found:
            raise RefusalError(f"{self.kind} whose value is cut short or damaged")
        return found


def _line(text: str, forms: list[str]) -> Line | None:
    match = next(filter(None, (re.fullmatch(form, text) for form in forms)), None)
    if match is None:
        return None
    label = (match.groupdict().get("algorithm") or "").lower()
    if label.startswith(("hmac", "cmac", "rsa", "dsa")):
        raise RefusalError(f"a value of {label.upper()}")
    name = re.sub(r"^ec(dsa)?-(with-)?", "", label)
    return Line(name.replace("sha2-", "sha").replace("-", ""), match["value"], name != label)


def recognise(text: str, *, names_only: bool = False) -> Line | None:
    """None if it has no label. `names_only` leaves out the form that two numbers could have."""
    forms = _NAMED_FORMS if names_only else [*_NAMED_FORMS, _UNNAMED_FORM]
    lines = [line.strip() for line in text.split("\n") if line.strip() and line[0] != "#"]
    if len(lines) > 1 and all(_line(line, forms) for line in lines):
        raise RefusalError(f"a list of {len(lines)} checksums", Advice.TAKE_ONE_CHECKSUM)
    return _line("\n".join(lines), forms)
