"""The position of two-state Lights Out that needs the most clicks, as a CP-SAT model.

A *null vector* is a set of clicks that changes nothing. If the clicks x solve a position, then all its
solutions are the sets x + v, modulo 2, for the null vectors v. So the most that any position needs is

    max over x of min over v of |x + v|

which coding theory calls the covering radius of the null space.

Number the 2^d null vectors so that bit i of v says whether v has basis vector i as a summand. Bit i of a
button's *signature* s says whether basis vector i holds that button. Then v holds the button exactly if s.v,
the number of bits that s and v share, is odd. Buttons with the same signature are interchangeable, so they
form a *group*, and the model only counts the clicks in each:

    clicks[s]    how many of the size[s] buttons of group s are in x
    fewest       a number of clicks that every solution x + v has at least. It is to be maximised
"""

from collections.abc import Mapping

from gridproof.encoders.cpsat import CpSatEncoding


class WorstPositionModel(CpSatEncoding):
    """`sizes` maps each signature to its number of buttons. Only positions of `at_least` clicks are allowed.

    The signatures must span all `dimension` bits, and none may be 0.
    """

    def __init__(self, sizes: Mapping[int, int], dimension: int, at_least: int = 0) -> None:
        super().__init__()
        self._sizes = sizes
        self.clicks = {s: self.model.new_int_var(0, size, f"clicks_{s}") for s, size in sizes.items()}
        self.cells = list(self.clicks.values())
        # Each button is in half of the solutions, so on average a solution has half of the buttons.
        self.fewest = self.model.new_int_var(0, sum(sizes.values()) // 2, "fewest")
        self.model.add(self.fewest >= at_least)
        for null_vector in range(2**dimension):
            self._add_solution_is_long(null_vector)
        self._break_symmetry()

    def _add_solution_is_long(self, v: int) -> None:
        """Say that |x + v| >= fewest. Adding v swaps the clicked and the other buttons of each group in v.

        |x + v| = the sum over s of (size[s] - clicks[s] if s.v is odd, and otherwise clicks[s])
        """
        length = sum(
            self._sizes[s] - clicks if (s & v).bit_count() % 2 == 1 else clicks
            for s, clicks in self.clicks.items()
        )
        self.model.add(length >= self.fewest)

    def _break_symmetry(self) -> None:
        """Say that clicks[s] <= size[s] / 2, for d groups whose signatures are linearly independent.

        Any of a position's 2^d solutions could serve as x. For each choice among these d groups, some null
        vector holds just the chosen ones, so one of the solutions meets all d constraints. Groups of odd size
        are taken first, because they cannot be half clicked, and so only one solution does.
        """
        span = {0}
        for s in sorted(self._sizes, key=lambda s: (self._sizes[s] % 2 == 0, -self._sizes[s])):
            if s not in span:
                span |= {s ^ other for other in span}
                self.model.add(self.clicks[s] <= self._sizes[s] // 2)
