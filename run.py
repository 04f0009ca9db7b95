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
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)

# With "loadfile" a file's tests share one process, and so one browser, scheduler or set of sample puzzles.
PYTEST = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=loadfile"]

# The commands of the tour, each with its exit status. 1 means that a puzzle is impossible or ambiguous.
TOUR = (
    (("count", "puzzles/mudcraft/christmas-tree.mud"), 0),
    (("solve", "puzzles/mudcraft/back-to-mud.mud"), 1),
    (("check", "puzzles/nonograms/two-diagonals.non"), 1),
    (("check", "puzzles/nonograms"), 1),
)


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

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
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
    return texts, python_files


def require_supported_python() -> None:
    """Exit with a message unless gridproof runs on this Python and this operating system."""
    if OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON and os.name == "posix":
        return
    supported = " to ".join(f"{major}.{minor}" for major, minor in (OLDEST_PYTHON, NEWEST_PYTHON))
    running = f"{platform.python_version()} on {platform.system()}"
    sys.exit(f"gridproof needs Python {supported} on Linux or macOS, and this is {running}.")


def require_build_tools() -> None:
    """Exit with a message if something that the build needs is missing."""
    chosen_compiler = os.environ.get("CXX", "").split()
    compilers = [chosen_compiler[0]] if chosen_compiler else ["c++", "g++", "clang++"]
    if not any(shutil.which(compiler) for compiler in compilers):
        sys.exit("There is no C++ compiler. Install GCC or Clang (on Debian: apt install g++).")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("Python's header files are missing (on Debian: apt install python3-dev).")
    if not (ROOT / "src" / "gridproof" / "models").is_dir():
        sys.exit("This clone has no symbolic links. Clone again with: git clone -c core.symlinks=true")


def run_step(announcement: str, command: list[str], failure: str) -> None:
    """Announce and run one step of the set-up. If it fails, exit with the message `failure`."""
    print(f"\n== {announcement}", file=sys.stderr, flush=True)
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0:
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
    failure = "The kernel could not be built; the first error above says why. It needs a C++17 compiler."
    command = [*PIP, "install", "-v", "--no-deps", "-e", "."]
    run_step("Compiling the kernel, which takes a minute", command, failure)


def set_up(extras: list[str]) -> None:
    """Do those steps of the set-up that were never done, or whose inputs have changed since."""
    stamps = json.loads(STAMPS.read_text()) if STAMPS.exists() and os.path.exists(PYTHON) else {}
    lock_stamp = fingerprint((ROOT / "requirements.lock").read_text())
    build_stamp = fingerprint(build_inputs())
    missing_libraries = [name for name in requirements_of(extras) if stamps.get(name) != lock_stamp]
    needs_build = stamps.get(BUILD) != build_stamp

    if needs_build:
        require_build_tools()
    if not stamps:
        make_environment()
    if missing_libraries:
        install_libraries(missing_libraries)
        stamps.update(dict.fromkeys(missing_libraries, lock_stamp))
        STAMPS.write_text(json.dumps(stamps))
    if needs_build:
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
    return 0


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
    os.execv(PYTHON, [PYTHON, "-m", "gridproof", *arguments])  # so that signals reach gridproof itself


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)  # the shell's status for Ctrl-C
