"""Python knows no game, evaluates no text, and imports one way."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import maneuvers
from maneuvers.library import built_in

PACKAGE = Path(maneuvers.__file__).parent
TREES = {
    ".".join(("maneuvers", *path.relative_to(PACKAGE).with_suffix("").parts)).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}


def test_no_module_names_a_game_or_its_terms():
    terms = {
        *built_in.game_ids(),
        "dexterity",
        "strength",
        "stamina",
        "prone",
        "grappled",
        "soak",
        "ocv",
        "kick",
        "swing",
    }
    for name, tree in TREES.items():
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings]
        assert not terms & {word for text in texts for word in re.findall(r"[a-z]+", str(text).lower())}, name


def test_nothing_evaluates_text_or_prints_outside_the_command_line():
    for name, tree in TREES.items():
        called = {
            node.func.id for node in ast.walk(tree) if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        }
        assert not called & {"eval", "exec", "print", "__import__"}, name


def test_imports_run_one_way():
    graph = {}
    for name, tree in TREES.items():
        imports = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module in TREES]
        graph[name] = {
            whole if (whole := f"{node.module}.{each.name}") in TREES else node.module
            for node in imports
            for each in node.names
        }
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)
