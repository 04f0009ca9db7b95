#!/usr/bin/env python3
"""Sets gridproof up in .venv, if that is needed, and then runs it. It uses the standard library only.

python3 run.py               a tour of the puzzles in puzzles/
python3 run.py test ...      the tests; further arguments go to pytest
python3 run.py serve         any gridproof command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENVIRONMENT / "gridproof-inputs.sha256"

# Each stop's exit status is known: 1 means that some puzzle is impossible or ambiguous, as intended.
TOUR = (
    (("count", "puzzles/mudcraft/christmas-tree.mud"), 0),
    (("solve", "puzzles/mudcraft/back-to-mud.mud"), 1),
    (("check", "puzzles/nonograms/two-diagonals.non"), 1),
    (("check", "puzzles/nonograms"), 1),
)


def fingerprint() -> str:
    """Changes whenever the environment has to be made again. Edits to Python files take effect at once."""
    inputs = [ROOT / name for name in ("pyproject.toml", "requirements.lock", "CMakeLists.txt")]
    inputs += sorted(path for folder in ("kernel", "src") for path in (ROOT / folder).rglob("*.?pp"))
    modules = [
        str(path) for folder in ("src", "models", "encoders") for path in (ROOT / folder).rglob("*.py")
    ]
    return hashlib.sha256(
        repr((sorted(modules), [path.read_bytes() for path in inputs])).encode()
    ).hexdigest()


def set_up() -> None:
    wanted = fingerprint()
    if STAMP.exists() and STAMP.read_text() == wanted and PYTHON.exists():
        return
    print("Setting up .venv and compiling the kernel. The first time takes a few minutes.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if not PYTHON.exists() or subprocess.call([*pip, "--version"], stdout=subprocess.DEVNULL):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    for step in (["--requirement", "requirements.lock"], ["--no-deps", "--editable", "."]):
        if subprocess.call([*pip, "install", *step], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The set-up failed, see above. It needs a C++17 compiler and Python's header files.")
    STAMP.write_text(wanted)


def tour() -> int:
    for arguments, expected in TOUR:
        print(f"\n$ gridproof {' '.join(arguments)}", flush=True)
        status = subprocess.call([str(PYTHON), "-m", "gridproof", *arguments], cwd=ROOT)
        if status != expected:
            return status or 1
    return 0


def main(arguments: list[str]) -> int:
    set_up()
    if not arguments:
        return tour()
    if arguments[0] == "test":
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "gridproof", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)  # so that signals reach gridproof itself
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gridproof needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
