#!/bin/sh
# Build a folder that installs povwatch with no network: deploy/build-bundle.sh [FOLDER]
# Run it on a connected machine with the server's system, processor and Python version.
set -eu

python=${PYTHON:-python3}
source=$(cd "$(dirname "$0")/.." && pwd)
bundle=${1:-bundle}

if [ -e "$bundle" ]; then
    echo "$bundle already exists. Remove it, or name another folder." >&2
    exit 2
fi
mkdir -p "$bundle.partial"
trap 'rm -rf "$bundle.partial"' EXIT

"$python" -m pip wheel --quiet --wheel-dir "$bundle.partial/wheels" \
    --constraint "$source/requirements.txt" "$source"
cp "$source/deploy/install.py" "$source/deploy/povwatch.service" "$bundle.partial"
cp -R "$source/docs" "$bundle.partial"
"$python" "$bundle.partial/install.py" --seal
mv "$bundle.partial" "$bundle"

echo "Copy $bundle to the server, and there run: python3 $(basename "$bundle")/install.py /opt/povwatch"
