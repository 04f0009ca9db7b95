import pytest
import samples

from gridproof import check, report

TITLE = "</script><img src=x onerror=alert(1)>"


@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_a_results_file_becomes_a_page(cli, collection, tmp_path, name):
    results, page = tmp_path / name, tmp_path / "report.html"
    cli(
        "check",
        collection([samples.rooks(1), samples.rooks(2).replace(name=TITLE)]),
        "Mudcraft(20)",
        "--output",
        results,
    )
    results.write_bytes(
        results.read_bytes() + results.read_bytes().splitlines()[-1][:30]
    )  # as a crash leaves it
    assert cli("report", results, page, "--json").records[0]["tally"] == {
        "unique": 1,
        "multiple": 1,
        "invalid": 1,
    }
    assert "3 puzzles" in page.read_text()
    assert TITLE not in page.read_text()
    assert "line 1 is not a gridproof record" in cli("report", "README.md", page).err
    assert cli("report", results, results).status == 2


def test_the_table_sorts_filters_and_pages(tab, tmp_path):
    fine, ambiguous = check(samples.rooks(1)), check(samples.rooks(2).replace(name=TITLE))
    report([*(fine.replace(seconds=n) for n in range(250)), ambiguous], tmp_path / "report.html")
    tab.goto((tmp_path / "report.html").as_uri())
    rows = tab.locator("tbody tr")
    assert (rows.count(), tab.inner_text("#range")) == (100, "1 to 100 of 251")
    assert TITLE in rows.first.inner_text()
    assert rows.first.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 2
    for _ in range(2):
        tab.get_by_role("button", name="Seconds").click()
    tab.click("#next")
    assert rows.first.locator("td").last.inner_text() == "149.0000"
    tab.select_option("#verdict", "problem")
    assert rows.count() == 1
    tab.fill("#search", "heart")
    assert tab.inner_text("#range") == "Nothing matches."
