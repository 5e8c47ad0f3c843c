"""Seeded house rules that use every kind of step, modifier, condition and formula, for record.py to play.

Most of them load. Some fail in play on purpose, by dividing by zero or reading what is not there.
"""

from typing import NamedTuple

import yaml


class Game(NamedTuple):
    """The few names of a game that the generated rules build on."""

    traits: list[str]
    keys: list[str]
    weapon_field: str
    damage_type: str
    event: str
    attack: str
    defense: str


GAMES = {
    "wod": Game(
        ["strength", "dexterity", "wounds"],
        ["pool", "difficulty"],
        "damage",
        "bashing",
        "new_round",
        "kick",
        "wod/dodge",
    ),
    "hero": Game(["str", "dex", "pd"], ["ocv", "dcv"], "pips", "stun", "segment", "strike", "hero/block"),
    "mekton": Game(
        ["reflexes", "body", "armor"], ["accuracy", "skill"], "accuracy", "kills", "new_turn", "mekton/kick", "evade"
    ),
    "sos": Game(["str", "agi", "cp"], ["tn", "cost"], "swing_tn", "cutting", "action_end", "swing", "sos/parry"),
}
CONDITIONS = ["marked", "linked", "linking", "charged", "oiled", "steady"]
MANEUVERS = ["first", "second", "third", "fourth"]
MOODS = ["calm", "tense", "wild"]
DICE = ["1d6", "2d4", "3d4kh2", "2d6kl1", "1d4!", "2d4ro1", "1d6r1", "2dF", "(mod(luck, 3))d4", "3d4dl1", "2d3!!kh1"]


def random_rules(rng, game):
    return yaml.safe_dump(Author(rng, game).rulebook(), sort_keys=False, width=200)


