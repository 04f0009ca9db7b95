"""One record as a line of JSON Lines or of CSV."""

import csv

import pytest
import samples
from results_files import rows

from gridproof import LightsOut, Mudcraft, Result, check, count
from gridproof.results.lines import Csv, JsonLines


@pytest.mark.parametrize("layout", [JsonLines(), Csv()], ids=["jsonl", "csv"])
def test_a_record_comes_back_whole(layout):
    results = [count(Mudcraft(1, 2)), check(LightsOut(board="square:2x1", start=[1])), Result(count=10**5000)]
    results += [
        results[0].replace(name=name) for name in ["=1+1", "'x", '"x"', "a,b\nc\u2028", "007", "é\udc80"]
    ]
    for result in results:
        line = layout.line(result.record())
        assert line.count(b"\n") == 1
        assert Result.from_record(layout.record(line)) == result


def test_csv_keeps_text_as_text(cli, collection, tmp_path):
    names = ["=1+1", " @x", "-3", "1/2", "Plain 7", "\t=1"]
    puzzles = [samples.rooks(3).replace(name=name) for name in names]
    # 65 open squares of 2x2 on the diagonal give 2**65 solutions, which a spreadsheet would round.
    open_squares = ["".join("?" if x // 2 == y // 2 else "." for x in range(130)) for y in range(130)]
    puzzles.append(samples.rooks(130).replace(givens=open_squares))
    output = tmp_path / "out.csv"
    cli("count", collection(puzzles), "--output", output)
    assert [row["name"] for row in rows(output)] == ["'=1+1", "' @x", "'-3", "'1/2", "Plain 7", '"\\t=1"', ""]
    assert [row["count"] for row in rows(output)[-2:]] == ["6", f"'{2**65}"]


def test_a_record_of_the_first_release_gets_its_cause():
    reason = "native says unique, but no second engine confirmed it: the time limit of 1 s was reached"
    result = Result.from_record({"verdict": "undecided", "reason": reason})
    assert (result.cause, result.unfinished) == ("time", "cross_check")


def without_times(records):
    return [record | {"seconds": None} for record in records]


def test_csv_columns_are_read_by_name(cli, collection, tmp_path):
    output = tmp_path / "out.csv"
    command = ["check", collection([samples.rooks(2)] * 2), "--output", output, "--resume"]
    cli(*command)
    first, second = rows(output)
    columns = ["notes", *(name for name in reversed(first) if name not in ("witness", "cause"))]
    with open(output, "w", newline="", encoding="utf-8-sig") as file:
        table = csv.DictWriter(file, columns, extrasaction="ignore")
        table.writeheader()
        table.writerow(first | {"notes": "mine, all mine", "line_solvable": "FALSE"})
    assert cli("report", output, tmp_path / "report.html").status == 0
    assert cli(*command).status == 1
    assert rows(output)[0] == first | {"notes": "mine, all mine", "line_solvable": "FALSE"}
    assert without_times(rows(output)[1:]) == without_times([second | {"notes": ""}])


@pytest.mark.parametrize("name", ["author", "layout"])
def test_a_users_column_survives_a_new_field_of_its_name(cli, collection, tmp_path, name):
    output = tmp_path / "out.csv"
    command = ["check", collection([samples.rooks(2).replace(author="Ada")]), "--output", output, "--resume"]
    cli(*command)
    (fresh,) = rows(output)
    earlier = {field: cell for field, cell in fresh.items() if field not in ("author", "layout")}
    with open(output, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([[*earlier, name], [*earlier.values(), "mine"]])
    for _ in range(2):
        cli(*command)
        assert rows(output) == [fresh | {f"own {name}": "mine"}]


def test_a_row_that_is_answered_again_keeps_the_users_columns(cli, tmp_path):
    output = tmp_path / "out.csv"
    command = ["check", "puzzles/nonograms/heart.non", "--output", output, "--resume"]
    cli(*command)
    header, row = output.read_text().splitlines()
    output.write_text(f"{header},notes\n{row},mine\n")
    cli(*command, "--grade")
    assert [(row["grade"], row["notes"]) for row in rows(output)] == [("line", "mine")]
