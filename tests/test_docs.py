"""The examples in the README, the docs and the docstrings are run."""

import doctest
import re
import shlex

import pytest
from oracles import ROOT

from gridproof.formats.table import FORMATS
from gridproof.models import clues, mudcraft

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    found = {page: re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL) for page in PAGES}
    return [pytest.param("".join(texts), id=page.name) for page, texts in found.items() if texts]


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


@pytest.mark.parametrize("module", [clues, mudcraft])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_format_is_documented():
    text = (ROOT / "docs" / "formats.md").read_text()
    assert [format.name for format in FORMATS if f"| `{format.name}` |" not in text] == []
