"""report, on a results file that is not whole."""

import json
from pathlib import Path

import pytest

import gridproof

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_a_report_says_that_its_results_file_is_cut_off(cli, name):
    cli("check", "Mudcraft(10)", "Mudcraft(1)", "--output", name)
    assert cli("report", name, "page.html").err == ""
    Path(name).write_bytes(Path(name).read_bytes()[:-20])
    run = cli("report", name, "page.html", "--json")
    assert sum(json.loads(run.out)["tally"].values()) == 1
    assert "cut off" in run.err
    assert "cut off" in Path("page.html").read_text("utf-8")
    warnings = []
    gridproof.report(name, "page.html", on_warning=warnings.append)
    assert len(warnings) == 1
