"""Lights Out in CP-SAT: the independent check on small boards. It is slow at long chains of XORs."""

from collections.abc import Iterator

from ortools.sat.python.cp_model import CpSolverSolutionCallback

from gridproof.encoders.lightsout_cpsat import LightsOutModel
from gridproof.models.click_puzzles import LightsOut
from gridproof.models.puzzle import Clicks
from gridproof.solvers.cpsat_solver import enumerate_solutions, minimize
from gridproof.solvers.search import Search


class CpSatSearch(Search[LightsOut]):
    engine = "cpsat"
    best: Clicks | None

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound = 0
        lights = LightsOutModel(self.puzzle)

        def improve(solution: CpSolverSolutionCallback) -> bool:
            self.best = lights.decode(solution)
            return True

        def on_bound(bound: int) -> None:
            self.lower_bound = bound

        objective = lights.model.clone()
        objective.minimize(lights.total)
        minimize(objective, improve, on_bound, self.budget)
        if self.best is None:
            return
        self.lower_bound = len(self.best)
        yield self.best
        lights.model.add(lights.total == len(self.best))
        seen, complete = {self.best}, False
        while not complete:  # in batches of growing size, since few may be wanted
            batch: list[Clicks] = []

            def collect(solution: CpSolverSolutionCallback, batch: list[Clicks] = batch) -> bool:
                if (clicks := lights.decode(solution)) not in seen:
                    batch.append(clicks)
                return len(batch) < 4 * len(seen)

            complete = enumerate_solutions(lights.model, collect, self.budget)
            seen.update(batch)
            yield from batch
