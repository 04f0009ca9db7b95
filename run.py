#!/usr/bin/env python3
"""Sets gridproof up in .venv, as far as a command needs it, and then runs that command.

python3 run.py                  a tour of the puzzles in puzzles/
python3 run.py test ...         the tests; further arguments go to pytest
python3 run.py benchmark ...    the benchmarks; --help lists what can be added to them
python3 run.py serve            any gridproof command
python3 run.py install dev ...  only the set-up, with these extras or groups of pyproject.toml
"""

from __future__ import annotations  # so that an older Python gets as far as being told so

import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / "bin" / "python")
STAMPS = ENVIRONMENT / "gridproof-stamps.json"  # for each step that is done, a hash of what it depended on
BUILD = "gridproof"  # the stamp of the package itself; the others are named after their requirements
PIP = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
OLDEST, NEWEST = (3, 11), (3, 14)

# Each stop's exit status is known: 1 means that some puzzle is impossible or ambiguous, as intended.
TOUR = (
    (("count", "puzzles/mudcraft/christmas-tree.mud"), 0),
    (("solve", "puzzles/mudcraft/back-to-mud.mud"), 1),
    (("check", "puzzles/nonograms/two-diagonals.non"), 1),
    (("check", "puzzles/nonograms"), 1),
)


def parts_for(arguments: list[str]) -> list[str]:
    """The extras that a command needs."""
    if arguments[:1] == ["install"]:
        return arguments[1:]
    if arguments[:1] == ["test"]:
        return ["test", "web", "cluster"]
    if arguments[:1] == ["benchmark"]:
        return ["test", "web", "cluster", "peers"]
    on_cluster = any(argument.startswith("--scheduler") for argument in arguments)
    return ["web"] * (arguments[:1] == ["serve"]) + ["cluster"] * on_cluster


def requirements_of(parts: list[str]) -> list[str]:
    import tomllib

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    known = settings["project"]["optional-dependencies"] | settings["dependency-groups"]
    del known["all"]
    if set(parts) - known.keys():
        sys.exit(f"What can be installed is: {', '.join(known)}.")
    return [*settings["project"]["dependencies"], *(line for part in parts for line in known[part])]


def build_inputs() -> object:
    """What the built package depends on. Edits to Python files take effect at once, but new ones do not."""
    files = sorted(
        path for folder in ("kernel", "src", "models", "encoders") for path in (ROOT / folder).rglob("*")
    )
    compiled = [ROOT / "pyproject.toml", ROOT / "CMakeLists.txt", *(f for f in files if f.match("*.?pp"))]
    return [path.read_bytes() for path in compiled], [str(path) for path in files if path.suffix == ".py"]


def what_the_build_lacks() -> str | None:
    if not any(map(shutil.which, os.environ.get("CXX", "").split()[:1] or ["c++", "g++", "clang++"])):
        return "There is no C++ compiler. Install GCC or Clang (on Debian: apt install g++)."
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's header files are missing (on Debian: apt install python3-dev)."
    if not (ROOT / "src" / "gridproof" / "models").is_dir():
        return "This clone has no symbolic links. Clone again with: git clone -c core.symlinks=true"
    return None


def step(announcement: str, command: list[str], failure: str) -> None:
    print(f"\n== {announcement}", file=sys.stderr, flush=True)
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"\nThe set-up failed. {failure}")


def set_up(parts: list[str]) -> None:
    stamps = json.loads(STAMPS.read_text()) if STAMPS.exists() and os.path.exists(PYTHON) else {}
    requirements, lock = requirements_of(parts), (ROOT / "requirements.lock").read_text()
    wanted = {**dict.fromkeys(requirements, fingerprint(lock)), BUILD: fingerprint(build_inputs())}
    missing = [name for name in wanted if stamps.get(name) != wanted[name]]
    if BUILD in missing and (lack := what_the_build_lacks()):
        sys.exit(lack)
    if not stamps:
        failure = "Python's venv module does not work (on Debian: apt install python3-venv)."
        step("Making .venv", [sys.executable, "-m", "venv", str(ENVIRONMENT)], failure)
    if libraries := [name for name in missing if name != BUILD]:
        system = " ".join([platform.system(), platform.machine(), *platform.libc_ver()]).strip()
        failure = (
            "pip could not install a library, and says above which. The package index cannot be reached, "
            "the disk is full, or that library has no wheel for "
            f"Python {platform.python_version()} on {system}."
        )
        command = [*PIP, "install", "--prefer-binary", "--constraint", "requirements.lock", *libraries]
        step("Installing libraries", command, failure)
        STAMPS.write_text(json.dumps(stamps := stamps | {name: wanted[name] for name in libraries}))
    if BUILD in missing:
        failure = "The kernel could not be built; the first error above says why. It needs a C++17 compiler."
        step(
            "Compiling the kernel, which takes a minute",
            [*PIP, "install", "-v", "--no-deps", "-e", "."],
            failure,
        )
        STAMPS.write_text(json.dumps(stamps | wanted))


def fingerprint(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def tour() -> int:
    for arguments, expected in TOUR:
        print(f"\n$ gridproof {' '.join(arguments)}", flush=True)
        status = subprocess.call([PYTHON, "-m", "gridproof", *arguments], cwd=ROOT)
        if status != expected:
            return status or 1
    return 0


def main(arguments: list[str]) -> int:
    if not OLDEST <= sys.version_info[:2] <= NEWEST or os.name != "posix":
        needed = " to ".join(f"{major}.{minor}" for major, minor in (OLDEST, NEWEST))
        this = f"{platform.python_version()} on {platform.system()}"
        sys.exit(f"gridproof needs Python {needed} on Linux or macOS, and this is {this}.")
    set_up(parts_for(arguments))
    if not arguments:
        return tour()
    if arguments[0] == "install":
        return 0
    if arguments[0] == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if arguments[0] == "benchmark":
        return subprocess.call([PYTHON, str(ROOT / "benchmarks" / "everything.py"), *arguments[1:]])
    os.execv(PYTHON, [PYTHON, "-m", "gridproof", *arguments])  # so that signals reach gridproof itself


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
