"""The verifier is independent of the searches, so a bug planted in one gets no false claim past it."""

import pytest
import samples

from gridproof import CertificateError, InternalFault, LightsOut, Mudcraft, _kernel, prove, verify
from gridproof.kinds.lightsout.lightest import Coset
from gridproof.kinds.mudcraft import native
from gridproof.kinds.nonogram import counting, evidence
from gridproof.kinds.nonogram.native import NativeSearch

TREE = Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)
TWO_GROUPS = samples.rooks(10).replace(givens=["?" * 5 + "." * 5] * 5 + ["." * 5 + "?" * 5] * 5)


def loses_a_multiset(monkeypatch):
    add = native.NativeSearch._add

    def add_only_the_first(search, *arguments):
        return None if search._orders else add(search, *arguments)

    monkeypatch.setattr(native.NativeSearch, "_add", add_only_the_first)


def overrates_the_parities(monkeypatch):
    monkeypatch.setattr(_kernel.MultisetSearch, "parity_minimum", lambda self: 7)


def loses_a_group(monkeypatch):
    monkeypatch.setattr(counting, "independent_groups", lambda *grid: _kernel.independent_groups(*grid)[1:])


def stops_at_the_first(monkeypatch):
    monkeypatch.setattr(NativeSearch, "solutions", lambda self: iter([("#.", ".#")]))


def miscounts_the_lightest(monkeypatch):
    count_lightest = Coset.count_lightest
    monkeypatch.setattr(Coset, "count_lightest", lambda self: count_lightest(self) - 1)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize(
    ("puzzle", "count", "plant_bug"),
    [
        (Mudcraft(6, 7, 9, 13), True, loses_a_multiset),
        (TREE, False, overrates_the_parities),
        (TWO_GROUPS, True, loses_a_group),
        (samples.rooks(2), False, stops_at_the_first),
        (LightsOut(board="square:5x5", start=range(1, 26)), True, miscounts_the_lightest),
    ],
)
def test_a_bug_in_an_engine_gives_no_certificate_that_verifies(
    monkeypatch, tmp_path, puzzle, count, plant_bug, compact
):
    monkeypatch.setattr(evidence, "_ALWAYS_LISTED", 2)  # so that small counts get a sweep too
    plant_bug(monkeypatch)
    # Either step may be the one that notices.
    with pytest.raises((InternalFault, CertificateError)):  # noqa: PT012
        assert prove(puzzle, tmp_path, count=count, compact=compact).verdict != "undecided"
        verify(tmp_path)


def test_a_wrong_unique_gets_no_certificate(tmp_path, monkeypatch):
    stops_at_the_first(monkeypatch)
    with pytest.raises(InternalFault):
        prove(samples.rooks(2), tmp_path / "proof")
    assert not list(tmp_path.iterdir())
