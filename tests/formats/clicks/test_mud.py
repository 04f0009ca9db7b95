"""Drawings of Mudcraft maps."""

from gridproof import Mudcraft, MudcraftPuzzle, load


def test_mud_files(saved):
    start, target = Mudcraft(1, 19), Mudcraft(2, 5)
    assert list(load(saved(str(target)))) == [MudcraftPuzzle(target=target)]
    assert list(load(saved(f"{start}\n\n{target}\n"))) == [MudcraftPuzzle(start=start, target=target)]
    assert list(load(saved(" . #\n. . .\n # .\n"))) == [MudcraftPuzzle(board="hex:2", target=[2, 6])]
    assert list(load(saved("#", "one.mud"))) == [MudcraftPuzzle(board="hex:1", target=[1])]
