"""Install povwatch from the bundle that holds this script. No network is used."""

import argparse
import hashlib
import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

BUNDLE = Path(__file__).resolve().parent
MANIFEST = BUNDLE / "manifest.json"


def describe() -> dict[str, str]:
    """This machine's Python, and the SHA-256 of each wheel."""
    python = f"Python {sysconfig.get_python_version()} on {sysconfig.get_platform()}"
    wheels = sorted(BUNDLE.glob("wheels/*.whl"))
    return {"python": python} | {w.name: hashlib.sha256(w.read_bytes()).hexdigest() for w in wheels}


def verify() -> None:
    if not MANIFEST.exists():
        sys.exit(f"{BUNDLE} is not a whole bundle. Make one with deploy/build-bundle.sh.")
    sealed, found = json.loads(MANIFEST.read_text()), describe()
    if sealed["python"] != found["python"]:
        sys.exit(
            f"This bundle is for {sealed['python']}, and this is {found['python']}. "
            "Use that Python, or build the bundle again with this one."
        )
    if damaged := sorted({name for name, _ in sealed.items() ^ found.items()}):
        sys.exit(f"Missing, added or damaged: {', '.join(damaged)}. Copy the bundle again.")


def install(target: Path) -> Path:
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(target)
    python = Path(builder.ensure_directories(target).env_exe)
    wheels = sorted(BUNDLE.glob("wheels/*.whl"))
    pip = [python, "-m", "pip", "--isolated", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--no-index", "--force-reinstall", *wheels], check=True)
    return python.with_name("povwatch")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("target", nargs="?", type=Path, help="the folder to install into")
    choice.add_argument("--seal", action="store_true", help="write the manifest of a new bundle")
    arguments = parser.parse_args()
    if arguments.seal:
        MANIFEST.write_text(json.dumps(describe(), indent=2))
        return
    verify()
    try:
        print(f"Installed. Try: {install(arguments.target.resolve())} demo")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install into {arguments.target}: {error}")


if __name__ == "__main__":
    main()
