"""YAML gives the values that JSON would."""

import pytest
import yaml
from reading import read_one

YAML_CLUES = "rows: [[1]]\ncolumns: [[1]]\n"


def test_deep_or_circular_yaml_is_refused():
    assert "nested too deeply" in str(read_one("a: " + "[" * 200_000, "yaml"))
    assert "*a" in str(read_one("rows: &a [*a]\n", "yaml"))


@pytest.mark.parametrize("with_libyaml", {False, yaml.__with_libyaml__})
def test_the_words_of_yaml(with_libyaml, monkeypatch):
    monkeypatch.setattr(yaml, "__with_libyaml__", with_libyaml)
    for null in "", "~", "Null", "NULL", "null":
        assert read_one(f"rows:\n- [1]\n- {null}\ncolumns: [[1],[1]]").data()["rows"] == [[1], None]
    for text in "grid: [[True, False], [TRUE, true]]", "grid:\n- - True\n  - False\n- - True\n  - True\n":
        assert read_one(text).goal == ("#.", "##")
    assert read_one("grid:\n- 0101\n- 0011\n").goal == (".#.#", "..##")
    for written, name in ("True", "True"), ("'~'", "~"), ("~", None), (r'"\ud83d"', "\ud83d"):
        assert read_one(f"kind: nonogram\nname: {written}\n{YAML_CLUES}").name == name
