"""Packs of Lights Out levels, as text and as data."""

import json

import pytest
import yaml

from gridproof import LightsOut, PuzzleError, load

LEVELS = [["110", "010", "001"], ["000", "111", "010"], ["101", "000", "100"]]
MATRICES = [[list(map(int, row)) for row in level] for level in LEVELS]


@pytest.mark.parametrize(
    "pack",
    [
        json.dumps(MATRICES),
        json.dumps({"levels": [{"board": m, "solution": MATRICES[0]} for m in MATRICES]}),
        json.dumps([{"Size": 3, "Board": [cell for row in m for cell in row]} for m in MATRICES]),
        yaml.safe_dump({f"level {n}": m for n, m in enumerate(MATRICES)}),
        "".join("|".join(level) + "|\n" for level in LEVELS),
        "".join(f"level {n}: {'/'.join(level)}\n" for n, level in enumerate(LEVELS)),
        "\n".join("".join(f"{row}\n" for row in level) for level in LEVELS),
        "\n".join(f"#{n}\n" + "".join(f"{row}\n" for row in level) for n, level in enumerate(LEVELS)),
        "".join(f"Level {n}: {''.join(level)}\n" for n, level in enumerate(LEVELS)),
        "".join(f"{'/'.join(level)} (par 3)\n" for level in LEVELS),
        "\n".join(
            "".join(",".join(row).replace("0", "") + "\n" for row in level) for level in LEVELS
        ).replace("\n,,\n", "\n0,0,0\n"),
        json.dumps(dict(zip(["Starter", "level", "One click"], MATRICES, strict=True))),
        json.dumps({"size": 3, "levels": [[cell for row in m for cell in row] for m in MATRICES]}),
        json.dumps([LightsOut.from_picture(level).data() for level in LEVELS]),
    ],
)
def test_a_pack_of_levels(pack):
    found = [level.content() for level in load(pack.encode(), format="lightsout")]
    assert found == [LightsOut.from_picture(level).content() for level in LEVELS]


def test_levels_in_a_folder_are_said_to_be_taken_for_nonograms(cli, saved, tmp_path):
    for number in range(7):
        saved("\n".join(LEVELS[0]), f"{number}.txt")
    saved(json.dumps(MATRICES[0]), "7.json")
    run = cli("check", tmp_path, "--json")
    assert ["lightsout" in record["warnings"][0] for record in run.records] == [True] * 8
    assert "warning, for 3 more puzzles: the picture was taken" in run.err
    for format, kind in ("picture", "nonogram"), ("lightsout", "lightsout"):
        run = cli("check", tmp_path, "--json", "--format", format)
        assert [(record["kind"], record["warnings"]) for record in run.records] == [(kind, [])] * 8


def test_the_levels_of_a_pack_keep_their_targets():
    data = json.dumps({"target": MATRICES[2], "levels": MATRICES[:2]})
    text = "".join("\n".join(["Start", *level, "Target:", *LEVELS[2], "\n"]) for level in LEVELS[:2])
    meant = [LightsOut.from_picture(level, target=LEVELS[2]).content() for level in LEVELS[:2]]
    for pack in data, text:
        assert [level.content() for level in load(pack.encode(), format="lightsout")] == meant
    for pack in "#.#\n---\n..#\n", "OO1\n010\n001\n", '{"size": 5, "lights": [[0, 0], [0, 1], [1, 1]]}':
        with pytest.raises(PuzzleError):
            list(load(pack.encode(), format="lightsout"))
