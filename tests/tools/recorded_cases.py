"""The seeded cases of record.py. Each gives lines of text: the calls that it made, and all that came of them."""

import dataclasses
import json
import random
import re
import traceback
from functools import cache
from pathlib import Path

import yaml
from random_rules import random_rules

import maneuvers

TESTS = Path(__file__).parents[1]
EXAMPLES = {path.stem: path for path in sorted((TESTS.parent / "docs/examples").rglob("*.yaml"))}
GAMES = ("hero", "mekton", "sos", "wod")
SIMULATED_RUNS = 300
RANDOM_RULEBOOKS = 21
# How many cases of each kind there are: for a game, for an example, and for generated rules in each game.
COUNTS = {
    "plays": (120, 5, 63),
    "questions": (30, 2, 21),
    "odds": (40, 2, 21),
    "fights": (6, 1, 6),
    "simulations": (4, 0, 1),
}
BRIEF_COUNTS = {"plays": (12, 0, 2), "questions": (3, 0, 2), "odds": (4, 0, 2), "fights": (1, 0, 1)}
GEAR_DICE = {"hero": "pips", "mekton": "damage", "sos": "swing_damage", "wod": "difficulty"}
NAMES = ("cy", "di", "ed")


def case_names(brief=False):
    names = []
    for kind, counts in (BRIEF_COUNTS if brief else COUNTS).items():
        for group, count in zip((GAMES, EXAMPLES, [f"random-{game}" for game in GAMES]), counts, strict=True):
            names += [f"{kind}/{rules}/{number}" for rules in group for number in range(count)]
    return names


def run_case(name):
    kind, rules, number = name.split("/")
    case = Case(name, int(number))
    try:
        case.load(rules)
        getattr(case, kind)()
    except Exception:
        case.write("CRASH " + traceback.format_exc(limit=-3))
    return case.lines


@cache
def built_ins():
    return maneuvers.load()


@cache
def rules_for(name, number):
    """The catalog, its game, the game's description, and the text of any generated rules."""
    catalog, game, text = built_ins(), name.removeprefix("random-"), ""
    if name in EXAMPLES:
        example = EXAMPLES[name].read_text(encoding="utf-8")
        catalog, game = catalog.with_text(example, name=f"{name}.yaml"), yaml.safe_load(example)["game"]
    elif name != game:
        text = random_rules(random.Random(f"{name}/{number}"), game)
        catalog = catalog.with_text(text, name="random.yaml")
    return catalog, game, catalog.describe(game), text


def as_json(value):
    return json.dumps(value, default=str, ensure_ascii=False)


def without_progress(scene):
    """How a fight stores its steps is not the engine's business."""
    return {key: value for key, value in scene.items() if key != "progress"}


