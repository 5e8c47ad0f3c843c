"""The engine does what it did when recorded.txt was written. tools/record.py shows what differs."""

import json

import pytest
from record import DIGESTS, digest, first_difference, statistical_differences
from recorded_cases import case_names

RECORDED = dict(line.split() for line in DIGESTS.read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("group", sorted({name.rpartition("/")[0] for name in case_names(brief=True)}))
def test_seeded_cases_come_out_as_recorded(group):
    names = [name for name in case_names(brief=True) if name.startswith(f"{group}/")]
    changed = [name for name in names if digest(name) != RECORDED[name]]
    assert not changed, "if the rules were meant to change, run `python tests/tools/record.py digests`"


def test_a_difference_is_shown_with_its_call_and_its_scene():
    start = ["scene one", "> first()", "scene two", "> second()", "a", "b", "c"]
    shown = first_difference([*start, "a hit"], [*start, "a miss"])
    assert shown == ["scene two", "> second()", " a", " b", " c", "-a hit", "+a miss"]


def test_simulations_differ_only_beyond_chance():
    def result(share):
        rest = {"down": {}, "draws": 0, "stalemates": 0, "used": {}, "idle": {}, "rounds": 5}
        return [json.dumps({"wins": {"ann": share}, **rest})]

    assert statistical_differences(result(0.5), result(0.55)) == []
    assert statistical_differences(result(0.5), result(0.75)) == ["wins ann: was 0.500, now 0.750"]
