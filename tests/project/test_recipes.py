"""The pre-commit hook and the workflow that the manual offers."""

import re
import shlex
from xml.etree import ElementTree

import yaml
from oracles import ROOT


def recipes():
    """Return the YAML examples of the page on collections: the pre-commit settings, then the workflow."""
    text = (ROOT / "docs" / "collections.md").read_text("utf-8")
    return [yaml.safe_load(block) for block in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)]


def test_the_hook_and_the_workflow_in_the_docs_run(cli, scratch_folder):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    assert re.search(hook["files"], "puzzles/nonograms/kite.non")
    hook_arguments = shlex.split(hook["entry"])[1:]
    assert cli(*hook_arguments, "puzzles/nonograms/heart.non").status == 0
    assert cli(*hook_arguments, "puzzles/nonograms/kite.non").status == 1

    scripts = [step.get("run", "") for step in recipes()[-1]["jobs"]["check"]["steps"]]
    (command,) = [script for script in scripts if script.startswith("gridproof")]
    assert cli(*shlex.split(command)[1:]).status == 1  # some of the examples are ambiguous on purpose
    assert int(ElementTree.parse("junit.xml").getroot().get("tests")) > 30


def test_the_pre_commit_recipe_takes_puzzles_and_leaves_out_a_readme():
    (hook,) = recipes()[0]["repos"][0]["hooks"]
    paths = ["puzzles/a.non", "puzzles/easy/b.json", "puzzles/README.md", "puzzles/LICENSE", "package.json"]
    hook = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))[0] | hook
    chosen = [path for path in paths if re.search(hook["files"], path)]
    assert [path for path in chosen if not re.search(hook["exclude"], path)] == paths[:2]


def test_the_workflow_saves_its_cache_after_a_check_that_fails():
    steps = {step.get("uses", "").partition("@")[0]: step for step in recipes()[1]["jobs"]["check"]["steps"]}
    restore, save = steps["actions/cache/restore"]["with"], steps["actions/cache/save"]
    assert (save["if"], save["with"]["path"]) == ("always()", restore["path"])
    assert save["with"]["key"].startswith(restore["restore-keys"])


def test_the_gate_in_the_docs_lets_no_submission_exempt_itself(cli, scratch_folder, saved):
    (command,) = re.findall(
        "gridproof (check accepted/.*)", (ROOT / "docs/collections.md").read_text("utf-8")
    )
    saved("##\n#.\n", "accepted/a.txt")
    rooks = '{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]], "expect": {"count": 2}}'
    for submission, status in ("###\n#..\n", 0), (".##\n..#\n", 1), (rooks, 1), ("Hello", 2):
        saved(submission, "submitted/b.txt")
        assert cli(*command.split()).status == status