class Case:
    def __init__(self, name, number):
        self.rng, self.number, self.lines = random.Random(name), number, []

    def write(self, text):
        # The built-in files are in another folder in each checkout, and their lines move.
        text = re.sub(r"\S*\b((?:hero|mekton|sos|wod)/[\w-]+\.yaml)(:\d+)*", r"\1", str(text))
        self.lines += text.splitlines()

    def call(self, function, *arguments, **keywords):
        """Gives the result, or None once the error is written down."""
        shown = [as_json(each) for each in arguments if not isinstance(each, maneuvers.Scene)]
        shown += [f"{key}={as_json(value)}" for key, value in keywords.items()]
        self.write(f"> {getattr(function.__self__, 'id', '')}.{function.__name__}({', '.join(shown)})")
        if "rng" in keywords:
            keywords["rng"] = random.Random(keywords["rng"])
        try:
            return function(*arguments, **keywords)
        except maneuvers.ManeuverError as error:
            self.write(f"{type(error).__name__}: {error}")
            return None

    def ask(self, function, *arguments, **keywords):
        answer = self.call(function, *arguments, **keywords)
        self.write(repr(answer))
        return answer

    def chance(self, share):
        return self.rng.random() < share

    def seed(self):
        return self.rng.randrange(10**6)

    # Making the inputs

    def load(self, rules):
        # Loading costs more than playing, so cases share the generated rulebooks.
        number = self.number % RANDOM_RULEBOOKS if rules.startswith("random-") else 0
        self.catalog, self.game, self.about, text = rules_for(rules, number)
        self.write(text)
        self.ids = sorted(id for id in self.catalog if self.catalog[id].game == self.game)
        self.own_ids = [id for id in self.ids if id not in built_ins()] or self.ids

    def names(self, section, type=None):
        """The names in a part of the game's description, leaving out traits that are worked out."""
        entries = [each for each in self.about[section] if "worked out" not in each["about"]]
        return [each["name"] for each in entries if type in (None, each.get("type"))]

    def some_weapon(self):
        weapons = [each["name"] for each in self.about["armory"] if each["kind"] == "weapon"]
        weapon = {"like": self.rng.choice(weapons)}
        if self.chance(0.15):
            weapon[GEAR_DICE[self.game]] = self.rng.choice(["1d4+2", "1d3"])
        return weapon

    def vary(self, sheet):
        for name in self.names("traits", "a number"):
            if isinstance(sheet.get(name), int) and name != "max_cp" and self.chance(0.3):
                sheet[name] = max(0, sheet[name] + self.rng.randint(-2, 2))
            elif name not in sheet and self.chance(0.03):
                sheet[name] = self.rng.randint(0, 3)
        for name in self.names("traits", "yes or no"):
            if self.chance(0.04):
                sheet[name] = self.chance(0.5)
        if self.game in GEAR_DICE:
            sheet |= {hand: self.some_weapon() for hand in ("weapon", "off_hand", "sidearm") if self.chance(0.2)}
            if "weapon" in sheet and self.chance(0.1):
                sheet["off_hand"] = sheet.pop("weapon")
        if self.game == "sos" and self.chance(0.4):
            sheet["superiors"] = self.rng.sample(self.ids, 10)
        if "scars" in self.names("traits"):
            sheet |= {
                "scars": self.rng.sample(range(5), self.rng.randint(0, 2)),
                "mood": self.rng.choice(["calm", "tense", "wild"]),
            }
        if self.chance(0.03):
            sheet.pop(self.rng.choice([each["name"] for each in self.about["traits"] if each["required"]]), None)

    def scene_for(self, id, extras):
        """A sample that suits the maneuver, with more fighters, other numbers, other weapons and some conditions."""
        sample = self.call(self.catalog[id].sample_scene) or self.catalog.scene(self.names("scenes")[0], game=self.game)
        data = sample.to_dict()
        sheets = data["combatants"]
        for name in NAMES[:extras]:
            sheets[name] = json.loads(as_json(sheets[self.rng.choice(sorted(sheets))])) | {"conditions": []}
        for sheet in sheets.values():
            self.vary(sheet)
        if extras and "sides" not in data:
            data["sides"] = {"left": list(sheets)[::2], "right": list(sheets)[1::2]}
        for name in self.names("situation", "yes or no"):
            data.setdefault("situation", {})[name] = self.chance(0.6)
        scene = self.call(self.catalog.scene, data) or sample
        own = [each["name"] for each in self.about["conditions"] if each["homebrew"]]
        for _ in range(self.rng.choice([0, 0, 0, 1, 2]) + len(own) // 2):
            who, giver = self.rng.sample(scene.combatants, 2)
            condition = self.rng.choice(own * 5 + self.names("conditions"))
            scene = self.call(scene.with_condition, who, condition, giver=giver) or scene
        self.write(f"scene {as_json(scene.to_dict())}")
        return scene

    def choices(self, id, prefix=""):
        chosen = {}
        for name, choice in self.catalog[id].choices.items():
            values = choice.options or {"number": (0, 1, 1, 2, 2, 3, 5), "truth": (True, False)}.get(choice.type)
            if choice.type == "maneuver" and not values:
                values = self.ids
            if values and self.chance(0.9 if choice.default is None else 0.25):
                chosen[prefix + name] = self.rng.choice(values)
        return chosen

    def arguments(self, id, scene, swap_roles=False):
        arguments = {}
        actor = self.rng.choice(scene.combatants) if swap_roles else scene.actor
        others = [name for name in scene.combatants if name != actor]
        if swap_roles:
            arguments = {"actor": actor, "target": self.rng.choice(others)}
        if len(others) > 1 and self.chance(0.6 if re.search("rapid|sweep|suppress|random|auto", id) else 0.05):
            arguments["target"] = self.rng.sample(others, 2)
        choose = self.choices(id)
        defenses = self.ask(self.catalog[id].defenses, scene, **arguments)
        if self.chance(0.04):
            defenses = [each for each in self.ids if self.catalog[each].is_defense]
        elif self.chance(0.15):
            game = self.catalog.library.game(self.game)
            defenses = game.interrupting(game.rules[id]) or defenses
        if defenses and self.chance(0.6):
            defense = self.rng.choice(defenses)
            several = isinstance(arguments.get("target"), list)
            arguments["defense"] = {arguments["target"][-1]: defense} if several and self.chance(0.5) else defense
            choose |= self.choices(defense, "defense.")
        if choose:
            arguments["choose"] = choose
        keys = [key for key in self.names("keys", "a number") if key in self.catalog[id].keys]
        if keys and self.chance(0.2):
            arguments["adjust"] = {
                self.rng.choice(["", "", "set."]) + self.rng.choice(keys): self.rng.choice([-1, 1, 2])
            }
        if self.chance(0.06):
            arguments["using"] = [self.rng.choice(self.names("conditions"))]
        return arguments

    def first_id(self):
        return self.own_ids[self.number % len(self.own_ids)]

    def next_play(self, scene):
        """Mostly a play that is allowed, so that a chain gets somewhere."""
        for _ in range(4):
            id = self.rng.choice(self.own_ids if self.chance(0.7) else self.ids)
            arguments = self.arguments(id, scene, swap_roles=True)
            if self.ask(self.catalog[id].refusals, scene, **arguments) == []:
                break
        return id, arguments

    # Writing down the results

    def write_events(self, events):
        for event in events:
            names = [field.name for field in dataclasses.fields(event) if not field.name.startswith(("_", "lines"))]
            self.write(f"{event.kind} {as_json({name: getattr(event, name) for name in names})}")

    def write_outcome(self, outcome):
        self.write(outcome)
        data = outcome.to_dict()
        scene = without_progress(data.pop("scene"))
        self.write(as_json(data | {"notices": outcome.notices}))
        self.write_events(each for each in outcome.events if each.kind != "roll")
        self.write(f"scene {as_json(scene)}")

    def write_fight(self, fight):
        self.write("\n".join(str(line) for event in fight.events for line in event.lines))
        self.write(
            as_json([fight.heading, fight.round, fight.order, fight.up, fight.down, fight.winner, fight.steps[-1:]])
        )
        self.write(as_json([[row.name, row.columns, row.conditions] for row in fight.board]))
        self.write(f"scene {as_json(without_progress(fight.scene.to_dict()))}")

    def answer_all(self, step):
        """Answers each request with typed faces or a value. Gives the outcome, or the next fight."""
        for _ in range(60):
            if not isinstance(step, maneuvers.Request):
                return step
            self.write(
                as_json(
                    [
                        step.kind,
                        step.by,
                        step.name,
                        step.prompt,
                        step.count,
                        step.sides,
                        step.faces,
                        step.options,
                        step.default,
                        len(step.events),
                    ]
                )
            )
            if step.kind == "dice":
                value = [self.rng.choice(step.faces or range(1, step.sides + 1)) for _ in range(step.count)]
            else:
                value = (
                    self.rng.choice(step.options) if step.options and self.chance(0.9) else self.rng.choice([None, 9])
                )
            step = self.call(step.answer, value) or self.call(step.answer)
        return None

    # The kinds of case

    def plays(self):
        """A chain of plays, each on the scene that the last one left, with seeded dice and then with typed ones."""
        id = self.first_id()
        scene = self.scene_for(id, self.rng.choice([0, 1, 2]))
        arguments = self.arguments(id, scene)
        for _ in range(5):
            maneuver = self.catalog[id]
            outcome = self.call(maneuver.resolve, scene, rng=self.seed(), **arguments)
            if maneuver.choices and self.chance(0.4):
                self.ask(maneuver.options, scene, self.rng.choice(sorted(maneuver.choices)), **arguments)
            if outcome:
                self.write_outcome(outcome)
                if outcome.rolls and self.chance(0.5):
                    typed = self.call(
                        maneuver.resolve, scene, rng=self.seed(), dice=self.other_faces(outcome), **arguments
                    )
                    if typed:
                        self.write_outcome(outcome := typed)
                scene = outcome.scene
            id, arguments = self.next_play(scene)
        trait = self.rng.choice([each["name"] for each in self.about["traits"] if each["type"] == "a number"])
        self.ask(scene.evaluate, f"{trait} + target.{trait} / 2")

    def other_faces(self, outcome):
        """The outcome's faces with one of them changed. Later rolls may then have the wrong number of faces."""
        dice = {}
        for roll in outcome.rolls[: self.rng.randint(1, 6)]:
            dice.setdefault(roll.name, []).append(list(roll.dice))
        faces = self.rng.choice(list(dice.values()))[0]
        if faces and isinstance(faces[0], int):
            faces[0] = self.rng.randint(1, max(4, faces[0] + 1))
        return dice

    def questions(self):
        id = self.first_id()
        if self.game == "sos" and id in built_ins() and self.chance(0.5):
            id = self.rng.choice(
                [each for each in self.ids if any(choice.mid_play for choice in self.catalog[each].choices.values())]
            )
        scene = self.scene_for(id, self.rng.choice([0, 1]))
        arguments = self.arguments(id, scene)
        for _ in range(3):
            outcome = self.answer_all(self.call(self.catalog[id].begin, scene, rng=self.seed(), **arguments))
            if outcome:
                self.write_outcome(outcome)
                scene = outcome.scene
            id, arguments = self.next_play(scene)

    def odds(self):
        id = self.first_id()
        scene = self.scene_for(id, self.rng.choice([0, 0, 1]))
        for _ in range(3):
            arguments = self.arguments(id, scene)
            if self.chance(0.5):
                trait = self.rng.choice(self.names("traits", "a number"))
                arguments["of"] = self.rng.sample(
                    [*self.names("results"), f"target.{trait}", "margin > 1 and success"], 2
                )
            odds = self.call(self.catalog[id].odds, scene, **arguments)
            if odds:
                self.write(odds)
                for key, value in odds.to_dict().items():
                    self.write(f"{key} {json.dumps(value, sort_keys=True)}")
                return

    def fights(self):
        scene = self.scene_for(self.first_id(), self.rng.randint(0, 3))
        fight = self.call(self.catalog.fight, scene, rng=self.seed())
        for _ in range(30):
            if not fight or fight.is_over:
                break
            self.write_fight(fight)
            fight = self.fight_step(fight) or self.call(fight.end_turn)
        if fight:
            self.write_fight(fight)
            self.write(as_json([[str(line) for line in lines] for lines in fight.log][-2:]))

    def fight_step(self, fight):
        if self.chance(0.05):
            return self.call(fight.undo)
        if self.chance(0.04):
            self.write("Saved and opened again.")
            return self.call(self.catalog.fight, self.catalog.scene_from_text(fight.scene.to_text()), rng=self.seed())
        arguments = {"actor": self.rng.choice(fight.order)} if self.chance(0.1) else {}
        allowed = self.ask(fight.maneuvers, **arguments)
        if not allowed or self.chance(0.1):
            return None
        attacks = [id for id in allowed if id in self.own_ids and "attack" in self.catalog[id].tags]
        id = self.rng.choice(attacks if attacks and self.chance(0.6) else allowed if self.chance(0.9) else self.ids)
        if targets := self.ask(fight.targets, id, **arguments):
            arguments["target"] = self.rng.choice(targets)
        if (defenses := self.ask(fight.defenses, id, **arguments)) and self.chance(0.5):
            arguments["defense"] = self.rng.choice(defenses)
        if choose := self.choices(id):
            self.ask(fight.options, id, next(iter(choose)), overrule=True, **arguments)
            if self.ask(fight.refusals, id, choose=choose, **arguments) == []:
                arguments["choose"] = choose
        if self.chance(0.2):
            return self.answer_all(self.call(fight.begin, id, **arguments))
        return self.call(fight.play, id, overrule=self.chance(0.1), **arguments)

    def simulations(self):
        """The skirmish with its tactics, and then smaller fights: with other defenses, and with no tactics."""
        data = yaml.safe_load((TESTS / f"benchmarks/skirmishes/{self.game}.yaml").read_text(encoding="utf-8"))
        has_house_rules = self.own_ids != self.ids
        if self.number or has_house_rules:
            data["sides"] = {side: names[: 2 if self.number == 2 else 1] for side, names in data["sides"].items()}
            data["combatants"] = {name: data["combatants"][name] for names in data["sides"].values() for name in names}
        for tactics in data["tactics"].values():
            if has_house_rules:
                tactics["attack"] = [
                    {"maneuver": self.rng.choice(self.own_ids[:2]), "when": "luck > 1"},
                    *tactics["attack"],
                ]
            if self.number == 1:
                tactics["defend"] = [id for id in self.ids if self.catalog[id].is_defense][:2]
        if self.number > 1:
            del data["tactics"]
        self.write(f"scene {as_json(data)}")
        result = self.call(
            self.catalog.simulate, self.catalog.scene(data), runs=SIMULATED_RUNS, rounds=12, jobs=1, rng=self.seed()
        )
        if result:
            self.write(as_json(result.to_dict()))
