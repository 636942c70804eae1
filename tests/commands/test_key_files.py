"""Keys, digests and signatures, in the forms that tools and people write them in."""

import base64
import hashlib
import json
import random
import subprocess
import textwrap

import pytest

from support import every_curve, need, openssl
from xecc import curves
from xecc.base.errors import ToolError
from xecc.curves import keyfiles, oracle
from xecc.curves.keyfiles import Key, Role

P256, P160 = curves.find("P-256"), curves.find("secp160r1")
NUMBER = hashlib.sha256(b"a key whose number is also an x").digest()
POINT = oracle.public_key(P256, int.from_bytes(NUMBER, "big"))
X, Y = POINT[1:33], POINT[33:]
SEC1 = bytes.fromhex("30310201010420") + NUMBER + bytes.fromhex("a00a06082a8648ce3d030107")
DIGEST = hashlib.sha256(b"firmware").digest()
R, S = bytes([1]) * 32, bytes([0x81]) * 32
DER_SIGNATURE = b"\x30\x45\x02\x20" + R + b"\x02\x21\0" + S


def url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def c_array(data, name="data", kind="const uint8_t", size=""):
    return f"{kind} {name}[{size}] = {{\n{', '.join(f'0x{x:02X}' for x in data)}\n}};\n"


def jwk(**changes):
    return json.dumps({"kty": "EC", "crv": "P-256", "x": url(X), "y": url(Y)} | changes)


def written_out(data):
    """Every notation for plain bytes."""
    return [
        data,
        data.hex(),
        f"0x{data.hex().upper()}\r\n",
        data.hex(":"),
        data.hex("-").upper(),
        data.hex(" ", 4),
        "\n".join(textwrap.wrap(data.hex(), 60)),
        data.hex().encode("utf-16"),
        data.hex().encode("utf-16-le"),
        data.hex().encode("utf-8-sig"),
        ", ".join(f"{x:#04x}" for x in data),
        str(list(data)),
        base64.encodebytes(data),
        url(data),
        c_array(data, size=len(data)),
        f"/* caf\xe9 {{1}} */\n#include <stdint.h>\n{c_array(data)}".encode("cp1252"),
        c_array(data, "a_bin", "unsigned char") + f"unsigned int a_bin_len = {len(data)};\n",
        f"static const uint8_t key[] = {{{', '.join(map(str, data))},}}; // decimal",
    ]


@pytest.fixture(scope="module")
def pem():
    return openssl("ec", "-inform", "DER", stdin=SEC1)


@pytest.fixture
def file(tmp_path):
    def make(data):
        (tmp_path / "a file").write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / "a file"

    return make


@pytest.fixture
def parse(file):
    return lambda data, curve=None, role=Role.EITHER: keyfiles.read_key(file(data), role, curve)


@pytest.mark.parametrize(
    "command",
    [
        "ec",
        "ec -outform DER",
        "ec -no_public",
        "ec -text",
        "ec -text -noout",
        "pkey -text -noout",
        "ec -conv_form compressed",
        "ec -conv_form hybrid",
        "ec -param_enc explicit",
        "pkcs8 -topk8 -nocrypt",
        "pkcs8 -topk8 -nocrypt -outform DER",
        "pkcs12 -export -nocerts -passout pass:",
    ],
)
def test_private_keys(parse, pem, command):
    key = parse(openssl(*command.split(), stdin=pem), role=Role.PRIVATE)
    assert (key.curve, key.private) == (P256, NUMBER)


@every_curve
def test_each_curve_loads(parse, curve):
    pem = openssl("ecparam", "-name", curve.openssl_name, "-genkey")
    private = parse(pem).private
    whole = Key(curve, private, oracle.public_key(curve, int.from_bytes(private, "big")))
    for options in ("", "-param_enc explicit", "-conv_form hybrid", "-text -noout", "-outform DER"):
        assert parse(openssl("ec", *options.split(), stdin=pem)) == whole, options
    assert parse(openssl("pkcs8", "-topk8", "-nocrypt", stdin=pem)) == whole
    assert parse(openssl("ec", "-pubout", stdin=pem)) == Key(curve, None, whole.public)


