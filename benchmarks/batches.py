"""Batches: throughput, scaling, memory, how promptly a run stops, and what a cluster's client pays."""

import argparse
import json
import os
import random
import signal
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import mean, median

from harness import GRIDPROOF, duration, heading, require, row, timed, use_one_core
from pictures import random_picture

from gridproof import LightsOut, MudcraftPuzzle, run_batch
from gridproof.batch.cluster import Cluster
from gridproof.batch.tasks import Chunk, Job, Work
from gridproof.commands.questions import Answering
from gridproof.core.question import Question
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle
from gridproof.system.limits import NO_LIMITS

HOPELESS = random_picture(100, 0.47, seed=1)


def write_collection(path: Path, puzzles: Iterable[Puzzle], total: int, first: Iterable[Puzzle] = ()) -> Path:
    """Write a JSON Lines file of `total` puzzles: `first`, and then `puzzles` over and over."""

    def line(puzzle: Puzzle) -> str:
        return json.dumps(puzzle.replace(goal=None).data()) + "\n"

    lines = chain(map(line, first), cycle(map(line, puzzles)))
    with open(path, "w") as file:
        file.writelines(islice(lines, total))
    return path


def small_puzzles(how_many: int) -> Iterable[Puzzle]:
    return (random_picture(10, 0.6, seed) for seed in range(how_many))


def measure_memory(scratch: Path) -> None:
    """Show that the peak memory does not grow with the batch, even while results wait for a slow one."""
    output = scratch / "results.jsonl"
    for work, first in ("in order", []), ("behind a puzzle that takes 60 s", [HOPELESS]):
        figures = []
        for total in 100_000, 1_000_000:
            source = write_collection(scratch / "many.jsonl", small_puzzles(5000), total, first)
            options = ["--jobs", 2, "--time-limit", 60, "--output", output, "--overwrite"]
            run = timed([GRIDPROOF, "check", source, *options])
            with open(output) as records:
                in_order = Counter(json.loads(line)["index"] == n for n, line in enumerate(records, 1))
            require(in_order == {True: total}, "each puzzle needs one record, in order")
            figures.append(f"{total:,} puzzles: {run.megabytes:.0f} MB, {duration(run.seconds)}")
        row(f"Largest process, two workers, {work}", "; ".join(figures))


def time_scaling(tournament: Path) -> None:
    """Compare two workers with one, and with the most that this machine's two cores give."""
    command = [GRIDPROOF, "check", tournament, "--json"]
    one = timed([*command, "--jobs", 1])
    two = timed([*command, "--jobs", 2])
    for first, second in zip(one.records, two.records, strict=True):
        require(first["solutions"] == second["solutions"], "they differ")
    figures = f"{duration(one.seconds)} and {duration(two.seconds)}: {one.seconds / two.seconds:.2f}x"
    row("Tournament set, `check`, one worker and two", figures)
    with ThreadPoolExecutor() as threads:
        simultaneous_runs = threads.map(timed, [[*command, "--jobs", 1]] * 2)
    ceiling = 2 * one.seconds / mean(run.seconds for run in simultaneous_runs)
    row("What the machine gives two separate runs at once", f"{ceiling:.2f}x")


def time_stopping(scratch: Path) -> None:
    """Measure how long each engine goes on after its time limit, and after Ctrl-C."""
    mudcraft = MudcraftPuzzle(board="hex:25", target=random.Random(1).sample(range(1, 1802), 900))
    lights = LightsOut(board="torus:31x31", start=range(1, 31 * 31 + 1))
    cases = (
        (HOPELESS, ["native", "sat"]),
        (mudcraft, ["native", "cpsat", "sat"]),
        (lights, ["native", "cpsat"]),
    )
    path = scratch / "hard.json"
    after_limit = []
    after_ctrl_c = []
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job hands it down ignored
    for puzzle, engines in cases:
        path.write_text(json.dumps(puzzle.data()))
        for engine in engines:
            command = [GRIDPROOF, "count", str(path), "--json", "--engine", engine]
            (record,) = timed([*command, "--time-limit", 2]).records
            require(record["cause"] == "time", f"{engine}, {puzzle.kind}: {record['reason']}")
            after_limit.append(record["seconds"] - 2)
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
                time.sleep(3)
                began = time.perf_counter()
                child.send_signal(signal.SIGINT)
                require(child.wait() == 130, f"{engine} did not end by Ctrl-C on a {puzzle.kind} puzzle")
                after_ctrl_c.append(time.perf_counter() - began)
    row(f"Past the time limit, worst of {len(after_limit)} engines", duration(max(after_limit)))
    row(f"From Ctrl-C to exit, worst of {len(after_ctrl_c)} engines", duration(max(after_ctrl_c)))


