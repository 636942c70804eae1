"""The generated C for curves: which are selected, and their constants."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ecdsa import der

from ..base.errors import ToolError
from ..curves import Curve, Field, NamedCurve, curve25519, oracle, words_for
from ..curves.api import Size
from . import exceptions, text
from .formulas.formulas import WEIERSTRASS, Family
from .sparse import sparse_terms

SCALAR_HEADROOM = 17  # bits above n: the recodings' padding and their leading one
_EC_PUBLIC_KEY = "1.2.840.10045.2.1"


def fields_of(curves: Sequence[NamedCurve]) -> list[Field]:
    return list(dict.fromkeys(curve.field for curve in curves))


def _any_of(curves: Iterable[NamedCurve]) -> str:
    return "(" + (" || ".join(curve.option for curve in curves) or "0") + ")"


def _flag(name: str, curves: Iterable[NamedCurve]) -> list[str]:
    return [f"#if {_any_of(curves)}", f"#define {name} 1", "#else", f"#define {name} 0", "#endif"]


def _largest(
    name: str, curves: Sequence[NamedCurve], size: Callable[[NamedCurve], int]
) -> list[str]:
    return text.largest(name, {curve.option: size(curve) for curve in curves})


def _kept_if(condition: str, name: str) -> list[str]:
    """A macro that keeps its argument or drops it."""
    return [f"#if {condition}", f"#define {name}(x) x", "#else", f"#define {name}(x)", "#endif"]


def _each_curve(family: Family, curves: Sequence[Curve]) -> list[str]:
    own = [curve for curve in curves if Family.of(curve) is family]
    names = [f"ECC_WITH_CURVE_{curve.identifier.upper()}" for curve in own]
    lines = [x for c, name in zip(own, names, strict=True) for x in _kept_if(c.option, name)]
    each = [f"{n}(X({c.identifier}, {c.number}, x))" for c, n in zip(own, names, strict=True)]
    return [*lines, " \\\n    ".join([f"#define ECC_FOR_{family.name}_CURVES(X, x)", *each])]


def _enabling(curves: Iterable[NamedCurve]) -> list[str]:
    return [line for c in curves for line in (f"#undef {c.option}", f"#define {c.option} 1")]


def public_header(curves: Sequence[Curve]) -> str:
    default = next((curve for curve in curves if curve.name == "P-256"), curves[0])
    count = " + \\\n    ".join(f"!!{curve.option}" for curve in curves)
    return text.header(
        __name__,
        "ecc_curves.h",
        text.comment("Curves are numbered from 1 to this, whether they are enabled or not."),
        f"#define ECC_LAST_CURVE {curves[-1].number}",
        "",
        text.comment("From here on, the setting of each curve that is built is 1."),
        text.guarded("ECC_CONF_ALL_CURVES", _enabling(curves)),
        text.guarded(f"!{_any_of(curves)}", _enabling([default])),
        "",
        text.comment("Private: how many curves are built, and the largest field among them."),
        f"#define ECC_CURVES_BUILT_ ( \\\n    {count})",
        _largest("ECC_FIELD_BITS_", curves, lambda curve: curve.field.bits),
    )


def _der_size(content: int) -> int:
    return 1 + len(der.encode_length(content)) + content


def _sizes(curve: Curve) -> dict[Size, int]:
    """What ecc_size() gives for the curve."""
    point, scalar = 1 + 2 * curve.field.size, curve.scalar_size
    identifiers = (der.encode_oid(*map(int, x.split("."))) for x in (_EC_PUBLIC_KEY, curve.oid))
    algorithm = der.encode_sequence(*identifiers)
    return {
        Size.PRIVATE_KEY: scalar,
        Size.PUBLIC_KEY: point,
        Size.COMPRESSED_KEY: 1 + curve.field.size,
        Size.SPKI: _der_size(len(algorithm) + _der_size(1 + point)),
        Size.SHARED_SECRET: curve.field.size,
        Size.SIGNATURE: 2 * scalar,
        Size.DER_SIGNATURE: _der_size(2 * len(der.encode_integer(curve.n - 1))),
        Size.ENTROPY: scalar + 8,
        Size.PREPARED_KEY: 0 if curve.field.is_binary else 8 + 8 * 16 * 4 * curve.field.words,
    }


def sizes_header(curves: Sequence[Curve]) -> str:
    rows = {curve.identifier.upper(): _sizes(curve) for curve in curves}
    rows["LARGEST"] = {size: max(row[size] for row in rows.values()) for size in Size}
    lines = [text.comment("These are the results of ecc_size(), which ecc.h explains, as macros.")]
    for name, row in rows.items():
        lines += ["", *(f"#define ECC_{name}_{size.name}_SIZE {n}" for size, n in row.items())]
    return text.header(__name__, "ecc_sizes.h", lines)


def _settings_name(curves: Sequence[Curve]) -> list[str]:
    """ECC_WITH_CURVES_(prefix) pastes the name of each enabled curve onto an identifier."""
    lines, expression = ["#define ECC_PASTED_(a, b) a##b"], "prefix"
    lines += ["#define ECC_PASTE_(a, b) ECC_PASTED_(a, b)"]
    for curve in curves:
        name = curve.identifier
        expression = f"ECC_PASTE_({expression}, \\\n    ECC_WITH_CURVE_{name.upper()}(_{name}))"
    return [*lines, f"#define ECC_WITH_CURVES_(prefix) {expression}"]


def selection_header(curves: Sequence[Curve]) -> str:
    fields, every, lines = fields_of(curves), [*curves, *curve25519.CURVES], []
    for kind, is_binary in (("PRIME", False), ("BINARY", True)):
        lines += _flag(f"ECC_USES_{kind}", (c for c in curves if c.field.is_binary == is_binary))
    lines += _flag("ECC_USES_COFACTOR_1", (curve for curve in curves if curve.h == 1))
    lines += _flag("ECC_USES_LARGER_COFACTOR", (curve for curve in curves if curve.h > 1))
    primes = (curve for curve in curves if not curve.field.is_binary)
    lines += _flag("ECC_USES_PRIME_1_MOD_4", (c for c in primes if c.field.modulus % 4 == 1))
    for number, family in enumerate(Family):
        lines += [f"#define ECC_FAMILY_{family.name} {number}"]
        lines += _flag(f"ECC_USES_{family.name}", (c for c in every if Family.of(c) is family))
    for family in WEIERSTRASS:
        lines += _kept_if(f"ECC_USES_{family.name}", f"ECC_WITH_FAMILY_{family.name}")
        lines += _each_curve(family, curves)
    for field in fields:
        name = field.name.upper()
        lines += _flag(f"ECC_USES_{name}", (curve for curve in curves if curve.field == field))
        lines += _kept_if(f"ECC_USES_{name}", f"ECC_WITH_{name}")
    each = [f"ECC_WITH_{f.name.upper()}(X({f.name}, {n}))" for n, f in enumerate(fields)]
    lines += ["#define ECC_FOR_EACH_FIELD(X) \\\n    " + " \\\n    ".join(each)]
    folded = (
        f"1UL * ECC_USES_{f.name.upper()} << {n}" for n, f in enumerate(fields) if f.is_folded
    )
    lines += [f"#define ECC_FOLDED_FIELDS ({' | '.join(folded) or 0})"]
    lines += _settings_name(curves)
    lines += _largest("ECC_FE_WORDS", curves, lambda curve: curve.field.words)
    lines += _flag(f"ECC_USES_{curve25519.FIELD.name.upper()}", curve25519.CURVES)
    lines += _largest("ECC_ORDER_BITS", every, lambda curve: curve.n.bit_length())
    lines += [f"#define ECC_SCALAR_WORDS_FOR(bits) (((bits) + {SCALAR_HEADROOM} + 31) / 32)"]
    lines += ["#define ECC_SCALAR_WORDS ECC_SCALAR_WORDS_FOR(ECC_ORDER_BITS)"]
    return text.header(__name__, "ecc_selection.h", lines)


def _in_each_radix(field: Field, lines: Callable[[Field], list[str]]) -> list[str]:
    if field.with_short_radix == field:
        return lines(field)
    return ["#if ECC_SHORT_RADIX", *lines(field.with_short_radix), "#else", *lines(field), "#endif"]


def _internal_array(name: str, field: Field, values: Callable[[Field], Iterable[int]]) -> list[str]:
    rows = _in_each_radix(field, lambda held: [text.element(x, held.words) for x in values(held)])
    return [f"static const ecc_word ECC_ROM {name}[] = {{", *rows, "};"]


def element_rows(field: Field, values: Sequence[int]) -> list[str]:
    """A line for each. The file must start with `element_macros`."""
    return _in_each_radix(
        field, lambda held: [text.element(held.internal(value), held.words) for value in values]
    )


def element_macros(curves: Sequence[NamedCurve]) -> list[str]:
    sizes = sorted({curve.field.words for curve in curves})
    return [text.comment("An element's words, from the lowest."), *map(text.element_macro, sizes)]


def square_root(field: Field, value: int) -> int:
    """In a binary field."""
    for _ in range(field.bits - 1):
        value = oracle.mul(field, value, value)
    return value


def _trace_mask(field: Field) -> int:
    """Bit i is the trace of z^i, by Newton's identities for the roots of the field polynomial."""
    gaps = [field.bits - exponent for exponent in field.low_exponents]
    sums = [field.bits % 2]
    for i in range(1, field.bits):
        sums.append((sum(sums[i - gap] for gap in gaps if gap < i) + i * (i in gaps)) % 2)
    return sum(bit << i for i, bit in enumerate(sums))