@pytest.mark.parametrize("encoding", ["PEM", "DER"])
@pytest.mark.parametrize(
    "command", ["pkey -pubout -in", "req -new -subj /CN=a -key", "req -x509 -subj /CN=a -key"]
)
def test_public_keys_certificates_and_requests(parse, file, pem, command, encoding):
    made = openssl(*command.split(), file(pem), "-outform", encoding)
    assert parse(made, role=Role.PUBLIC) == Key(P256, None, POINT)


def test_the_ways_that_people_save_a_key(parse, pem):
    text = pem.decode()
    for data in (
        *(text.replace("\n", end) for end in ("\r\n", " ", "\\n")),
        *(text.encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        openssl("ecparam", "-name", "prime256v1") + pem + openssl("ec", "-pubout", stdin=pem),
        jwk(d=url(NUMBER)),
        f'{{"keys": [{jwk(d=url(NUMBER))}]}}',
        *(form for whole in (SEC1, pem) for form in written_out(whole)),
    ):
        assert parse(data).private == NUMBER, data
    for data in (*written_out(NUMBER), f"00{NUMBER.hex()}"):
        assert parse(data, P256, Role.PRIVATE).private == NUMBER, data
    for data in (*written_out(POINT), *written_out(X + Y), bytes([6 + Y[-1] % 2]) + X + Y, jwk()):
        assert parse(data, P256, Role.PUBLIC) == Key(P256, None, POINT), data


def test_openssh_keys(parse, tmp_path):
    def made(name, *options):
        subprocess.run([need("ssh-keygen"), "-qf", tmp_path / name, *options], check=True)
        return (tmp_path / name).read_text(), (tmp_path / f"{name}.pub").read_text()

    for bits in (256, 384, 521):
        private, public = made(f"key{bits}", "-t", "ecdsa", "-b", str(bits), "-N", "")
        key = parse(private)
        point = oracle.public_key(key.curve, int.from_bytes(key.private, "big"))
        assert key.curve.name == f"P-{bits}"
        assert parse(public) == parse(f"host,no-pty {public}") == Key(key.curve, None, point)
    for text in made("other", "-t", "rsa", "-b", "1024", "-N", ""):
        with pytest.raises(ToolError, match="an RSA key"):
            parse(text)
    with pytest.raises(ToolError, match=r"is encrypted.*ssh-keygen -p"):
        parse(made("locked", "-t", "ecdsa", "-a", "1", "-N", "secret")[0])


def test_the_role_decides_what_a_bare_number_is(parse):
    for data in written_out(X):
        assert parse(data, P256, Role.PEER) == Key(P256, None, b"\2" + X)
    for role in (Role.PUBLIC, Role.EITHER):
        with pytest.raises(ToolError, match=r"may be a private key, or the x .* Pass --private"):
            parse(X, P256, role)
    with pytest.raises(ToolError, match="a point of P-256 has 65"):
        parse(X, P256, Role.ONLY_PUBLIC)
    no_x = next(n.to_bytes(32, "big") for n in range(1, 9) if not oracle.has_point_at(P256, n))
    assert parse(no_x, P256, Role.PUBLIC).private == no_x
    with pytest.raises(ToolError, match="or 32 for x alone"):
        parse(f"00{NUMBER.hex()}", P256, Role.PEER)

    compressed = b"\2" + P160.gx.to_bytes(20, "big")
    for role in (Role.PUBLIC, Role.PEER, Role.EITHER, Role.ONLY_PUBLIC):
        assert parse(compressed, P160, role) == Key(P160, None, compressed)
    with pytest.raises(ToolError, match="needs a private one"):
        parse(compressed, P160, Role.PRIVATE)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("genrsa 1024", "an RSA key"),
        ("genrsa -traditional 1024", "an RSA key"),
        ("genpkey -algorithm ed448", "an Ed448 key"),
        ("ecparam -name brainpoolP256r1 -genkey", "brainpoolp256r1"),
        ("ecparam -name brainpoolP256r1 -genkey -param_enc explicit", "not supported"),
        ("ecparam -name prime256v1", "no key"),
    ],
)
def test_other_keys_are_refused_by_name(parse, command, message):
    with pytest.raises(ToolError, match=message):
        parse(openssl(*command.split()))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "it is empty"),
        (b" " * (2**20 + 1), "over 1 MB"),
        (NUMBER.hex()[:62], r"31 bytes \(62 hexadecimal digits\).* has 32 \(64 digits\)"),
        (NUMBER.hex()[:63], "63 hexadecimal digits"),
        (NUMBER.hex(":")[:-1], "as if cut short"),
        ("O" + NUMBER.hex()[1:], "but for the character 'O'"),
        ("a passphrase of thirty-two bytes", "it is text"),
        ("un mot de passe de caf\xe9, d\xe9j\xe0 lu.".encode("cp1252"), "it is text"),
        ("un mot de passe de caf\xe9 tr\xe8s sec".encode()[:32], "it is text"),
        ("sixteen letters!".encode("utf-16-le"), "it is text"),
        ("fifteen letters".encode("utf-16"), "it is text"),
        (c_array(NUMBER[:31], size=32), "31 of its 32 bytes"),
        (c_array(NUMBER, kind="uint32_t"), "other than plain bytes"),
        (", ".join(f"0x{NUMBER[i : i + 4].hex()}" for i in range(0, 32, 4)), "unknown order"),
        (c_array(NUMBER, "a") + c_array(X, "b"), r"several arrays \(a, b\)"),
        (bytes([7 - Y[-1] % 2]) + X + Y, "contradicts its y"),
        (jwk(x=url(X[1:])), "'x' is not 32 bytes"),
        (jwk(crv="P-384"), "'x' is not 48 bytes"),
        (jwk(kty="RSA"), "an RSA key"),
        (jwk()[:-1] + ', "x": "AA"}', "a member twice"),
        (SEC1 + b"\n", "1 trailing bytes"),
        (DER_SIGNATURE, "a DER signature"),
        (f"SHA256 (a) = {DIGEST.hex()}", "a checksum line"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_doubtful_key_is_refused_with_its_cause(parse, data, message):
    with pytest.raises(ToolError, match=message):
        parse(data, P256)


def test_random_bytes_are_not_taken_for_text(parse):
    rng = random.Random(1)
    for start in [b""] * 500 + [b"\xef\xbb\xbf", b"{", b"(", b"\x30"] * 5:
        number = (start + rng.randbytes(32))[:31] + b"\1"
        assert parse(number, P256, Role.PRIVATE).private == number


def test_keys_that_do_not_agree_are_refused(parse, pem):
    with pytest.raises(ToolError, match="a P-256 key, not P-384"):
        parse(pem, curves.find("P-384"))
    with pytest.raises(ToolError, match="needs --curve"):
        parse(NUMBER.hex())
    with pytest.raises(ToolError, match="2 different keys"):
        parse(pem + openssl("ecparam", "-name", "prime256v1", "-genkey", "-noout"))
    explicit = openssl("ec", "-param_enc", "explicit", "-outform", "DER", stdin=pem)
    for part in (P256.field.modulus, P256.field.modulus - 3, P256.b, P256.gx, P256.gy, P256.n):
        with pytest.raises(ToolError, match="not supported"):
            parse(explicit.replace(part.to_bytes(32, "big"), (part ^ 2).to_bytes(32, "big")))


def test_no_key_that_is_cut_short_becomes_another(parse, pem):
    commands = ("ec -outform DER", "pkcs8 -topk8 -nocrypt -outform DER", "ec -text -noout", "ec")
    forms = [openssl(*command.split(), stdin=pem) for command in commands]
    forms += [x.encode() for x in (NUMBER.hex(), NUMBER.hex(":"), c_array(NUMBER), url(NUMBER))]
    for form in forms:
        for size in range(len(form)):
            try:
                assert parse(form[:size], P256, Role.PRIVATE).private == NUMBER
            except ToolError:
                continue


def test_damage_anywhere_gives_a_key_or_a_refusal(file, pem):
    rng = random.Random(1)
    commands = (
        "req -x509 -subj /CN=a -key",
        "req -new -subj /CN=a -key",
        "ec -param_enc explicit -in",
    )
    forms = [openssl(*x.split(), file(pem), "-outform", "DER") for x in commands]
    forms += [pem, SEC1, DER_SIGNATURE, jwk().encode(), c_array(X).encode()]
    readers = (
        lambda path: keyfiles.read_key(path, Role.EITHER, P256),
        lambda path: keyfiles.read_signature(path, P256),
        keyfiles.read_digest,
    )
    refused = 0
    for _ in range(1500):
        data = bytearray(rng.choice(forms))
        at = rng.randrange(len(data))
        data[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.randbytes(rng.choice([0, 1, 1]))
        for read in readers:
            try:
                read(file(data))
            except ToolError as error:
                refused += "Wanted: " in str(error)
    assert refused > 3000


def test_digests(file):
    digits = DIGEST.hex()
    for data in (
        *written_out(DIGEST),
        *(f"{digits}{rest}" for rest in ("  fw.bin\n", " *cafe", "  -\n", " my fw.bin", "  a\0")),
        f"\\{digits}  odd\\nname",
        f"{digits}  caf\xe9.bin".encode("cp1252"),
        *(f"{label}= {digits}" for label in ("SHA256 (a (1).bin) ", "SHA2-256(a/b)", "(stdin)")),
        f"SHA2-256(a)= {DIGEST.hex(':')}",
        f"SHA256 (a) = {base64.b64encode(DIGEST).decode()}",
        f"sha256:{digits}",
        f"SHA256 hash of a.bin:\r\n{digits}\r\nCertUtil: -hashfile command completed successfully.",
        f"\nAlgorithm  Hash  Path\n---------  ----  ----\nSHA256  {digits.upper()}  C:\\a.bin\n",
    ):
        assert keyfiles.read_digest(file(data)).data == DIGEST, data
    for name in ("sha1", "sha224", "sha384", "sha512"):
        digest = keyfiles.read_digest(file(openssl("dgst", f"-{name}", stdin=b"x")))
        assert (digest.data, digest.hash) == (hashlib.new(name, b"x").digest(), name)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)) * 4, "1,024 bytes, and no hash"),
        (DIGEST + b"\n", "33 bytes, and no hash"),
        ("thirty-two characters of a label", "it is text"),
        (f"SHA256 (a) = {DIGEST.hex()[:56]}", "28 bytes .* sha256 gives 32"),
        (f"MD5 (a) = {DIGEST.hex()[:32]}", "16 bytes"),
        (f"{DIGEST.hex()}  a\n{X.hex()}  b\n", "a list of 2 checksums.*grep"),
        (DIGEST.hex().replace("0", "O", 1), "but for the character 'O'"),
        (f"EC-SHA2-256(a)= {DER_SIGNATURE.hex()}", "a signature from openssl dgst"),
        (f"HMAC-SHA2-256(a)= {DIGEST.hex()}", "HMAC"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_doubtful_digest_is_refused_with_its_cause(file, data, message):
    with pytest.raises(ToolError, match=message):
        keyfiles.read_digest(file(data))


def test_signatures(file):
    for data in (*written_out(DER_SIGNATURE), *written_out(R + S)):
        assert keyfiles.read_signature(file(data), P256).readings == (R + S,), data
    labelled = file(f"EC-SHA2-384(a)= {DER_SIGNATURE.hex()}")
    assert keyfiles.read_signature(labelled, P256) == keyfiles.Signature((R + S,), "sha384")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DER_SIGNATURE + bytes(2), "2 trailing bytes.*head -c 71"),
        (b"\x30\x46\x02\x21\0" + DER_SIGNATURE[4:], "a padded integer"),
        (b"\x30\x44\x02\x20" + R + b"\x02\x20" + S, "a negative integer"),
        (b"\x30\x81\x45" + DER_SIGNATURE[2:], "a padded length"),
        (DER_SIGNATURE[2:], "SEQUENCE around them missing.*30 45"),
        (DER_SIGNATURE[:64], "cut short"),
        ((R + S)[2:], "62 bytes and not DER, and r \\|\\| s has 64"),
        (R + bytes(32), "not in 1 to n - 1"),
        (f"SHA512 (a) = {(R + S).hex()}", "a checksum line"),
        ("-----BEGIN PUBLIC KEY-----\n", "a key"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_doubtful_signature_is_refused_with_its_cause(file, data, message):
    with pytest.raises(ToolError, match=message):
        keyfiles.read_signature(file(data), P256)
