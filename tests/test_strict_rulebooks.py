"""A rulebook that passes `validate --strict` never stops a play for a reason that was knowable at load.

The rulebooks are made at random from parts that go together only sometimes. The scene has all that they could need,
so whatever stops a play lies in the rules.
"""

import random
from contextlib import suppress

import pytest
import yaml

import maneuvers

SHEET = {"strength": 3, "dexterity": 4, "stamina": 2, "wits": 2, "brawl": 2, "willpower": 3, "weapon": "knife"}
SCENE = {"game": "wod", "combatants": {"ann": SHEET, "bo": SHEET}}
TESTS = [
    "margin > 1",
    "margin > 2",
    "success",
    "not success",
    "success and margin < 3",
    "target.prone",
    "not target.prone",
    "1d6 > 3",
    "has(defense)",
    "has(damage)",
    "has(opposed_by)",
    "true",
]
KEYS = {
    "pool": ["Dexterity + 2", "Dexterity + 2", "none", "2000", "inherited + 1"],
    "difficulty": ["5", "inherited + 1", "1d6 + 2", "spot(1d6)", "none"],
    "damage": ["none", "Strength", "spot(margin)", "opposed_by", "3 if target.prone else none", "1001"],
    "damage_type": ["lethal", "none"],
    "opposed_by": ["target.strength", "none"],
}


class Author:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def one_of(self, *options):
        return self.random.choice(options)

    def rarely(self, wrong, right):
        return wrong if self.random.random() < 0.12 else right

    def rows(self):
        return self.rarely(
            self.one_of({"1-3": 1, "5-6": 2}, {"2-6": 1}, {"6-1": 1}, {"1-4": 1, "4-6": 2}),
            self.one_of({"1-3": 1, "4-6": 2}, {"1-3": 1, "4+": 2}, {"3-": 0, "4+": 2}),
        )

    def number(self, names):
        name = self.one_of("2", *names)
        return self.one_of(
            name,
            name,
            f"{name} + 1d4",
            f"{name} if {self.one_of(*TESTS)} else 1",
            f"spot({self.one_of('1d6', '1d8', 'margin', 'min(6, max(1, margin))')})",
            f"floor(6 / {self.one_of('1d3', '(1d3 - 1)', '2')})",
            "pain(damage_type)",
            self.one_of("damage", "difficulty", "opposed_by", "defense.pool", "defense.successes", "settings.grit"),
        )

    def step(self, names, depth=0):
        kind = self.one_of("let", "let", "deal", "deal", "roll", "if", "repeat", "do", "perform", "ruling")
        name = self.one_of("a", "b")
        if kind == "let":
            step = {"let": {name: self.number(names)}}
            names.append(name)
        elif kind == "roll":
            step = {"roll": "luck", "dice": self.rarely("1500", "2"), "as": name}
            names.append(name)
        elif kind == "if" and not depth:
            step = {"if": self.one_of(*TESTS), "then": self.steps(names, 1), "else": self.steps(names, 1)}
        elif kind == "repeat" and not depth:
            step = {"repeat": self.rarely("1000000", "2"), "steps": self.steps(names, 1)}
        elif kind == "do":
            step = {"do": "wound", "with": self.rarely({"dice": 1}, {"dice": self.number(names), "kind": "lethal"})}
        elif kind == "perform":
            step = {"perform": self.rarely("wod/dodge", self.one_of("wod/kick", "wod/punch"))}
        elif kind == "ruling":
            step = {"ruling": f"Move {{({self.one_of('2', *names)}) + 1}} yards."}
        else:
            step = {"deal": self.number(names), "type": "bashing"}
        return step | ({"when": self.one_of(*TESTS)} if self.random.random() < 0.4 else {})

    def steps(self, names, depth=0):
        names = list(names)
        return [self.step(names, depth) for _ in range(self.random.randint(1, 3))]

    def rulebook(self):
        keys = {key: self.one_of(*values) for key, values in KEYS.items() if self.random.random() < 0.2}
        move = {**keys, "effects": self.steps([]) + self.rarely([{"perform": "move", "always": True}], [])}
        pain = {"bashing": 0, "lethal": 1} | self.rarely({}, {"aggravated": 2})
        return yaml.safe_dump(
            {
                "game": "wod",
                "settings": {"grit": self.rarely({"optional": True}, {"default": 1})},
                "tables": {
                    "spot": {"takes": "number", "gives": "number", "rows": self.rows()},
                    "pain": {"takes": "damage_type", "gives": "number", "rows": pain},
                },
                "rolls": {"luck": {"sides": self.rarely(0, 6), "again": self.rarely("face > 0", "face == 6")}},
                "maneuvers": {"move": move},
            },
            sort_keys=False,
        )


def play_many_ways(move, scene):
    for seed in range(24):
        start = scene.with_condition("bo", "prone") if seed % 3 == 0 else scene
        with suppress(maneuvers.Refused):
            str(move.resolve(start, defense="wod/dodge" if seed % 2 else None, rng=random.Random(seed)))


@pytest.mark.parametrize("batch", range(4))
def test_a_rulebook_with_no_warning_never_stops_a_play(catalog, batch):
    played = 0
    for seed in range(100 * batch, 100 * batch + 100):
        text = Author(seed).rulebook()
        if catalog.check({"house.yaml": text}):
            continue
        table = catalog.with_text(text)
        try:
            play_many_ways(table["house/move"], table.scene(SCENE))
        except maneuvers.ManeuverError as error:
            pytest.fail(f"{error}\n{text}")
        played += 1
    # Warning of everything would pass the rest of this test too.
    assert played >= 10