@contextmanager
def local_cluster(scratch: Path) -> Iterator[str]:
    """Start a Dask scheduler and one worker on loopback, and yield the scheduler's address."""
    scheduler_file = scratch / "scheduler.json"
    dask = str(Path(GRIDPROOF).with_name("dask"))
    options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    options += ["--scheduler-file", str(scheduler_file)]
    commands = ["scheduler", "--port", "0"], ["worker", "--nthreads", "1", "--no-nanny"]
    processes = [
        subprocess.Popen([dask, *command, *options], stderr=subprocess.DEVNULL) for command in commands
    ]
    try:
        time.sleep(8)  # for both to start
        yield json.loads(scheduler_file.read_text())["address"]
    finally:
        for process in processes:
            process.terminate()
            process.wait()


def time_single_tasks(address: str, puzzles: list[Puzzle]) -> None:
    """Send puzzles to a cluster one at a time, and wait for each result."""
    work = Work(Answering(Question("check")), NO_LIMITS, cores=1)
    workers = Cluster(address)

    def round_trip(puzzle: Puzzle) -> None:
        workers.submit(Chunk(work, [Job(0, Entry(None, 1, puzzle))]))
        require(workers.collect(timeout=60), "a task is lost")

    round_trip(puzzles[0])  # the first also starts the worker's process
    cpu_began = time.process_time()
    began = time.perf_counter()
    for puzzle in puzzles:
        round_trip(puzzle)
    client_ms = 1000 * (time.process_time() - cpu_began) / len(puzzles)
    trip_ms = 1000 * (time.perf_counter() - began) / len(puzzles)
    workers.close()
    row("Cluster, one task", f"{trip_ms:.1f} ms there and back, {client_ms:.1f} ms of the client's time")


def time_cluster(scratch: Path) -> None:
    """Measure the client's own processor time, which is what limits the number of workers."""
    puzzles = list(small_puzzles(10_000))
    with local_cluster(scratch) as address:
        time_single_tasks(address, puzzles[:300])
        began = time.process_time()
        results = sum(1 for _ in run_batch("check", puzzles, scheduler=address))
        client_ms = 1000 * (time.process_time() - began) / len(puzzles)
    require(results == len(puzzles), "some are lost")
    row("Cluster, one 10x10 puzzle in a chunk", f"{client_ms:.2f} ms of the client's time")


def time_throughput(scratch: Path) -> None:
    source = write_collection(scratch / "small.jsonl", small_puzzles(30_000), 30_000)
    runs = [timed([GRIDPROOF, "check", source, "--json", "--jobs", 1]) for _ in range(3)]
    require(all(r["verdict"] in ("unique", "multiple") for r in runs[0].records), "each has a solution")
    row("Random 10x10, `check`, one core", f"{30_000 / median(run.seconds for run in runs):,.0f} a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournament", type=Path, help="a tournament question file")
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes")
    options = parser.parse_args()
    heading("Work", "Result")
    with tempfile.TemporaryDirectory() as scratch:
        if options.long:  # first, while this process is small: a child's peak starts from its parent's
            measure_memory(Path(scratch))
        if options.tournament and (os.cpu_count() or 1) > 1:
            time_scaling(options.tournament)
        time_stopping(Path(scratch))
        time_cluster(Path(scratch))
        use_one_core()
        time_throughput(Path(scratch))


if __name__ == "__main__":
    main()
