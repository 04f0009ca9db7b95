"""The HTML report, as a file and in a browser."""

import pytest
import samples

from gridproof import Mudcraft, check, count, report

TITLE = "</script><img src=x onerror=alert(1)>"


@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_a_results_file_becomes_a_page(cli, collection, tmp_path, name):
    results = tmp_path / name
    page = tmp_path / "report.html"
    source = collection([samples.rooks(1), samples.rooks(2).replace(name=TITLE)])
    cli("check", source, "Mudcraft(20)", "--output", results)
    content = results.read_bytes()
    unfinished_line = content.splitlines()[-1][:30]  # as a crash leaves it
    results.write_bytes(content + unfinished_line)

    run = cli("report", results, page, "--json")
    assert run.records[0]["tally"] == {"unique": 1, "multiple": 1, "invalid": 1}
    assert "3 puzzles" in page.read_text("utf-8")
    assert TITLE not in page.read_text("utf-8")
    assert "line 1 is not a gridproof record" in cli("report", "README.md", page).err
    assert cli("report", results, results).status == 2


def test_the_table_sorts_filters_and_pages(tab, tmp_path):
    unique = check(samples.rooks(1))
    ambiguous = check(samples.rooks(2).replace(name=TITLE))
    report(
        [*(unique.replace(seconds=seconds) for seconds in range(250)), ambiguous], tmp_path / "report.html"
    )
    tab.goto((tmp_path / "report.html").as_uri())
    rows = tab.locator("tbody tr")
    assert rows.count() == 100
    assert tab.inner_text("#range") == "1 to 100 of 251"
    assert TITLE in rows.first.inner_text()
    assert rows.first.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 2
    for _ in range(2):  # the second click sorts the slowest first
        tab.get_by_role("button", name="Seconds").click()
    tab.click("#next")
    assert rows.first.locator("td").last.inner_text() == "149.0000"
    tab.select_option("#verdict", "problem")
    assert rows.count() == 1
    tab.fill("#search", "heart")
    assert tab.inner_text("#range") == "Nothing matches."


@pytest.mark.parametrize("device", [{"viewport": {"width": 390, "height": 720}}])
def test_the_filters_on_a_phone_and_after_going_back(tab, tmp_path):
    nonogram = count(samples.rooks(2).replace(name="x" * 99))
    report([nonogram] * 150 + [check(Mudcraft(10))], tmp_path / "report.html")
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
