"""Rules about imports, beyond the order of the layers, which import-linter checks (see pyproject.toml)."""

import ast
import graphlib
import re
import subprocess
import sys

from oracles import ROOT

from gridproof.core.kind import BUILT_IN

FOLDERS = {"gridproof": "src/gridproof", "gridproof.models": "models", "gridproof.encoders": "encoders"}
FILES = {
    ".".join([package, *path.relative_to(ROOT / folder).with_suffix("").parts]).removesuffix(
        ".__init__"
    ): path
    for package, folder in FOLDERS.items()
    for path in (ROOT / folder).rglob("*.py")
}


def imported_by(module):
    """The modules of ours that it imports, anywhere in its text."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("gridproof"))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("gridproof"):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES or name.endswith("._kernel") else node.module for name in names)


def test_there_is_no_cycle():
    order = graphlib.TopologicalSorter({module: set(imported_by(module)) - {module} for module in FILES})
    assert set(order.static_order()) >= set(FILES)


def test_the_models_and_encoders_do_not_use_the_kernel():
    modules = [module for module in FILES if module.startswith(("gridproof.models", "gridproof.encoders"))]
    assert len(modules) > 10
    assert [module for module in modules if "gridproof._kernel" in imported_by(module)] == []


def test_the_bare_names_in_a_clone_are_the_same_modules():
    program = """
from models.click_puzzles import MudcraftPuzzle
from encoders.cnf import Encoding
import models.nonogram, encoders, gridproof, gridproof.encoders.cnf
assert MudcraftPuzzle is gridproof.MudcraftPuzzle and models.nonogram.Nonogram is gridproof.Nonogram
assert encoders is gridproof.encoders and Encoding is gridproof.encoders.cnf.Encoding
"""
    assert subprocess.call([sys.executable, "-c", program], cwd=ROOT) == 0


def test_nothing_outside_the_kinds_asks_which_kind_a_puzzle_is():
    models = {"Nonogram", "MudcraftPuzzle", "LightsOut", "ClickPuzzle"}
    outside = [m for m in FILES if m.split(".")[1:2] not in (["kinds"], ["models"], ["encoders"])]
    found = []
    for module in outside:
        found += [(module, other) for other in imported_by(module) if other.startswith("gridproof.kinds")]
        for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
            is_test = isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass")
            if is_test or isinstance(node, ast.Compare | ast.Match):
                text = ast.unparse(node)
                names_model = models.intersection(re.findall(r"\w+", text))
                if names_model or (re.search(r"\bkind\b", text) and re.search("|".join(BUILT_IN), text)):
                    found.append((module, text))
    assert len(outside) > 80
    assert found == []


def test_the_docs_list_exactly_what_the_verifier_trusts():
    trusted, waiting = set(), [module for module in FILES if module.startswith("gridproof.verifier")]
    while waiting:
        if (module := waiting.pop()) not in trusted:
            trusted.add(module)
            waiting += imported_by(module) if module in FILES else []
    section = (
        (ROOT / "docs" / "certificates.md")
        .read_text("utf-8")
        .partition("## What must be trusted")[2]
        .partition("\n## ")[0]
    )
    listed = {
        f"gridproof.{folder}.{name}".removesuffix(".__init__").replace(".unit_prop", "._unit_prop")
        for folder, names in re.findall(r"^\| `(\w+)/` \|(.*)", section, re.MULTILINE)
        for name in re.findall(r"`(\w+)\.c?p[yp]`", names)
    }
    assert listed == trusted
    assert {module.split(".")[1] for module in trusted} == {"verifier", "models", "encoders", "utilities"}