class Author:
    def __init__(self, rng, game):
        self.rng, self.game_id, self.game = rng, game, GAMES[game]
        self.names_made = 0
        # What the formula that is being written may use.
        self.numbers, self.truths = [], []
        self.may_roll, self.bare = False, ""
        self.follow_ups, self.procedures = [], []

    def pick(self, *options):
        return self.rng.choice(options)

    def one_of(self, *makers):
        return self.rng.choice(makers)()

    def maybe(self, chance, **makers):
        return {key: make() for key, make in makers.items() if self.rng.random() < chance}

    def several(self, make, least, most):
        return [make() for _ in range(self.rng.randint(least, most))]

    def new_name(self):
        self.names_made += 1
        return f"v{self.names_made}"

    def within(self, make, **scope):
        """Call `make` with other names in scope. Names that it adds do not outlast it."""
        scope = {"numbers": list(self.numbers), "truths": list(self.truths), **scope}
        before = {name: getattr(self, name) for name in scope}
        vars(self).update(scope)
        made = make()
        vars(self).update(before)
        return made

    # Formulas

    def whose(self):
        return self.pick(self.bare, "actor.", "target.")

    def number(self, depth=2):
        if depth == 0 or self.rng.random() < 0.3:
            return self.plain_number()
        a, b, test = self.number(depth - 1), self.number(depth - 1), self.truth(depth - 1)
        if self.rng.random() < 0.03:
            return self.pick(f"floor({a} / {b})", f"mod({a}, {b})", f"narrow({a})", f"{self.whose()}omen")
        return self.pick(
            f"({a} + {b})",
            f"({a} - {b})",
            f"({a} * 2)",
            f"(-({a}))",
            f"min({a}, {b})",
            f"max({a}, {b}, 1)",
            f"abs({a})",
            f"floor({a} / 2)",
            f"ceil({a} / 3)",
            f"round({a} / 2 + {b} / 4)",
            f"trunc({a} / -2)",
            f"mod({a}, {self.pick(3, -4)})",
            f"({a} if {test} else {b})",
            f"sum({a}, {b})",
            f"item([{a}, {b}, 4], {self.plain_number()})",
            f"steps_of({a})",
            f"grid({self.mood()}, {a}).{self.pick('low', 'high')}",
            f"({self.mood()} - {self.whose()}mood)",
            f"{self.pick('sum', 'min', 'max', 'count')}(each + 1 for each in {self.whose()}scars"
            f" if each > {self.pick(0, 2)})",
            f"({self.whose()}omen if has({self.whose()}omen) else {a})",
        )

    def plain_number(self):
        if self.numbers and self.rng.random() < 0.4:
            return self.pick(*self.numbers)
        if self.may_roll and self.rng.random() < 0.12:
            return self.pick(*DICE)
        who, field = self.whose(), self.game.weapon_field
        return self.pick(
            str(self.rng.randint(0, 4)),
            str(self.rng.randint(1, 3)),
            who + self.pick(*self.game.traits),
            who + self.pick("luck", "vigor", "might"),
            "situation.noise",
            "settings.harshness",
            f"count({who}scars)",
            f"({who}weapon.{field} if has({who}weapon.{field}) else 0)",
            f"({who}charged.level if {who}charged else 0)",
            f"sum(link.level for link in {who}linked)",
            f"count({who}linked.givers)",
        )

    def mood(self):
        return self.pick(f"{self.whose()}mood", f"({self.whose()}mood + 1)", f"({self.whose()}mood - 1)")

    def truth(self, depth=2):
        who = self.whose()
        if depth == 0 or self.rng.random() < 0.3:
            return self.pick(
                *self.truths,
                who + self.pick(*CONDITIONS),
                f"not {who}{self.pick(*CONDITIONS)}",
                f"{who}bold",
                "not in_fight",
                f"has({who}weapon)",
                f"{who}weapon.shiny",
                f"{who}mood {self.pick('==', '!=', '>=', '<')} {self.pick(*MOODS)}",
                f"{who}mood {self.pick('in', 'not in')} [calm, wild]",
                f"2 in {who}scars",
                f"{self.pick('any', 'all')}(each > 1 for each in {who}scars)",
            )
        return self.one_of(
            lambda: f"{self.number(depth - 1)} {self.pick('<', '<=', '>', '>=', '==', '!=')} {self.number(depth - 1)}",
            lambda: f"{self.plain_number()} / 2 < {self.plain_number()}",
            lambda: f"({self.truth(depth - 1)} {self.pick('and', 'or', 'or')} {self.truth(depth - 1)})",
            lambda: f"not ({self.truth(depth - 1)})",
        )

    def small(self, least=0, most=3):
        return f"max({least}, min({most}, {self.number(1)}))"

    def without_dice(self, make):
        return self.within(make, may_roll=False)

    def words(self):
        number = self.without_dice(self.number)
        parts = [
            f"{{={number}}}",
            f"{{({number})}}",
            f'{{plural({number}, "ox", "oxen")}}',
            "{mood}",
            "{bold}",
            "{scars}",
            "{actor}",
        ]
        return f"It is {self.pick(*parts)} and {self.pick(*parts)}."

    # Steps

    def steps(self, depth=2, most=3):
        return self.within(lambda: self.several(lambda: self.step(depth), 1, most))

    def step(self, depth):
        kinds = [self.give, self.give, self.end, self.change, self.change, self.tell, self.deal, self.signal, self.swap]
        if self.rng.random() < 0.25:
            return self.one_of(self.let, self.roll)
        if depth:
            kinds += [lambda: self.branch(depth), lambda: self.repeat(depth)] * 2
        if self.procedures:
            kinds.append(lambda: {"do": self.pick(*self.procedures), "with": {"amount": self.number(1)}})
        if self.follow_ups:
            kinds += [self.perform, self.switch]
        if self.follow_ups and depth == 2:
            kinds.append(self.volley)
        return self.one_of(*kinds) | self.maybe(0.25, when=self.truth)

    def to(self):
        return self.maybe(0.5, to=lambda: self.pick("actor", "target"))

    def give(self):
        name = self.pick(*CONDITIONS)
        step = {"give": name, **self.to()}
        if name in ("charged", "linked") and self.rng.random() < 0.7:
            step["with"] = {"level": self.number(1)}
        if name == "charged":
            step |= self.maybe(0.3, uses=lambda: self.small(1))
        if name == "marked" and self.rng.random() < 0.4:
            step |= {"until": self.pick("pulse", "giver.pulse", self.game.event), "lasts": self.small(1)}
        return step

    def end(self):
        name = self.pick(*CONDITIONS)
        giver = (
            {"from": self.pick("actor", "target")} if name in ("marked", "linked") and self.rng.random() < 0.3 else {}
        )
        return {"end": name, **self.to(), **giver}

    def change(self):
        who, how = self.pick("actor", "target"), self.pick("set", "add", "subtract")
        return self.pick(
            {"change": f"{who}.{self.pick('luck', 'vigor', 'omen', *self.game.traits)}", how: self.number()},
            {"change": f"{who}.{self.pick('luck', 'vigor')}", how: self.number()},
            {"change": f"{who}.bold", "set": self.truth()},
            {"change": f"{who}.mood", "set": self.pick(self.mood(), *MOODS)},
            {"change": f"{who}.scars", "add": f"[{self.small()}]"},
            {"change": "situation.noise", how: self.number(1)},
            self.pick(
                {"change": f"{who}.weapon.{self.game.weapon_field}", how: self.small()},
                {"change": f"{who}.weapon.shiny", "set": self.truth(0)},
                {"change": f"{who}.{self.pick('weapon', 'omen')}", "set": "none"},
            ),
        )

    def tell(self):
        return {self.pick("say", "ruling", "report"): self.words()}

    def deal(self):
        return {"deal": self.small(-1), "type": self.game.damage_type, **self.to()}

    def signal(self):
        return {"signal": self.pick("pulse", "pulse", self.game.event), "to": self.pick("actor", "target", "everyone")}

    def swap(self):
        return {"swap": ["weapon", self.pick("off_hand", "sidearm", "target.weapon")]}

    def switch(self):
        return self.pick({"switch": "target", "to": "item(everyone, 3)"}, {"switch": "weapon", "to": "other_weapon"})

    def let(self):
        name, formula = self.new_name(), self.number()
        self.numbers.append(name)
        return {"let": {name: formula}}

    def roll(self):
        name, count = self.new_name(), self.without_dice(self.small)
        step = self.pick({"roll": "tally", "dice": count, "with": {"needed": self.small(2, 4)}}, {"roll": "omens"})
        self.numbers += [name, f"{name}.extra"]
        self.truths.append(f"{name}.odd")
        return {**step, "as": name, **self.maybe(0.3, by=lambda: "target")}

    def branch(self, depth):
        step = {"if": self.truth(), "then": self.steps(depth - 1, 2)}
        return step | self.maybe(0.6, **{"else": lambda: self.steps(depth - 1, 2)})

    def repeat(self, depth):
        name, times = self.new_name(), self.pick(self.small(), "[1, 3]", "scars")
        body = self.within(lambda: self.steps(depth - 1, 2), numbers=[*self.numbers, name])
        return {"repeat": times, "as": name, "steps": body, **self.maybe(0.3, until=self.truth)}

    def volley(self):
        body = [{"let": {"success": self.truth(1)}}, *self.steps(0, 2)]
        return {"volley": self.small(1), "steps": body, **self.maybe(0.5, at=lambda: "targets", until=self.truth)}

    def perform(self):
        step = {"perform": self.pick(*self.follow_ups)}
        if self.rng.random() < 0.3:
            step |= {"actor": "target", "target": "actor"}
        return step | self.maybe(
            0.2, required=lambda: True, defense=lambda: self.game.defense, modifiers=lambda: [self.key_modifier()]
        )

    # Records

    def amount(self):
        how = self.pick("add", "add", "subtract", "set", "multiply", "at_least", "at_most")
        if how == "multiply":
            return {"multiply": self.pick("1/2", "3/2", 2), "round": self.pick("up", "down")}
        return {how: self.small(1, 6 if how in ("set", "at_least", "at_most") else 2)}

    def key_modifier(self):
        def make():
            return {"key": self.pick("force", *self.game.keys), **self.amount(), **self.maybe(0.4, when=self.truth)}

        return self.within(make, may_roll=False, numbers=[], truths=[])

    def trait_modifier(self):
        trait = self.pick("luck", "vigor", f"weapon.{self.game.weapon_field}", *self.game.traits)
        amount = self.pick(
            {"add": self.pick(1, "luck", "settings.harshness")},
            {"subtract": 1},
            {"multiply": "1/2", "round": "up"},
            {"at_most": 3},
            {"set": 2},
        )
        return {"trait": trait, **amount, **self.maybe(0.3, when=lambda: self.pick("bold", "luck > 1", "mood != wild"))}

    def requirement(self):
        def make():
            return {
                "check": f"{self.truth()} or {self.truth(1)} or luck > 0",
                **self.maybe(0.5, message=self.words, when=self.truth),
            }

        return self.without_dice(make)

    def condition(self, **fixed):
        def against():
            return self.key_modifier() | {"against": True}

        def modifiers():
            return self.several(lambda: self.one_of(self.key_modifier, self.trait_modifier, against), 1, 2)

        def each():
            # A signal among these steps would often never end.
            kinds = [self.change, self.tell, self.deal, self.end, self.give]
            steps = self.within(lambda: self.several(lambda: self.one_of(*kinds), 1, 2), may_roll=True)
            return {self.pick("pulse", self.game.event): steps}

        def on_end():
            # Here the condition's bare name stands for its details.
            return self.within(lambda: self.steps(1, 2), truths=["ran_out"], may_roll=True, bare="actor.")

        def until():
            return self.pick("pulse", self.game.event)

        record = self.maybe(0.8, modifiers=modifiers) | self.maybe(0.4, each=each, on_end=on_end, until=until)
        if "until" in record:
            record |= self.maybe(0.5, lasts=lambda: 2)
        return record | self.maybe(0.15, requires=self.requirement, quiet=lambda: True) | fixed

    def maneuver(self):
        self.numbers, self.truths = ["push", "force"], ["brace"]
        record = {
            "extends": self.pick(self.game.attack, f"{self.game_id}/action"),
            "choices": [
                "inherited",
                {
                    "push": {
                        "default": 1,
                        "min": 0,
                        "max": self.pick(3, "max(1, luck)"),
                        "mid_play": self.pick(True, False),
                    },
                    "brace": {"default": False, "mid_play": True, "by": self.pick("actor", "target")},
                },
            ],
            "force": self.within(self.number, numbers=[], truths=[], may_roll=self.rng.random() < 0.3),
        }
        if record["extends"] == self.game.attack:
            record |= self.maybe(
                0.4, **{self.game.keys[0]: lambda: self.pick("inherited + 1", "inherited - mod(luck, 2)")}
            )
        record |= self.maybe(0.3, requires=lambda: self.within(self.requirement, numbers=["push"]))
        record |= self.maybe(0.3, modifiers=lambda: ["inherited", self.key_modifier()])
        self.may_roll = True
        if self.rng.random() < 0.4:
            verdict = {"let": {"margin": self.number(), "success": "margin > 0"}}
            record["steps"] = [*self.steps(), *self.pick(["inherited"], [verdict, "effects"])]
        self.numbers.append("margin")
        self.truths += ["success", f"maneuver is {self.game.attack}", "count(targets) > 1"]
        if self.follow_ups:
            self.truths.append(f"allowed({self.follow_ups[-1]})")
        record["effects"] = [step | self.maybe(0.5, always=lambda: True) for step in self.steps(2, 4)]
        return record

    def rulebook(self):
        rules = {"game": self.game_id, **self.declarations()}
        rules["conditions"] = {
            "marked": self.condition(giver=True),
            "linked": self.condition(pair="linking", details={"level": 1}),
            "linking": self.condition(),
            "charged": self.condition(details={"level": 2}, uses=2, modifiers=[self.key_modifier()]),
            "oiled": self.condition(on_weapon=True),
            "steady": self.condition(
                **{"while": self.pick("luck > 0", "not marked", "mood != wild")}, ends_with="charged"
            ),
        }
        steps = self.within(lambda: self.steps(1), numbers=["amount"], may_roll=True)
        rules["procedures"] = {"routine": {"inputs": {"amount": 1}, "steps": steps}}
        self.procedures = ["routine"]
        rules |= self.maybe(
            0.3,
            modifiers=lambda: {"weather": self.key_modifier()},
            after=lambda: {"hit": self.steps(1, 2), "miss": self.steps(0, 1)},
            fight=lambda: {"each_turn": ["inherited", self.change()], "order": "inherited + luck"},
        )
        rules["maneuvers"] = {}
        for name in MANEUVERS:
            rules["maneuvers"][name] = self.within(self.maneuver, may_roll=False)
            self.follow_ups = [self.game.attack, *rules["maneuvers"]]
        guard = self.within(lambda: self.steps(1, 2), follow_ups=[])
        rules["maneuvers"]["guard"] = {"extends": self.game.defense, "effects": guard}
        return rules

    def declarations(self):
        tally = {
            "sides": self.pick(4, 6),
            "inputs": {"needed": 3},
            "tallies": {"hits": "face >= needed", "ones": "1 if face == 1 else 0"},
            "result": self.pick("hits", "hits - ones"),
            "also": {
                "odd": "ones > hits",
                "extra": self.pick("highest", "lowest", "widest", "count(sets)", "item(faces, 2) if dice > 2 else 0"),
            },
            **self.pick(
                {}, {"again": "face == sides"}, {"reroll_once": 1}, {"keep_highest": 2}, {"again": 4, "compound": True}
            ),
        }
        omens = {
            "mix": {
                "fair": {"dice": 2, "faces": ["blank", "sun", "sun + sun", "moon"]},
                "foul": {"faces": ["moon", "blank"]},
            },
            "result": "sun - moon",
            "also": {"odd": "moon > 1", "extra": "moon"},
        }
        return {
            "words": {"temper": MOODS},
            "traits": {
                "luck": 2,
                "vigor": {"default": 1, "min": 0, "max": self.pick(5, "luck")},
                "omen": {"optional": True},
                "bold": False,
                "mood": {"type": "temper", "default": "calm"},
                "scars": {"list_of": "number"},
                "might": {"formula": f"{self.game.traits[0]} + luck - (1 if marked else 0)"},
            },
            "gear": {"weapon": {"shiny": False}},
            "situation": {"noise": 1},
            "settings": {"harshness": {"default": self.pick(0, 2)}},
            "keys": {"force": {"default": 1, "min": -2, "max": 9}},
            "events": {"pulse": "A heartbeat has passed."},
            "tables": {
                "steps_of": {"takes": "number", "gives": "number", "rows": {"0-1": 0, "2, 4": 1, "5+": 3, "else": 2}},
                "narrow": {"takes": "number", "gives": "number", "rows": {"0-3": 1}},
                "grid": {
                    "takes": ["temper", "number"],
                    "gives": ["low", "high"],
                    "rows": {"calm": {"1-2": [0, 1], "else": [1, 2]}, "else": {"3+": [2, 4], "else": [1, 3]}},
                },
            },
            "rolls": {"tally": tally, "omens": omens},
        }
