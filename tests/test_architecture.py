"""Python knows no game, evaluates no text, and each package imports only lower layers."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import maneuvers
from maneuvers.api import built_in

PACKAGE = Path(maneuvers.__file__).parent
TREES = {
    ".".join(("maneuvers", *path.relative_to(PACKAGE).with_suffix("").parts)).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}
# From the lowest up. The one with no name is `maneuvers` itself, which is the public interface.
LAYERS = [
    "common",
    "dice",
    "events",
    "formulas",
    "rules",
    "engine",
    "wording",
    "analysis",
    "api",
    "",
    "apps",
    "__main__",
]
PACKAGES = [name for name in LAYERS if name and (PACKAGE / name).is_dir()]


def layer_of(module):
    return module.removeprefix("maneuvers").removeprefix(".").partition(".")[0]


def is_a_front_end(module):
    return module.startswith(("maneuvers.apps.cli", "maneuvers.apps.web", "maneuvers.apps.lsp"))


def imports_in(nodes):
    """Each module that they import from, with the name that they take."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((each.name, "") for each in node.names if each.name in TREES)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            for each in node.names if node.module in TREES else ():
                whole = f"{node.module}.{each.name}"
                yield whole if whole in TREES else node.module, each.name


def test_each_package_imports_only_lower_layers():
    for name, tree in TREES.items():
        for module, _ in imports_in(ast.walk(tree)):
            assert LAYERS.index(layer_of(module)) <= LAYERS.index(layer_of(name)), f"{name} imports {module}"


def test_the_manual_lists_the_packages_in_their_order():
    page = (Path(__file__).parents[1] / "docs/architecture.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `([a-z]+)` \|", page)
    assert listed[::-1] == PACKAGES


def test_no_front_end_works_out_the_rules_itself():
    """They draw what `api` and `apps.shared` give them."""
    inner = ("engine", "analysis", "formulas", "rules.model", "rules.checking", "api.library", "api.fight_state")
    for name, tree in TREES.items():
        for module, _ in imports_in(ast.walk(tree)) if is_a_front_end(name) else ():
            assert not module.removeprefix("maneuvers.").startswith(inner), f"{name} imports {module}"


def test_no_front_end_reads_anything_private():
    for name, tree in TREES.items():
        attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
        read = {node.attr for node in attributes if getattr(node.value, "id", "") != "self"}
        assert not is_a_front_end(name) or not [each for each in read if re.match("_(?!exit)[a-z]", each)], name


def test_dice_know_nothing_of_rules():
    for name, tree in TREES.items():
        used = {layer_of(module) for module, _ in imports_in(ast.walk(tree))}
        assert layer_of(name) != "dice" or used <= {"dice", "common"}, name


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


def test_imports_run_one_way_inside_a_package_too():
    """Those that only a type checker follows are left out."""
    graph = {name: {module for module, _ in imports_in(tree.body)} for name, tree in TREES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)
