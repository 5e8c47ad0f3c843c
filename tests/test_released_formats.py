"""Files that a release could read or save still open, whole.

released/1 is from commit 3fff9b7, which had no saved fights. released/1-rules and released/1-fights are from de28a83.
"""

import hashlib
import json
import random
import shutil
from pathlib import Path

import pytest
import yaml

import maneuvers

RELEASED = Path(__file__).parent / "released"
# For each fight, a digest of where it stood, and then of where each undo took it, in the release that saved it.
UNDONE = {
    name: rest for name, *rest in map(str.split, (RELEASED / "1-fights/undone.txt").read_text("utf-8").splitlines())
}


@pytest.mark.parametrize(("folder", "examples"), [("1", 6), ("1-rules", 7)])
def test_its_rulebooks_still_pass_their_examples(run, folder, examples):
    result = run("test", str(RELEASED / folder))
    assert (result.exit_code, result.stdout) == (0, f"{examples} passed, 0 failed\n")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*-scene.yaml")), ids=lambda path: path.name)
def test_a_saved_scene_loses_nothing(catalog, path):
    assert catalog.scene(path).to_dict() == yaml.safe_load(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in UNDONE if "long" not in name])
def test_a_saved_fight_goes_on_with_its_rules_and_its_undo(run, tmp_path, name):
    path = shutil.copytree(RELEASED / "1-fights", tmp_path / "fights") / name
    saved = yaml.safe_load(path.read_text(encoding="utf-8"))
    assert run("play", str(path)).stderr == ""
    assert yaml.safe_load(path.read_text(encoding="utf-8")) == saved
    steps = [each["step"] for each in saved["progress"]["undo"]]
    said = run("play", str(path), typed=f"undo {len(steps)}\n").stdout
    assert all(f"Took back {step}." in said for step in steps)


def digest(fight):
    scene = {key: value for key, value in fight.scene.to_dict().items() if key != "progress"}
    return hashlib.sha256(json.dumps([scene, fight.round, fight.order, fight.up], sort_keys=True).encode()).hexdigest()[
        :8
    ]


def digests_back_to_the_start(fight):
    digests = [digest(fight)]
    while fight.steps:
        fight = fight.undo()
        digests.append(digest(fight))
    return digests


@pytest.mark.parametrize("name", [path.name for path in sorted(RELEASED.glob("1-fights/*.fight.yaml"))])
def test_a_saved_fight_undoes_to_its_start_after_one_more_step_and_save(tmp_path, name):
    path = shutil.copytree(RELEASED / "1-fights", tmp_path / "fights") / name
    saved = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)["progress"]
    catalog = maneuvers.load(*(path.parent / each for each in saved.get("rules", [])))
    if name == "sos-long.fight.yaml":  # With its sheets left unmended, so that they can be compared.
        catalog = catalog.with_text("game: sos\ntraits: {worst_wound: {min: 0, quiet: true}}", name="apart.yaml")
    fight = catalog.fight(catalog.scene(path), rng=random.Random(1))
    assert list(fight.steps) == [each["step"] for each in saved["undo"]]
    assert [len(lines) for lines in fight.log] == [len(lines) for lines in saved["log"]]
    assert list(fight.rolls_own) == saved.get("rolls_own", [])
    assert digests_back_to_the_start(fight) == UNDONE[name]

    fight.undo().end_turn().save(path)
    assert digests_back_to_the_start(catalog.fight(catalog.scene(path)))[1:] == UNDONE[name][1:]


def test_a_saved_fight_whose_wounds_were_corrected_in_part_opens_mended_and_undoes_to_its_start(catalog):
    """Two fighters had `wound_levels` set by hand, to less than their worst wound."""
    scene = catalog.scene(RELEASED / "1-fights/sos-long.fight.yaml")
    assert [each.code for each in scene.warnings] == ["mended", "mended"]
    digests = digests_back_to_the_start(catalog.fight(scene))
    assert (len(digests), digests[-1]) == (len(UNDONE["sos-long.fight.yaml"]), UNDONE["sos-long.fight.yaml"][-1])
