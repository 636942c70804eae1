#!/bin/sh
# Usage: sign.sh CODE VERSION IMAGE [more options of `imgtool sign`]
# Signs with vendor.pem in the current folder, and writes vendor_key.inc there for main.c. If there
# is no such key it makes one, of type $KEY_TYPE: ecdsa-p256, or ed25519. It needs `pip install imgtool`.
set -eu
[ $# -ge 3 ] || { echo "usage: sign.sh CODE VERSION IMAGE [OPTION...]" >&2; exit 2; }
command -v imgtool >/dev/null || { echo "sign.sh: run 'pip install imgtool' first" >&2; exit 1; }
code=$1 version=$2 image=$3
shift 3

[ -f vendor.pem ] || (umask 077; imgtool keygen -k vendor.pem -t "${KEY_TYPE:-ecdsa-p256}")
trap 'rm -f "$image.part" vendor_key.der' EXIT
openssl pkey -in vendor.pem -pubout -outform DER -out vendor_key.der
od -An -v -tu1 vendor_key.der | sed 's/[0-9][0-9]*/&,/g' >vendor_key.inc

imgtool sign --key vendor.pem --version "$version" --header-size 256 --pad-header --align 4 \
    --slot-size 0x110000 "$@" -- "$code" "$image.part"
mv "$image.part" "$image"
