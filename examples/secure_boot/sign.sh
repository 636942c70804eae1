#!/bin/sh
# Usage: sign.sh CODE VERSION IMAGE [more options of `imgtool sign`]
#
# Signs with $KEY, by default vendor.pem in the current folder. If there is no vendor.pem it makes
# one, of type $KEY_TYPE: ecdsa-p256, or ed25519. It also writes vendor_key.inc there, which is
# main.c's table of keys: vendor.pem, and then vendor1.pem, vendor2.pem and so on, if they exist.
# An IMAGE that ends in .hex is Intel HEX. It needs `pip install imgtool`.
set -eu
fail() { echo "sign.sh: $*" >&2; exit 1; }
[ $# -ge 3 ] || { echo "usage: sign.sh CODE VERSION IMAGE [OPTION...]" >&2; exit 2; }
command -v imgtool >/dev/null || fail "run 'pip install imgtool' first"
code=$1 version=$2 image=$3 key=${KEY:-vendor.pem}
shift 3

[ -f "$code" ] || fail "there is no file $code"
[ -f vendor.pem ] || (umask 077; imgtool keygen -k vendor.pem -t "${KEY_TYPE:-ecdsa-p256}")
for input in "$code" "$key" vendor*.pem vendor_key.inc; do
    [ ! "$image" -ef "$input" ] || fail "the image would overwrite $input"
done
[ ! -d "$image" ] || fail "$image is a folder"
case "$image" in *.[Hh][Ee][Xx])
    case "$code $*" in *.[Hh][Ee][Xx]\ * | *\ --hex-addr* | *\ -x*) ;; *)
        fail "Intel HEX needs an address: add --hex-addr ADDRESS" ;;
    esac
esac

# Everything is made in a new folder, so that a failure changes no file of yours.
scratch=$(mktemp -d .sign.XXXXXX)
trap 'rm -rf "$scratch"' EXIT

count=0 next=vendor.pem
while [ -f "$next" ]; do
    openssl pkey -in "$next" -pubout -outform DER >>"$scratch/keys"
    count=$((count + 1))
    next=vendor$count.pem
done
od -An -v -tu1 "$scratch/keys" | sed 's/[0-9][0-9]*/&,/g' >"$scratch/table"

# imgtool tells the format from the name's ending, and takes the last of a repeated option.
signed=$scratch/signed-$(basename -- "$image")
imgtool sign --key "$key" --version "$version" --header-size 256 --pad-header --align 4 \
    --slot-size 0x110000 --security-counter "${version%%[.+]*}" \
    --vid example.com --cid secure_boot "$@" -- "$code" "$signed"
mv -- "$signed" "$image"
mv "$scratch/table" vendor_key.inc
