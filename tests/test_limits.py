"""Past each limit the refusal is clear. Below it, what authors really bring still loads."""

import random

import pytest

import maneuvers
from maneuvers.common import limits

START = "game: wod\nmaneuvers:\n"
BOMB = "game: wod\nnotes:\n  a0: &a0 [x, x]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30)
)


def chain(length, body=""):
    return (
        START + "  m0: {requires: prone}\n" + "".join(f"  m{n + 1}: {{extends: m{n}, {body}}}\n" for n in range(length))
    )


def doubling(kind, each):
    return "".join(each.format(now=f"{kind}{n + 1}", before=f"{kind}{n}") for n in range(40))


AT_LOAD = {
    "file-size": lambda: "#" * (limits.FILE_SIZE.most + 1),
    "nesting": lambda: "game: " + "[" * 100_000,
    "aliases": lambda: BOMB,
    "text-length": lambda: "game: " + "x" * 200_000,
    "name-length": lambda: f"{START}  {'x' * 300}: {{}}",
    "formula-length": lambda: f"{START}  m: {{pool: {'1+' * 3000}1}}",
    "formula-depth": lambda: f"{START}  m: {{pool: {'(' * 60}1{')' * 60}}}",
    "formula-size": lambda: chain(30, "pool: inherited + inherited"),
    "formula-text": lambda: START + "".join(f"  m{n}: {{pool: {'Wits + ' * 500}{n}}}\n" for n in range(450)),
    "number-size": lambda: f"{START}  m: {{pool: {'9' * 3000}}}",
    "inheritance": lambda: chain(3000),
    "steps": lambda: chain(30, "requires: [inherited, inherited]"),
    "dice": lambda: f"{START}  m: {{difficulty: 1001d6}}",
    "sides": lambda: f"{START}  m: {{difficulty: 1d1001}}",
    "maneuvers": lambda: START + "".join(f"  m{n}: x\n" for n in range(50_001)),
    "examples": lambda: "game: wod\nexamples:\n" + "- x\n" * 20_001,
    "declarations": lambda: "game: wod\ntraits:\n" + "".join(f"  t{n}: 0\n" for n in range(2001)),
    "keys": lambda: "game: wod\nkeys:\n" + "".join(f"  k{n}: 0\n" for n in range(101)),
    "loading-work": lambda: (
        f"{START}  p: {{tags: [{'a,' * 4000}]}}\n"
        + "".join(f"  m{n}: {{extends: p, tags: [inherited]}}\n" for n in range(1000))
    ),
    "problems": lambda: START + "".join(f"  m{n}: {{pool: no}}\n" for n in range(3000)),
}


@pytest.mark.parametrize("name", AT_LOAD)
def test_a_file_past_a_limit_is_refused_by_name(catalog, name):
    with pytest.raises(maneuvers.InvalidRules) as caught:
        catalog.with_text(AT_LOAD[name]())
    assert any(each.code == "limit" and f"{name} limit" in each.message for each in caught.value.problems)


def test_too_many_values_are_refused(catalog, monkeypatch):
    monkeypatch.setattr(limits, "VALUES", limits.VALUES._replace(most=5000))
    with pytest.raises(maneuvers.InvalidRules, match="values limit"):
        catalog.with_text("notes: [" + "x," * 5000 + "]")


def test_procedures_that_double_are_refused_at_load(catalog):
    text = "game: wod\nprocedures:\n  p0: {steps: {say: hi}}\n" + doubling(
        "p", "  {now}: {{steps: [{{do: {before}}}, {{do: {before}}}]}}\n"
    )
    with pytest.raises(maneuvers.InvalidRules, match="steps limit"):
        catalog.with_text(text + "maneuvers: {m: {effects: {do: p40}}}")


IN_PLAY = {
    "dice": "m: {pool: 1000000}",
    "play-steps": "m: {steps: {repeat: 1000000000, steps: {repeat: 1000000000, steps: []}}}",
    "follow-ups": "m: {steps: {perform: m}}",
    "number-size": "m: {steps: [{let: {n: 2}}, {repeat: 99, steps: {let: {n: n + n}}}]}",
}


@pytest.mark.parametrize("name", IN_PLAY)
@pytest.mark.parametrize("ask", ["resolve", "odds"])
def test_a_play_past_a_limit_is_too_complex(catalog, name, ask):
    maneuver = catalog.with_text(f"{START}  {IN_PLAY[name]}")["house/m"]
    with pytest.raises(maneuvers.TooComplex, match=f"{name} limit"):
        getattr(maneuver, ask)(catalog["wod/kick"].sample_scene())


def test_an_explanation_has_a_limit_too(catalog):
    text = f"{START}  m: {{steps: {{repeat: 10000, steps: {{say: {'x' * 50_000}}}}}}}"
    outcome = catalog.with_text(text)["house/m"].resolve(catalog["wod/kick"].sample_scene())
    with pytest.raises(maneuvers.TooComplex, match="play-steps"):
        str(outcome)


