"""Python knows no game, evaluates no text, and each room uses only those below it."""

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
# From the ground up.
ROOMS = [
    "ground", "dice", "events", "formulas", "reading", "records", "model", "checking", "writing", "scenes",
    "machine", "compiler", "advice", "play", "odds", "wording", "fights", "balance", "library",
    "assist", "api", "", "present", "lsp", "web", "cli", "__main__",
]  # fmt: skip
FRONT_ENDS = ("cli", "web", "lsp")


def room_of(module):
    """The package itself, which is the public interface, is the room with no name."""
    return module.removeprefix("maneuvers").removeprefix(".").partition(".")[0]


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


def test_each_room_uses_only_those_below_it():
    for name, tree in TREES.items():
        for module, _ in imports_in(ast.walk(tree)):
            assert ROOMS.index(room_of(module)) <= ROOMS.index(room_of(name)), f"{name} imports {module}"


def test_the_manual_lists_the_rooms_in_their_order():
    page = (Path(__file__).parents[1] / "docs/architecture.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `([a-z]+)` \|", page)
    assert listed[::-1] == [room for room in ROOMS if room not in ("", "__main__")]


def test_each_front_end_needs_only_the_public_package_and_present():
    for name, tree in TREES.items():
        for module, taken in imports_in(ast.walk(tree)) if room_of(name) in FRONT_ENDS else ():
            is_public = module == "maneuvers.events" or (module == "maneuvers" and taken in maneuvers.__all__)
            assert room_of(module) in (*FRONT_ENDS, "present") or is_public, name


def test_no_front_end_reads_anything_private():
    for name, tree in TREES.items():
        attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
        read = {node.attr for node in attributes if getattr(node.value, "id", "") != "self"}
        assert room_of(name) not in FRONT_ENDS or not [each for each in read if re.match("_(?!exit)[a-z]", each)], name


def test_dice_know_nothing_of_rules():
    for name, tree in TREES.items():
        used = {room_of(module) for module, _ in imports_in(ast.walk(tree))}
        assert room_of(name) != "dice" or used <= {"dice", "ground"}, name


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


def test_imports_run_one_way_inside_a_room_too():
    """Those that only a type checker follows are left out."""
    graph = {name: {module for module, _ in imports_in(tree.body)} for name, tree in TREES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)
