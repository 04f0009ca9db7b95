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
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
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


def collection(path: Path, puzzles: Iterable[Puzzle], total: int, first: Iterable[Puzzle] = ()) -> Path:
    """`puzzles` are repeated until there are `total`."""
    head, lines = ((json.dumps(p.replace(goal=None).data()) + "\n" for p in ps) for ps in (first, puzzles))
    with open(path, "w") as file:
        file.writelines(islice(chain(head, cycle(lines)), total))
    return path


def small(how_many: int) -> Iterable[Puzzle]:
    return (random_picture(10, 0.6, seed) for seed in range(how_many))


def memory(scratch: Path) -> None:
    output = scratch / "results.jsonl"
    for work, first in ("in order", []), ("behind a puzzle that takes 60 s", [HOPELESS]):
        figures = []
        for total in 100_000, 1_000_000:
            source = collection(scratch / "many.jsonl", small(5000), total, first)
            options = ["--jobs", 2, "--time-limit", 60, "--output", output, "--overwrite"]
            run = timed([GRIDPROOF, "check", source, *options])
            with open(output) as records:
                in_order = Counter(json.loads(line)["index"] == n for n, line in enumerate(records, 1))
            require(in_order == {True: total}, "each puzzle needs one record, in order")
            figures.append(f"{total:,} puzzles: {run.megabytes:.0f} MB, {duration(run.seconds)}")
        row(f"Largest process, two workers, {work}", "; ".join(figures))


def scaling(tournament: Path) -> None:
    one, two = (timed([GRIDPROOF, "check", tournament, "--json", "--jobs", jobs]) for jobs in (1, 2))
    require([r["solutions"] for r in one.records] == [r["solutions"] for r in two.records], "they differ")
    figures = f"{duration(one.seconds)} and {duration(two.seconds)}: {one.seconds / two.seconds:.2f}x"
    row("Tournament set, `check`, one worker and two", figures)
    with ThreadPoolExecutor() as threads:
        both = threads.map(timed, [[GRIDPROOF, "check", tournament, "--json", "--jobs", 1]] * 2)
    ceiling = 2 * one.seconds / mean(run.seconds for run in both)
    row("What the machine gives two separate runs at once", f"{ceiling:.2f}x")


def stopping(scratch: Path) -> None:
    rng = random.Random(1)
    mudcraft = MudcraftPuzzle(board="hex:25", target=rng.sample(range(1, 1802), 900))
    lights = LightsOut(board="torus:31x31", start=range(1, 962))
    late, slow = [], []
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job hands it down ignored
    for puzzle, engines in (HOPELESS, "native sat"), (mudcraft, "native cpsat sat"), (lights, "native cpsat"):
        (path := scratch / "hard.json").write_text(json.dumps(puzzle.data()))
        for engine in engines.split():
            command = [GRIDPROOF, "count", str(path), "--json", "--engine", engine]
            (record,) = timed([*command, "--time-limit", 2]).records
            require("time limit" in (record["reason"] or ""), f"{engine}, {puzzle.kind}: {record['reason']}")
            late.append(record["seconds"] - 2)
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
                time.sleep(3)
                began = time.perf_counter()
                child.send_signal(signal.SIGINT)
                require(child.wait() == 130, f"{engine} did not end by Ctrl-C on a {puzzle.kind} puzzle")
                slow.append(time.perf_counter() - began)
    row(f"Past the time limit, worst of {len(late)} engines", duration(max(late)))
    row(f"From Ctrl-C to exit, worst of {len(slow)} engines", duration(max(slow)))


def cluster() -> None:
    """The client's own processor time is what limits the number of workers."""
    puzzles = list(small(10_000))
    work = Work(Answering(Question("check")), NO_LIMITS, cores=1)
    card = Path(tempfile.mkdtemp(), "scheduler.json")
    dask = str(Path(GRIDPROOF).with_name("dask"))
    both = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    both += ["--scheduler-file", str(card)]
    commands = ["scheduler", "--port", "0"], ["worker", "--nthreads", "1", "--no-nanny"]
    processes = [subprocess.Popen([dask, *c, *both], stderr=subprocess.DEVNULL) for c in commands]
    try:
        time.sleep(8)
        address = json.loads(card.read_text())["address"]
        workers = Cluster(address)

        def round_trip(puzzle: Puzzle) -> None:
            workers.submit(Chunk(work, [Job(0, Entry(None, 1, puzzle))]))
            require(workers.collect(timeout=60), "a task is lost")

        round_trip(puzzles[0])
        began, wall = time.process_time(), time.perf_counter()
        for puzzle in puzzles[:300]:
            round_trip(puzzle)
        for_task, trip = (time.process_time() - began) / 300, (time.perf_counter() - wall) / 300
        workers.close()
        began = time.process_time()
        require(sum(1 for _ in run_batch("check", puzzles, scheduler=address)) == 10_000, "some are lost")
        for_puzzle = (time.process_time() - began) / 10_000
    finally:
        for process in processes:
            process.terminate()
            process.wait()
    row(
        "Cluster, one task",
        f"{trip * 1e3:.1f} ms there and back, {for_task * 1e3:.1f} ms of the client's time",
    )
    row("Cluster, one 10x10 puzzle in a chunk", f"{for_puzzle * 1e3:.2f} ms of the client's time")


def throughput(scratch: Path) -> None:
    source = collection(scratch / "small.jsonl", small(30_000), 30_000)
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
            memory(Path(scratch))
        if options.tournament and (os.cpu_count() or 1) > 1:
            scaling(options.tournament)
        stopping(Path(scratch))
        cluster()
        use_one_core()
        throughput(Path(scratch))


if __name__ == "__main__":
    main()