def test_traits_that_double_run_out_of_steps(catalog):
    text = "game: wod\ntraits:\n  t0: 0\n" + doubling("t", "  {now}: {{formula: {before} + {before}}}\n")
    maneuver = catalog.with_text(text + "maneuvers: {m: {pool: t40 + 1}}")["house/m"]
    with pytest.raises(maneuvers.TooComplex, match="play-steps"):
        maneuver.resolve(catalog["wod/kick"].sample_scene())


def test_a_die_that_always_rolls_again_stops(catalog):
    kick = catalog.with_text("game: wod\nrolls: {attack: {again: true}}")["wod/kick"]
    with pytest.raises(maneuvers.TooComplex, match="dice limit"):
        kick.resolve(kick.sample_scene(), rng=random.Random(1))
    with pytest.raises(maneuvers.TooComplex, match="--samples"):
        kick.odds(kick.sample_scene())


def test_odds_pay_for_the_plays_that_have_ended_while_others_go_on(catalog):
    steps = "{repeat: 100000, until: 1d6 == 6, steps: {deal: 1, type: lethal}}"
    maneuver = catalog.with_text(f"{START}  m: {{extends: action, steps: {steps}}}")["house/m"]
    with pytest.raises(maneuvers.TooComplex, match="odds-work"):
        maneuver.odds(catalog["wod/kick"].sample_scene())


def test_trying_the_values_of_a_choice_has_a_limit(catalog):
    steps = "[{let: {n: push}}, {repeat: 20000, steps: {let: {n: n + 1}}}]"
    maneuver = catalog.with_text(f"{START}  m: {{choices: {{push: {{mid_play: true}}}}, steps: {steps}}}")["house/m"]
    assert maneuver.resolve(maneuver.sample_scene()).success
    with pytest.raises(maneuvers.TooComplex, match="play-steps"):
        maneuver.begin(maneuver.sample_scene())


def test_a_play_pays_for_each_other_maneuver_that_it_must_compile(catalog):
    others = "".join(f"  k{n}: {{extends: action, requires: prone}}\n" for n in range(300))
    steps = ", ".join(f"{{perform: k{n}}}" for n in range(300))
    maneuver = catalog.with_text(f"{START}  m: {{steps: [{steps}]}}\n{others}")["house/m"]
    with pytest.raises(maneuvers.TooComplex, match="play-steps"):
        maneuver.resolve(catalog["wod/kick"].sample_scene())


def test_a_number_with_no_max_has_a_limit_on_its_options(catalog):
    maneuver = catalog.with_text(f"{START}  m: {{choices: {{speed: {{min: 1}}}}}}")["house/m"]
    assert maneuver.options(maneuver.sample_scene(), "speed") == list(range(1, limits.OPTIONS.most + 1))


def test_ten_thousand_maneuvers_load(catalog):
    text = START + "".join(
        f"  m{n}:\n    pool: Dexterity + {n}\n    effects: [{{give: prone}}]\n" for n in range(10_000)
    )
    assert len(catalog.with_text(text)) == len(catalog) + 10_000


def test_a_long_but_allowed_chain_plays(catalog):
    deep = catalog.with_text(chain(90, "pool: inherited + 1, requires: []"))["house/m90"]
    scene = catalog.scene({"combatants": {"ann": {"dexterity": 2}, "bo": {}}}, "wod")
    assert "= 92 dice" in str(deep.resolve(scene, dice={"attack": [2] * 92}))


def test_the_lint_counts_its_search_for_the_step_that_set_a_name(catalog, monkeypatch):
    from maneuvers.analysis.lint import play_errors

    compared, is_the_same = [], play_errors._is_the_same
    monkeypatch.setattr(play_errors, "_is_the_same", lambda *both: compared.append(1) or is_the_same(*both))
    monkeypatch.setattr(play_errors, "MOST_WORK", 5000)
    steps = "".join(
        f"{{let: {{n: 1}}, when: Wits > {each}}}, {{say: '{{n}}', when: Brawl > 1}}, " for each in range(300)
    )
    catalog.with_text(f"{START}  m: {{extends: action, steps: [{steps}]}}")
    assert 0 < len(compared) <= 5000


def test_a_house_rules_step_is_to_blame_for_the_built_in_ones_that_it_brings(catalog, monkeypatch):
    catalog = catalog.with_text(f"{START}  m: {{steps: [{'{deal: 1, type: lethal}, ' * 50}]}}", name="house.yaml")
    monkeypatch.setattr(limits, "PLAY", limits.PLAY._replace(most=2000))
    with pytest.raises(maneuvers.TooComplex, match=r"^house\.yaml:3:"):
        catalog["house/m"].resolve(catalog["wod/kick"].sample_scene())
