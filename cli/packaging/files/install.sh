#!/bin/sh
# Installs Readback on Linux or macOS, after checking the archive's checksum.
#
#   sh install.sh [--from FOLDER_OR_URL] [--to FOLDER]
#
# The archive and checksums.txt are taken from beside this script by default,
# and the program goes to ~/.local/bin.
set -eu
fail() { echo "install.sh: $*" >&2; exit 1; }

from=$(dirname "$0")
to=${HOME:-.}/.local/bin
while [ $# -gt 0 ]; do
  case $1:${2:-} in
    --from:?*) from=$2 ;;
    --to:?*) to=$2 ;;
    *) fail "usage: sh install.sh [--from FOLDER_OR_URL] [--to FOLDER]" ;;
  esac
  shift 2
done

case $(uname -s) in
  Linux) os=linux ;;
  Darwin) os=darwin ;;
  *) fail "this script is for Linux and macOS. On Windows, unpack the .zip." ;;
esac
case $(uname -m) in
  x86_64 | amd64) arch=amd64 ;;
  aarch64 | arm64) arch=arm64 ;;
  *) fail "there is no build for $(uname -m). Build from source with make build." ;;
esac
archive=readback_{{.Version}}_${os}_$arch.tar.gz

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in checksums.txt "$archive"; do
  case $from in
    http://* | https://*) curl -fsSL -o "$work/$name" "$from/$name" ;;
    *) cp "$from/$name" "$work/$name" ;;
  esac || fail "cannot get $name from $from. Give its folder with --from."
done

want=$(awk -v name="$archive" '$2 == name { print $1 }' "$work/checksums.txt")
if command -v sha256sum >/dev/null 2>&1; then
  have=$(sha256sum <"$work/$archive")
else
  have=$(shasum -a 256 <"$work/$archive")
fi
[ "${have%% *}" = "$want" ] || fail "$archive does not match its checksum. Nothing was installed: get it again."

tar -xzf "$work/$archive" -C "$work" readback
mkdir -p "$to"
# A rename replaces a program that is running; a copy over it would fail.
cp "$work/readback" "$to/.readback.new"
mv -f "$to/.readback.new" "$to/readback"
echo "Installed $to/readback. Connect your clients with: $to/readback start"
