"""Timing whole commands, and printing the table."""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from gridproof.models.puzzle import Puzzle

ROOT = Path(__file__).parent.parent
GRIDPROOF = str(Path(sys.executable).with_name("gridproof"))

Item = TypeVar("Item")
Value = TypeVar("Value")


class Run(NamedTuple):
    """What one run of a command took and printed."""

    seconds: float  # wall clock
    megabytes: float  # peak resident memory
    output: str
    finished: bool  # false if it was killed at the limit

    @property
    def records(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]


def use_one_core() -> None:
    """Pin this process, and so every command that it starts."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def timed(command: Sequence[object], limit: float = 3600, stdin: str = "") -> Run:
    """Run a command, kill it after `limit` seconds, and measure its time and memory."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+", errors="replace") as output:
        source.write(stdin)
        source.seek(0)
        began = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)), stdin=source, stdout=output, stderr=subprocess.DEVNULL
        )
        timer = threading.Timer(limit, child.kill)
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        child.returncode = os.waitstatus_to_exitcode(status)
        timer.cancel()
        megabytes = usage.ru_maxrss / 1024  # Linux gives kilobytes
        output.seek(0)
        return Run(seconds, megabytes, output.read(), finished=child.returncode >= 0)


def gridproof(*arguments: object) -> Run:
    """Time a gridproof command, with JSON output and one job."""
    return timed([GRIDPROOF, *arguments, "--json", "--jobs", 1])


def run_on(puzzles: "Iterable[Puzzle]", command: str, *options: object) -> Run:
    """Write puzzles to a temporary file, and time a gridproof command on it."""
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(puzzle.data()) + "\n" for puzzle in puzzles)
        file.flush()
        return gridproof(command, file.name, *options)


def published_sample(folder: Path) -> list[Path]:
    """Return up to 1,000 of a folder's .non files, evenly spaced in the order of their names."""
    paths = sorted(folder.glob("*.non"))
    stride = max(1, len(paths) // 1000)
    return paths[::stride][:1000]


def require(condition: object, failure: str) -> None:
    """End the benchmark unless `condition` holds. The time of a wrong answer means nothing."""
    if not condition:
        sys.exit(f"WRONG ANSWER: {failure}")


def heading(*columns: str) -> None:
    """Print the processor, the version of Python, and the head of a Markdown table."""
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    print(f"{model[1] if model else platform.machine()}, Python {platform.python_version()}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    """Print one row of the table."""
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def median_and_slowest(seconds: Sequence[float]) -> str:
    return f"median {duration(median(seconds))}, slowest {duration(max(seconds))}"


def time_each(
    work: Callable[[Item], Value], items: Iterable[Item], clock: Callable[[], float] = time.perf_counter
) -> tuple[list[Value], str]:
    """Call `work` on each item. Return the values, and the table's cell for the times by `clock`."""
    values = []
    seconds = []
    for item in items:
        began = clock()
        values.append(work(item))
        seconds.append(clock() - began)
    return values, median_and_slowest(seconds)
