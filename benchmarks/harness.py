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
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

GRIDPROOF = str(Path(sys.executable).with_name("gridproof"))


class Run(NamedTuple):
    seconds: float  # wall clock
    megabytes: float  # peak resident memory
    output: str
    finished: bool

    @property
    def records(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]


def use_one_core() -> None:
    """Pin this process, and so every command that it starts."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def timed(command: Sequence[object], limit: float = 3600, stdin: str = "") -> Run:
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
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read(), finished=child.returncode >= 0)


def gridproof(*arguments: object) -> Run:
    return timed([GRIDPROOF, *arguments, "--json", "--jobs", 1])


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"WRONG ANSWER: {failure}")


def heading(*columns: str) -> None:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    print(f"{model[1] if model else platform.machine()}, Python {platform.python_version()}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
