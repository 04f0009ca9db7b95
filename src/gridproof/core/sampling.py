"""A varied sample of a puzzle's solutions, in which each variable that can take two values does so.

The first solutions lean to all true, to all false, and to random values. Then the solver is asked for one
that changes some variable which has had a single value so far, until there is none. This is the iterative
algorithm of Janota, Lynce and Marques-Silva, "Algorithms for computing backbones of propositional formulae"
(2015).
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from gridproof.core.result import InternalFault
from gridproof.core.sat_solver import SatSolver
from gridproof.encoders.cnf import Encoding
from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.puzzle import Solution
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from gridproof.encoders.cpsat import Values

_RANDOM_SAMPLES = 20


class Sample(NamedTuple):
    values: tuple[int, ...]  # one for each variable in the encoding's `cells`
    solution: Solution  # it has not been checked


class Sampler:
    """Draws one sample of an encoding's solutions. A subclass does so with one sort of solver."""

    def __init__(self, encoding: Any, budget: Budget) -> None:
        self.encoding = encoding
        self._budget = budget
        self._rng = Random(0)

    def samples(self) -> Iterator[Sample]:
        """Yield the sample, which may repeat a solution. The puzzle must have a solution."""
        unchanged = None  # by its index in `cells`, the value of each variable that has had only one
        for leaning in True, False, *[None] * _RANDOM_SAMPLES:
            sample = self._find(leaning)
            if sample is None:
                raise InternalFault("the encoder has no solution, but the search found one")
            yield sample
            unchanged = _still_unchanged(unchanged, sample)
        while unchanged:
            self._require_a_change(unchanged)
            sample = self._find(leaning=None)
            if sample is None:
                return
            yield sample
            unchanged = _still_unchanged(unchanged, sample)

    def _find(self, leaning: bool | None) -> Sample | None:
        """Solve, and try the value `leaning` first for each variable, or a random one for None."""
        raise NotImplementedError

    def _require_a_change(self, values: dict[int, int]) -> None:
        """Require from now on that at least one of these variables has another value."""
        raise NotImplementedError


def _still_unchanged(unchanged: dict[int, int] | None, sample: Sample) -> dict[int, int]:
    if unchanged is None:
        return dict(enumerate(sample.values))
    return {index: value for index, value in unchanged.items() if sample.values[index] == value}


class SatSampler(Sampler):
    """Its values are literals."""

    encoding: Encoding

    def samples(self) -> Iterator[Sample]:
        self._solver = SatSolver(self.encoding.variable_count, self.encoding.clauses(), self._budget)
        return super().samples()

    def _find(self, leaning: bool | None) -> Sample | None:
        signs: Sequence[int] = {True: [1], False: [-1], None: [1, -1]}[leaning]
        self._solver.prefer([self._rng.choice(signs) * variable for variable in self.encoding.cells])
        model = self._solver.model()
        if model is None:
            return None
        literals = self.encoding.cells_in(model)
        return Sample(tuple(literals), self.encoding.solution_in(literals))

    def _require_a_change(self, values: dict[int, int]) -> None:
        self._solver.add([-literal for literal in values.values()])


class CpSatSampler(Sampler):
    encoding: CpSatEncoding

    def __init__(self, encoding: CpSatEncoding, length: int | None, budget: Budget) -> None:
        """`length` is that of a shortest solution, if one is sought."""
        super().__init__(encoding, budget)
        encoding.model.clear_objective()  # type: ignore[no-untyped-call]
        if length is not None:
            encoding.model.add(encoding.total == length)

    def _find(self, leaning: bool | None) -> Sample | None:
        from ortools.sat.python.cp_model import SatParameters

        from gridproof.core.cpsat_solver import each_solution

        def read(values: "Values") -> Sample:
            return Sample(tuple(map(values.value, self.encoding.cells)), self.encoding.solution_in(values))

        polarities = {
            True: SatParameters.POLARITY_TRUE,
            False: SatParameters.POLARITY_FALSE,
            None: SatParameters.POLARITY_RANDOM,
        }
        enumeration = each_solution(
            self.encoding.model,
            read,
            self._budget,
            initial_polarity=polarities[leaning],
            random_seed=self._rng.randrange(2**31),
            permute_variable_randomly=True,
            cp_model_probing_level=0,  # it would be repeated for each sample
        )
        with closing(enumeration):
            return next(enumeration, None)

    def _require_a_change(self, values: dict[int, int]) -> None:
        model = self.encoding.model
        changes = []
        for index, value in values.items():
            changed = model.new_bool_var("")
            model.add(self.encoding.cells[index] != value).only_enforce_if(changed)
            changes.append(changed)
        model.add_bool_or(changes)