def _field_constants(field: Field) -> list[int]:
    if field.is_binary:
        m = field.bits
        factor = oracle.invert(field, oracle.mul(field, 1 << m - 1, 1 << m - 1))
        return [1, _trace_mask(field), factor, field.modulus]
    p = field.modulus
    non_square = next(x for x in range(2, p) if pow(x, p // 2, p) != 1)
    root_of_unity = pow(non_square, (p - 1) // ((p - 1) & (1 - p)), p)
    return [field.internal(v) for v in (1, root_of_unity, field.internal(1))] + [p]


def _field_tables(field: Field) -> list[str]:
    if field.is_binary:
        terms = [(exponent, 1) for exponent in field.low_exponents]
    else:
        terms = sorted(sparse_terms(field.modulus, field.words).items())
    rows = (f"{{{abs(digit):#x}, {place}, {int(digit < 0)}}}" for place, digit in terms)
    lines = _internal_array(f"{field.name}_constants", field, _field_constants)
    return text.guarded(
        f"ECC_USES_{field.name.upper()}",
        lines + text.array(f"{field.name}_terms", rows, "ecc_term"),
    )


def formula_constants(curve: Curve) -> list[int]:
    """What formulas find in C1 and C2. On a prime curve they are not yet reduced."""
    if curve.field.is_binary:
        return [square_root(curve.field, curve.b), curve.b]
    return [curve.a, 3 * curve.b]


def _curve_tables(curve: Curve, field_number: int) -> list[str]:
    field, name, n = curve.field, curve.identifier, curve.n
    if not (field.is_binary or exceptions.buckets_are_safe(curve)):
        raise ToolError(f"{curve.name}: the bucket method can meet equal points on this curve")
    values = [curve.a, curve.b, *formula_constants(curve), curve.gx, curve.gy]
    order_words = words_for(n.bit_length())
    order = [
        word for v in (n, pow(2, 64 * order_words, n)) for word in text.words(v, 32 * order_words)
    ]
    terms = f"{field.name}_terms"
    members = [
        f"{{{field.name}_constants",
        terms,
        f"{0 if field.is_binary else pow(-field.modulus, -1, 1 << 32):#x}",
        str(field.bits),
        f"sizeof {terms} / sizeof *{terms}",
        *map(str, (field_number, field.words, field.size)),
        f"ECC_FIELD_{field.kind.name}}}",
        *(f"{name}_elements", f"{name}_order", f"{pow(-n, -1, 1 << 32):#x}"),
        *map(str, (n.bit_length(), order_words, curve.scalar_size, curve.h)),
        *(f"ECC_FAMILY_{Family.of(curve).name}", str(curve.number)),
    ]
    lines = _internal_array(f"{name}_elements", field, lambda held: map(held.internal, values))
    lines += text.array(f"{name}_order", order)
    lines += [f"static const ecc_curve ECC_ROM {name} = {{", *text.rows(members), "};"]
    return text.guarded(curve.option, lines)


def lookup(signature: str, key: str, results: dict[Curve, str]) -> list[str]:
    """A function that returns each enabled curve's own object, and NULL for any other."""
    cases = []
    for curve, result in results.items():
        cases += text.guarded(curve.option, [f"    case {curve.number}: return {result};"])
    return text.switch(signature, key, cases)


def curves_source(curves: Sequence[Curve]) -> str:
    fields = fields_of(curves)
    lines = [line for field in fields for line in _field_tables(field)]
    for curve in curves:
        lines += _curve_tables(curve, fields.index(curve.field))
        oid = der.encode_oid(*map(int, curve.oid.split(".")))
        lines += text.guarded(
            curve.option, text.array(f"{curve.identifier}_oid", map(hex, oid), "uint8_t")
        )
    lines += lookup(
        "const ecc_curve *ecc_curve_in_rom(int number)",
        "number",
        {curve: f"&{curve.identifier}" for curve in curves},
    )
    lines += lookup(
        "const uint8_t *ecc_curve_oid(const ecc_curve *curve)",
        "curve->number",
        {curve: f"{curve.identifier}_oid" for curve in curves},
    )
    return text.document(__name__, '#include "ecc_curve.h"', "", element_macros(curves), "", lines)
