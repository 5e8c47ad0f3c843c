"""A maneuver's choices as the blanks of a form."""

import maneuvers
from maneuvers.apps.shared.form_fields import choice_fields, still_taken

HOUSE = """\
game: wod
maneuvers:
  trick:
    choices:
      grip: {one_of: [two_handed, loose], default: two_handed}
      feet: {list_of: combatant}
      boast: {type: text}
      effort: {default: Strength}
    effects: {say: "{grip}, {feet}, {boast}, {effort}"}
"""


def test_whatever_is_offered_is_played_or_refused_by_the_rules(catalog):
    """`refusals` raises for a value that is not of the choice's kind."""
    played = 0
    for maneuver in catalog.values():
        scene = maneuver.sample_scene()
        for blank in choice_fields(catalog, scene, maneuver.id):
            assert blank.name in maneuver.choices and blank.kind != "text"
            played += sum(not maneuver.refusals(scene, choose={blank.name: each}) for each in blank.options)
    assert played


def test_each_kind_of_choice_has_its_blank(write):
    catalog = maneuvers.load(write(HOUSE))
    scene = catalog["house/trick"].sample_scene()
    blanks = choice_fields(catalog, scene, "house/trick")
    found = {each.name: (each.kind, list(each.options.values()), each.usual) for each in blanks}
    assert found["grip"] == ("one", ["two handed", "loose"], "two handed")
    assert found["feet"] == ("several", list(scene.combatants), "the usual")
    assert (found["boast"], found["effort"]) == (("text", [], "the usual"), ("number", [], "the usual"))
    good = {"grip": "loose", "feet": [scene.actor], "boast": "Ha, ha", "effort": 0}
    assert still_taken(good, blanks) == good
    assert catalog["house/trick"].refusals(scene, choose=good) == []
    assert still_taken({"grip": "tight", "feet": ["nobody"], "boast": 3, "effort": True, "gone": 1}, blanks) == {}
