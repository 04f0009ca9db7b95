import pytest
import samples

from gridproof import Mudcraft, check, count, report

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


@pytest.mark.parametrize("device", [{"viewport": {"width": 390, "height": 720}}])
def test_the_filters_on_a_phone_and_after_going_back(tab, tmp_path):
    counted, tree = count(samples.rooks(2).replace(name="x" * 99)), check(Mudcraft(10))
    report([*[counted] * 150, tree], tmp_path / "report.html")
    tab.goto((tmp_path / "report.html").as_uri())
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    tab.click("#next")
    assert 0 <= tab.locator("tbody tr").first.bounding_box()["y"] < 720
    tab.fill("#search", "Ambiguous nonogram")
    assert tab.inner_text("#range") == "1 to 100 of 150"
    tab.fill("#search", "")
    tab.select_option("#kind", "mudcraft")
    tab.goto("about:blank")
    tab.go_back()
    tab.locator("#range", has_text="1 to 1 of 1").wait_for()
    assert tab.input_value("#kind") == "mudcraft"
