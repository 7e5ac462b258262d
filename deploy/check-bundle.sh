#!/bin/sh
# Install a bundle and run the demo in a new network namespace, which has no network (Linux):
#   deploy/check-bundle.sh BUNDLE [options for povwatch demo]
set -eu

bundle=$(cd "${1:?name the bundle folder}" && pwd)
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH POVWATCH_WORKSPACE
cd "$scratch"

offline() { unshare --map-root-user --net "$@"; }

offline "${PYTHON:-python3}" "$bundle/install.py" installed
offline installed/bin/povwatch demo county "$@"
test -s county/out/index.html
test -s county/povwatch.duckdb
echo "The bundle installed and ran the demo with no network."
