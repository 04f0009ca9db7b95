#!/usr/bin/env python3
"""Set gridproof up in .venv, as far as a command needs it, and then run that command.

python3 run.py                  a tour of the puzzles in puzzles/
python3 run.py test ...         the tests, in parallel; further arguments go to pytest (-n 0 for one process)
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
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMPS = ENVIRONMENT / "gridproof-stamps.json"  # for each step that is done, a hash of what it depended on
BUILD = "gridproof"  # the stamp of the package itself; the others are named after their requirements
PIP = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)
LOG = ROOT / "build" / "set-up.log"  # the output of the latest step
WITHOUT_KERNEL = (
    "The C++ kernel could not be built, so gridproof will be slower. To get it, install a C++17 compiler and "
    f"Python's headers (on Debian: apt install g++ python3-dev), and run this again. The log is {LOG}."
)

# With "loadfile" a file's tests share one process, and so one browser, scheduler or set of sample puzzles.
PYTEST = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=loadfile"]

# The commands of the tour, each with its exit status. 1 means that a puzzle is impossible or ambiguous.
TOUR = (
    (("count", "puzzles/mudcraft/christmas-tree.mud"), 0),
    (("solve", "puzzles/mudcraft/back-to-mud.mud"), 1),
    (("check", "puzzles/nonograms/two-diagonals.non"), 1),
    (("check", "puzzles/nonograms"), 1),
)
AFTER_THE_TOUR = """
What to try next:
  {run} check FILE     is your own nonogram unique?
  {run} serve          draw and play in a browser
  {run} --help         all the commands
