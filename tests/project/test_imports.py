"""Rules about imports, beyond the order of the layers, which import-linter checks (see pyproject.toml)."""

import ast
import graphlib
import os
import re
import subprocess
import sys

import pytest
from oracles import DATA, ROOT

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


def test_the_public_names_are_loaded_when_one_is_first_used():
    program = """
import sys, gridproof, gridproof.encoders
assert "gridproof.core" not in sys.modules and "gridproof.encoders.cnf" not in sys.modules
assert "Encoding" in dir(gridproof.encoders) and not hasattr(gridproof, "slove")
from gridproof import *
assert solve is gridproof.solve and solve(Mudcraft()).clicks == 0
"""
    assert subprocess.call([sys.executable, "-c", program]) == 0


def test_a_model_draws_itself_although_nothing_else_is_loaded():
    program = "from gridproof.models.mudcraft import Mudcraft; assert '<svg' in Mudcraft(1)._repr_svg_()"
    assert subprocess.call([sys.executable, "-c", program]) == 0


def trusted_modules():
    """Return the modules that the manual lists as trusted."""
    page = (ROOT / "docs" / "certificates.md").read_text("utf-8")
    section = page.partition("## What must be trusted")[2].partition("\n## ")[0]
    modules = set()
    for folder, names in re.findall(r"^\| `(\w+)/` \|(.*)", section, re.MULTILINE):
        package = "gridproof" if folder == "gridproof" else f"gridproof.{folder}"
        for name, extension in re.findall(r"`(\w+)\.(py|cpp)`", names):
            module = f"{package}._{name}" if extension == "cpp" else f"{package}.{name}"
            modules.add(module.removesuffix(".__init__"))
    return modules


def test_no_file_of_the_verifier_can_import_what_is_not_trusted():
    modules = [module for module in FILES if module.startswith("gridproof.verifier")]
    reached = {*modules, *(other for module in modules for other in imported_by(module))}
    assert reached - trusted_modules() == {"gridproof.verifier.other_kinds"}  # only `verify` loads that


@pytest.mark.without_kernel
@pytest.mark.parametrize("kernel", ["on", "off"])
def test_the_verifier_alone_loads_exactly_what_the_docs_list(kernel):
    program = """
import sys
at_start = set(sys.modules)
from gridproof.verifier.__main__ import main
status = main(sys.argv[1:])
print(*(set(sys.modules) - at_start), file=sys.stderr)
sys.exit(status)
"""
    folders = [path for path in DATA.glob("version-*/certificates/*") if path.name != "binairo"]
    command = [sys.executable, "-c", program, *folders]
    environment = os.environ | {"GRIDPROOF_KERNEL": kernel}
    loaded = subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    ).stderr.split()

    compiled, plain = "gridproof.verifier._unit_propagation", "gridproof.verifier.plain_checker"
    unused = plain if kernel == "on" and compiled in loaded else compiled
    assert {module for module in loaded if module.startswith("gridproof")} == trusted_modules() - {unused}
    packages = {module.partition(".")[0] for module in loaded if not module.startswith("_")}
    assert packages - sys.stdlib_module_names == {"gridproof", "numpy"}
