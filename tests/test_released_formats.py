"""Files that a release could read or save still open, whole."""

import shutil
from pathlib import Path

import pytest
import yaml

RELEASED = Path(__file__).parent / "released"


def test_its_rulebooks_still_pass_their_examples(run):
    result = run("test", str(RELEASED / "1"))
    assert (result.exit_code, result.stdout) == (0, "4 passed, 0 failed\n")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*-scene.yaml")), ids=lambda path: path.name)
def test_a_saved_scene_loses_nothing(catalog, path):
    assert catalog.scene(path).to_dict() == yaml.safe_load(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [path.name for path in sorted(RELEASED.glob("1-fights/*.fight.yaml"))])
def test_a_saved_fight_goes_on_with_its_rules_and_its_undo(run, tmp_path, name):
    path = shutil.copytree(RELEASED / "1-fights", tmp_path / "fights") / name
    saved = yaml.safe_load(path.read_text(encoding="utf-8"))
    assert run("play", str(path)).stderr == ""
    assert yaml.safe_load(path.read_text(encoding="utf-8")) == saved
    steps = [each["step"] for each in saved["progress"]["undo"]]
    said = run("play", str(path), typed=f"undo {len(steps)}\n").stdout
    assert all(f"Took back {step}." in said for step in steps)
