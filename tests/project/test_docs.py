"""The examples in the README, the docs and the docstrings are run."""

import doctest
import json
import re
import shlex
from types import SimpleNamespace

import pytest
from oracles import ROOT

from gridproof import MudcraftPuzzle
from gridproof.cli.parser import COMMANDS
from gridproof.formats.catalogue import FORMATS
from gridproof.models import clue_tools, clues, mudcraft
from gridproof.verifier.formulas import steps_for

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The commands to which an option in a page's tables belongs, where the table does not name one.
COMMANDS_OF_PAGE = {
    "authors": ["repair"],
    "certificates": ["prove"],
    "cli": ["check"],
    "collections": ["check"],
    "generating": ["generate"],
    "page": ["serve"],
    "printing": ["render"],
}


def blocks(language):
    """Return one test parameter for each page with code in this language: all that code, joined."""
    parameters = []
    for page in PAGES:
        texts = re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        if texts:
            parameters.append(pytest.param("".join(texts), id=page.name))
    return parameters


@pytest.mark.usefixtures("scratch_folder")
@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_examples(text):
    examples = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.usefixtures("scratch_folder")
@pytest.mark.parametrize("text", blocks("console"))
def test_command_examples(cli, text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        run = cli(*shlex.split(command)[1:])
        shown = run.out + run.err
        assert doctest.OutputChecker().check_output(expected.strip(), shown.strip(), doctest.ELLIPSIS), shown


@pytest.mark.parametrize("module", [clue_tools, clues, mudcraft])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_table_of_formats_is_current():
    text = (ROOT / "docs" / "formats.md").read_text("utf-8")
    section = text.partition("\n## Named formats")[2].partition("\n## ")[0]
    table = re.findall(r"^\| `([-\w]+)` \|(.*)\|.*\|.*\| (.*) \|$", section, re.MULTILINE)
    assert [(name, re.findall(r"\.\w+", extensions), holds) for name, extensions, holds in table] == [
        (format.name, list(format.extensions), ", ".join(format.holds) or "no") for format in FORMATS
    ]


def options_of(cli, capfd, command):
    """Return the options that a command's --help lists."""
    with pytest.raises(SystemExit):
        cli(command, "--help")
    return set(re.findall(r"^  (--[-a-z]+)", capfd.readouterr().out, re.MULTILINE))


def test_every_option_in_a_table_is_one_that_the_parser_takes(cli, capfd):
    offered = {command: options_of(cli, capfd, command) for command in COMMANDS}
    checked = 0
    for page in (page for page in PAGES if page.stem != "performance"):  # its tables hold measurements
        for cell in re.findall(r"^\| (`.*?) \|", page.read_text("utf-8"), re.MULTILINE):
            for command, option in re.findall(r"`(?:(\w+) )?(--[-a-z]+)", cell):
                commands = [command] if command else COMMANDS_OF_PAGE[page.stem]
                assert any(option in offered[name] for name in commands), f"{page.name}: {option}"
                checked += 1
    assert checked > 50


def test_every_public_name_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    surface = json.loads((ROOT / "tests" / "data" / "surface.json").read_text("utf-8"))
    names = [
        *surface["exports"],
        *surface["record"],
        *(option for options in surface["commands"].values() for option in options),
    ]
    assert [name for name in names if not re.search(rf"(?<![\w-]){name}\b", text) and name != "--help"] == []


def test_a_refutation_of_every_length_allows_one_more_click_than_a_cell_has_neighbours():
    puzzle = MudcraftPuzzle(board="square:3x1", target=[1])
    assert steps_for(SimpleNamespace(clicks=None, puzzle=puzzle)) == 2 + 3 + 2
    assert "the sum of d + 1 over the cells" in (ROOT / "docs" / "mudcraft.md").read_text("utf-8")
