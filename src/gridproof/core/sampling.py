"""A varied sample of a puzzle's solutions, in which each variable that can take two values does so.

The first solutions lean to all true, to all false, and to random values. The others are met on the way to the
*backbone*: the values that all solutions share.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from gridproof.core.result import InternalFault
from gridproof.core.sat_solver import SatSolver
from gridproof.encoders.cnf import Encoding
from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.rules import Solution
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from gridproof.encoders.cpsat import Values

_RANDOM_SAMPLES = 20

V = TypeVar("V")  # says that one variable has one value, as a literal does


def backbone(candidates: Iterable[V], find_other: Callable[[list[V]], Iterable[V] | None]) -> list[V]:
    """Return the candidates that hold in every solution.

    `find_other` returns a solution in which not all of the given candidates hold, or None if there is none.
    This is the iterative algorithm of Janota, Lynce and Marques-Silva, "Algorithms for computing backbones of
    propositional formulae" (2015).
    """
    shared = list(candidates)
    while shared and (other := find_other(shared)) is not None:
        holding = set(other)
        shared = [candidate for candidate in shared if candidate in holding]
    return shared


class Sample(NamedTuple):
    values: tuple[Any, ...]  # one for each variable in the encoding's `cells`
    solution: Solution  # it has not been checked


class Sampler:
    """Draws one sample of an encoding's solutions. A subclass does so with one sort of solver."""

    def __init__(self, encoding: Any, budget: Budget) -> None:
        self.encoding = encoding
        self._budget = budget
        self._rng = Random(0)

    def samples(self) -> list[Sample]:
        """Return the sample, which may repeat a solution. The puzzle must have a solution."""
        samples = []
        for leaning in True, False, *[None] * _RANDOM_SAMPLES:
            sample = self._find(leaning)
            if sample is None:
                raise InternalFault("the encoder has no solution, but the search found one")
            samples.append(sample)

        def find_other(values: list[Any]) -> tuple[Any, ...] | None:
            self._require_a_change(values)
            other = self._find(leaning=None)
            if other is None:
                return None
            samples.append(other)
            return other.values

        backbone(sorted(set.intersection(*(set(sample.values) for sample in samples))), find_other)
        return samples

    def decode(self, values: list[Any]) -> Solution:
        """Return what the encoder makes of these values, which need not be those of a solution."""
        raise NotImplementedError

    def _find(self, leaning: bool | None) -> Sample | None:
        """Solve, and try the value `leaning` first for each variable, or a random one for None."""
        raise NotImplementedError

    def _require_a_change(self, values: list[Any]) -> None:
        """Require from now on that at least one of these variables has another value."""
        raise NotImplementedError


class SatSampler(Sampler):
    """Its values are literals."""

    encoding: Encoding

    def samples(self) -> list[Sample]:
        self._solver = SatSolver(self.encoding.variable_count, self.encoding.clauses(), self._budget)
        return super().samples()

    def decode(self, values: list[Any]) -> Solution:
        return self.encoding.solution_in(values.copy())

    def _find(self, leaning: bool | None) -> Sample | None:
        signs: Sequence[int] = {True: [1], False: [-1], None: [1, -1]}[leaning]
        self._solver.prefer([self._rng.choice(signs) * variable for variable in self.encoding.cells])
        model = self._solver.model()
        if model is None:
            return None
        literals = self.encoding.cells_in(model)
        return Sample(tuple(literals), self.encoding.solution_in(literals))

    def _require_a_change(self, values: list[Any]) -> None:
        self._solver.add([-literal for literal in values])


class _CellValues:
    """Stands in for a CP-SAT solver, for a `decode` that asks only for the values of `cells`."""

    def __init__(self, values: dict[int, int]) -> None:
        self._values = values  # by the variable's index in the model

    def value(self, variable: Any) -> int:
        return variable if isinstance(variable, int) else self._values[variable.index]

    def boolean_value(self, variable: Any) -> bool:
        return bool(self.value(variable))

    Value, BooleanValue = value, boolean_value  # CP-SAT's older names


class CpSatSampler(Sampler):
    """Its values are pairs of an index in `cells` and that variable's value."""

    encoding: CpSatEncoding

    def __init__(self, encoding: CpSatEncoding, length: int | None, budget: Budget) -> None:
        """`length` is that of a shortest solution, if one is sought."""
        super().__init__(encoding, budget)
        encoding.model.clear_objective()  # type: ignore[no-untyped-call]
        if length is not None:
            encoding.model.add(encoding.total == length)

    def decode(self, values: list[Any]) -> Solution:
        solver = _CellValues({self.encoding.cells[index].index: value for index, value in values})
        return self.encoding.solution_in(cast("Values", solver))

    def _find(self, leaning: bool | None) -> Sample | None:
        from ortools.sat.python.cp_model import SatParameters

        from gridproof.core.cpsat_solver import each_solution

        def read(values: "Values") -> Sample:
            cells = enumerate(map(values.value, self.encoding.cells))
            return Sample(tuple(cells), self.encoding.solution_in(values))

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

    def _require_a_change(self, values: list[Any]) -> None:
        model = self.encoding.model
        changes = []
        for index, value in values:
            changed = model.new_bool_var("")
            model.add(self.encoding.cells[index] != value).only_enforce_if(changed)
            changes.append(changed)
        model.add_bool_or(changes)
