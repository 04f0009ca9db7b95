"""Reading a results file without gridproof's own reader."""

import csv
import json

import pytest

both_layouts = pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])


def rows(path):
    """Return the records of a results file, as dictionaries."""
    with open(path, newline="", encoding="utf-8") as file:
        if path.suffix == ".csv":
            return list(csv.DictReader(file))
        return [json.loads(line) for line in file]


def indices(path):
    """Return the field `index` of each record."""
    return [int(row["index"]) for row in rows(path)]
