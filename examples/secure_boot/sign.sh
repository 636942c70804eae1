#!/bin/sh
# Usage: sign.sh CODE VERSION IMAGE
# Signs with vendor.pem in the current folder, making it first if there is none, and writes
# vendor_key.inc there for main.c.
set -eu
[ $# -eq 3 ] || { echo "usage: sign.sh CODE VERSION IMAGE" >&2; exit 2; }

[ -f vendor.pem ] || (umask 077; openssl ecparam -name prime256v1 -genkey -noout -out vendor.pem)
openssl pkey -in vendor.pem -pubout -outform DER | tail -c 65 | od -An -v -tu1 |
    sed 's/[0-9][0-9]*/&,/g' >vendor_key.inc

big_endian() {
    for shift in 24 16 8 0; do printf "\\$(printf %o $((($1 >> shift) & 255)))"; done
}

length=$(wc -c <"$1")
trap 'rm -f "$3.part" "$3.sig"' EXIT
{ printf XIMG; big_endian "$2"; big_endian "$length"; cat "$1"; } >"$3.part"
openssl dgst -sha256 -sign vendor.pem -out "$3.sig" "$3.part"
cat "$3.sig" >>"$3.part"
mv "$3.part" "$3"
