"""Files that a release could read or save still open, whole."""

from pathlib import Path

import pytest
import yaml

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("folder", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def test_its_rulebooks_still_pass_their_examples(run, folder):
    result = run("test", str(folder))
    assert (result.exit_code, result.stdout) == (0, "4 passed, 0 failed\n")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*-scene.yaml")), ids=lambda path: path.name)
def test_a_saved_scene_loses_nothing(catalog, path):
    assert catalog.scene(path).to_dict() == yaml.safe_load(path.read_text(encoding="utf-8"))
