"""The one analysis of what a maneuver's steps can reach, read and write."""

from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.ranges import Range, WrittenValues
from maneuvers.engine.compiler.reachable import reachable_reads, readings, reads_of, visits
from maneuvers.formulas import terms
from maneuvers.formulas.slots import name_of
from maneuvers.rules.model.steps import Tell
from maneuvers.wording.keys_in_use import keys_in_use

GAME = """
    game: tag
    define: {ordinary: touch}
    traits: {speed: 0, tired: false}
    settings: {rough: {default: false}}
    keys: {reach: {default: 1}, force: {default: 2}, grip: {default: 3}, limit: {default: 4}}
    procedures:
      shove: {steps: [{report: shoved, when: force > 1}]}
    maneuvers:
      touch:
        choices: {hard: false}
        reach: (target.speed)d6
        steps:
          - {do: shove, when: settings.rough}
          - let: {run: 2d6 + 1}
          - if: hard
            then: {report: "reached {reach}"}
            else: {report: waved}
          - {repeat: 3, as: lap, until: lap >= limit, steps: {let: {success: run > 7}}}
          - effects
        effects: {report: won, when: tired and (speed > 1 or grip > 1)}
"""


def formulas_of(house, text=GAME):
    game = house(text).library.engine("tag").game
    return ManeuverFormulas(game, game.rules["house/touch"])


def told(formulas):
    """The first words of each report that can be reached, with how many tests lead to it."""
    found = [each for each in visits(formulas, formulas.rule.steps) if isinstance(each.step.action, Tell)]
    return {each.step.action.words.term.pieces[0].value.strip(): len(each.guards) for each in found}


def test_procedures_and_effects_are_expanded_and_a_step_that_a_setting_rules_out_is_not(house):
    # The effect waits for success, for `tired`, and for one of the other two.
    assert told(formulas_of(house)) == {"reached": 1, "waved": 1, "won": 3}
    assert told(formulas_of(house, GAME.replace("{default: false}", "{default: true}")))["shoved"] == 1


def test_a_key_is_read_only_by_steps_that_can_run(house):
    formulas = formulas_of(house)
    reads = reads_of(formulas, visits(formulas, formulas.rule.steps))
    assert (reads.keys, reads.choices) == ({"reach", "limit", "grip"}, {"hard"})


def test_a_card_counts_the_keys_that_any_settings_could_use(house):
    formulas = formulas_of(house)
    assert keys_in_use(formulas.rule, formulas).keys == {"reach", "force", "grip", "limit"}


def test_a_step_that_a_setting_rules_out_gets_no_warning(house):
    assert house(GAME).warnings == []


def test_the_dice_of_a_key_need_a_target_only_if_the_choices_lead_to_it(house):
    formulas = formulas_of(house)
    for hard in (False, True):
        assert reachable_reads(formulas.game, formulas.rule, {"hard": hard}, adjusted=False).target_needed is hard


def test_a_part_of_a_formula_is_read_under_the_tests_before_it(house):
    test = formulas_of(house).rule.effects[0].when.term
    found = {
        each.term.slot: [type(guard) for guard in each.guards] for each in readings(test, (terms.Trait, terms.Key))
    }
    assert found == {"tired": [], "speed": [terms.Trait], "grip": [terms.Trait, terms.Not]}


def test_a_value_that_a_step_writes_has_the_range_of_its_formula(house):
    formulas = formulas_of(house)
    written = WrittenValues(formulas)
    for visit in visits(formulas, formulas.rule.steps):
        written.note(visit.step.action, visit.step.at, visit.guards)
    assert {name_of(slot): values for slot, values in written.ranges.items()}["run"] == Range(3, 13)