README.md has more examples, and docs/ the manual."""


def extras_for(arguments: list[str]) -> list[str]:
    """Return the extras and dependency groups of pyproject.toml that a command needs."""
    command = arguments[0] if arguments else None
    if command == "install":
        return arguments[1:]
    if command == "test":
        return ["test", "web", "cluster"]
    if command == "benchmark":
        return ["test", "web", "cluster", "peers"]
    extras = []
    if command == "serve":
        extras.append("web")
    if any(argument.startswith("--scheduler") for argument in arguments):
        extras.append("cluster")
    return extras


def requirements_of(extras: list[str]) -> list[str]:
    """Return the libraries that gridproof needs with these extras, as pyproject.toml states them."""
    import tomllib  # an older Python lacks it, and must get as far as the check of its version

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    known_extras = settings["project"]["optional-dependencies"] | settings["dependency-groups"]
    del known_extras["all"]
    if set(extras) - known_extras.keys():
        sys.exit(f"What can be installed is: {', '.join(known_extras)}.")
    requirements = list(settings["project"]["dependencies"])
    for extra in extras:
        requirements += known_extras[extra]
    return requirements


def fingerprint(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def build_inputs() -> object:
    """Return what the built package depends on: the text of what is compiled, and the Python files' names.

    An edit to a Python file takes effect at once, but a new file does not.
    """
    folders = ("kernel", "src", "models", "encoders")
    files = sorted(path for folder in folders for path in (ROOT / folder).rglob("*"))
    cpp_files = [path for path in files if path.match("*.?pp")]
    texts = [path.read_bytes() for path in (ROOT / "pyproject.toml", ROOT / "CMakeLists.txt", *cpp_files)]
    python_files = [str(path) for path in files if path.suffix == ".py"]
    return texts, python_files, build_tools()


def build_tools() -> object:
    """Return what there is to build the kernel with, so that it is tried again when that changes."""
    compilers = [shutil.which(name) for name in ("c++", "g++", "clang++", "cl")]
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return compilers, has_headers, os.environ.get("CXX")


def require_supported_python() -> None:
    """Exit with a message unless gridproof runs on this Python."""
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        supported = " to ".join(f"{major}.{minor}" for major, minor in (OLDEST_PYTHON, NEWEST_PYTHON))
        sys.exit(f"gridproof needs Python {supported}, and this is {platform.python_version()}.")


def run_step(announcement: str, command: list[str], failure: str) -> None:
    """Run one step of the set-up, with one line of progress. If it fails, show its log and exit."""
    LOG.parent.mkdir(exist_ok=True)
    began = time.monotonic()
    is_on_terminal = sys.stderr.isatty()
    print(f"{announcement} ... ", end="", file=sys.stderr, flush=True)
    with LOG.open("wb") as log, subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log) as process:
        while process.poll() is None:
            time.sleep(0.1)
            if is_on_terminal:
                seconds = time.monotonic() - began
                print(f"\r{announcement} ... {seconds:.0f} s", end="", file=sys.stderr, flush=True)
    outcome = "failed" if process.returncode else "done"
    start = f"\r{announcement} ... " if is_on_terminal else ""
    print(f"{start}{outcome} in {time.monotonic() - began:.0f} s", file=sys.stderr, flush=True)
    if process.returncode:
        sys.stderr.buffer.write(LOG.read_bytes())
        sys.stderr.flush()
        sys.exit(f"\nThe set-up failed. {failure}")


def make_environment() -> None:
    failure = "Python's venv module does not work (on Debian: apt install python3-venv)."
    run_step("Making .venv", [sys.executable, "-m", "venv", str(ENVIRONMENT)], failure)


def install_libraries(requirements: list[str]) -> None:
    system = " ".join([platform.system(), platform.machine(), *platform.libc_ver()]).strip()
    failure = (
        "pip could not install a library, and says above which. The package index cannot be reached, "
        "the disk is full, or that library has no wheel for "
        f"Python {platform.python_version()} on {system}."
    )
    command = [*PIP, "install", "--prefer-binary", "--constraint", "requirements.lock", *requirements]
    run_step("Installing libraries", command, failure)


def build_package() -> None:
    """Install gridproof itself, with the kernel if that can be compiled."""
    command = [*PIP, "install", "-v", "--no-deps", "-e", "."]
    run_step("Building gridproof, which may take a minute", command, "The first error above says why.")
    if not has_kernel():
        print(WITHOUT_KERNEL, file=sys.stderr, flush=True)


def has_kernel() -> bool:
    """Tell whether the compiled kernel is installed in .venv."""
    libraries = Path(sysconfig.get_path("platlib", "venv", {"base": ENVIRONMENT, "platbase": ENVIRONMENT}))
    return any(path.suffix in (".so", ".pyd") for path in libraries.glob("gridproof/_kernel.*"))


def set_up(extras: list[str]) -> None:
    """Do those steps of the set-up that were never done, or whose inputs have changed since."""
    stamps = json.loads(STAMPS.read_bytes()) if STAMPS.exists() and os.path.exists(PYTHON) else {}
    lock_stamp = fingerprint((ROOT / "requirements.lock").read_bytes())
    build_stamp = fingerprint(build_inputs())
    missing_libraries = [name for name in requirements_of(extras) if stamps.get(name) != lock_stamp]
    lacks_required_kernel = os.environ.get("GRIDPROOF_KERNEL") == "required" and not has_kernel()

    if not stamps:
        make_environment()
    if missing_libraries:
        install_libraries(missing_libraries)
        stamps.update(dict.fromkeys(missing_libraries, lock_stamp))
        STAMPS.write_text(json.dumps(stamps))
    if stamps.get(BUILD) != build_stamp or lacks_required_kernel:
        build_package()
        stamps[BUILD] = build_stamp
        STAMPS.write_text(json.dumps(stamps))


def run_tour() -> int:
    """Run the commands of the tour. Return 0 if each ends with the status that it should."""
    for arguments, expected_status in TOUR:
        print(f"\n$ gridproof {' '.join(arguments)}", flush=True)
        status = subprocess.call([PYTHON, "-m", "gridproof", *arguments], cwd=ROOT)
        if status != expected_status:
            return status or 1
    print(AFTER_THE_TOUR.format(run="python run.py" if os.name == "nt" else "python3 run.py"))
    return 0


def run_gridproof(arguments: list[str]) -> int:
    """Run a command of gridproof, so that Ctrl-C is left to it."""
    command = [PYTHON, "-m", "gridproof", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process, and sends Ctrl-C to all processes of the console.
    with subprocess.Popen(command) as process:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return process.wait()


def main(arguments: list[str]) -> int:
    require_supported_python()
    set_up(extras_for(arguments))
    if not arguments:
        return run_tour()
    if arguments[0] == "install":
        return 0
    if arguments[0] == "test":
        # The tests start gridproof hundreds of times, and each start would compile it again without this.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        return subprocess.call([*PYTEST, *arguments[1:]], cwd=ROOT)
    if arguments[0] == "benchmark":
        return subprocess.call([PYTHON, str(ROOT / "benchmarks" / "everything.py"), *arguments[1:]])
    return run_gridproof(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)  # the shell's status for Ctrl-C
