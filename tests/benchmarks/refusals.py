"""Times how long a refusal takes, and its peak memory, for files made to be slow in each loop that we have.

Run it with no arguments, or with words from the names of some cases. It needs Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

START = "game: wod\nmaneuvers:\n"
ACTION = f"{START}  m:\n    extends: action\n"


def many(count, line):
    return "".join(line.replace("@", str(number)) for number in range(count))


def crowd(count, sheet="strength: 2, dexterity: 2, stamina: 2"):
    return "scenes:\n  crowd:\n    combatants:\n" + many(count, f"      f@: {{{sheet}}}\n")


def looping(steps, until="1d6 == 6"):
    return f"{ACTION}    steps: {{repeat: 100000, until: {until}, steps: [{steps}]}}\n"


def dealing(dice):
    return f"{ACTION}    steps: {{deal: {dice}, type: lethal}}"


def rolling(roll):
    return f"{ACTION}    steps: [{{roll: r, as: n}}, {{deal: n, type: lethal}}]\nrolls: {{r: {roll}}}"


LONG_SUM = " + ".join(["Wits"] * 500)
CONDITIONS = "conditions:\n" + many(900, "  c@: {until: defended, modifiers: {trait: armor, add: 1}}\n")
ALL_HELD = f"conditions: [{many(900, 'c@, ')}]"
HURT = "{deal: 1, type: lethal}"

# For each case: the rulebook, and the command's words.
CASES = {
    "odds: an endless repeat": (looping(HURT), "odds m"),
    "odds: no damage": (looping("{say: On.}"), "odds m"),
    "odds: a trait that grows": (looping("{change: target.armor, add: 1d6}"), "odds m"),
    "odds: a list that grows": (
        looping("{change: target.marks, add: '[1d2]'}") + "traits: {marks: {list_of: number}}",
        "odds m",
    ),
    "odds: long weights": (looping(HURT, "1d1000 == 1"), "odds m"),
    "odds: a crowd": (looping("{change: target.armor, add: 1d6}") + crowd(1000), "odds m"),
    "odds: damage to a crowd": (
        looping("{repeat: everyone, as: each, steps: {deal: 1, type: lethal, to: each}}") + crowd(1000),
        "odds m",
    ),
    "odds: many conditions": (looping("{change: target.wounds, add: 1d6}") + CONDITIONS + crowd(2, ALL_HELD), "odds m"),
    "odds: a crowd with many conditions": (looping(HURT) + CONDITIONS + crowd(60, ALL_HELD), "odds m"),
    "odds: huge dice": (f"{ACTION}    steps: {{deal: 1000d1000, type: lethal}}", "odds m"),
    "odds: exploding dice": (
        f"{ACTION}    steps: [{{roll: r, dice: 900, as: n}}, {{deal: n, type: lethal}}]\n"
        "rolls: {r: {sides: 1000, again: face > 500}}",
        "odds m",
    ),
    "odds: dice that are kept": (dealing("300d100kh150"), "odds m"),
    "odds: dice that explode and are kept": (dealing("200d100!kh100"), "odds m"),
    "odds: dice that compound and are kept": (dealing("900d1000!!kh3"), "odds m"),
    "odds: dice that are all but dropped": (dealing("1000d1000dl499dh499"), "odds m"),
    "odds: dice with all their faces": (rolling("{dice: 40d20, result: 'sum(x * x for x in faces)'}"), "odds m"),
    "odds: dice in sets": (rolling("{dice: 900d1000, result: sum(set_faces)}"), "odds m"),
    "odds: dice of many kinds": (rolling(f"{{mix: {{{many(20, 'k@: 40d20!, ')}}}, keep_highest: 9}}"), "odds m"),
    "odds: dice that read the one before": (
        rolling("{dice: 9d200, again: face > previous, tallies: {t: face - previous}, keep_highest: 3}"),
        "odds m",
    ),
    "odds: dice in a long sum": (
        f"{ACTION}    steps: [{many(1500, '{let: {v@: 1d100}}, ')}"
        + many(5, f"{{deal: {many(300, 'v@ + ')}1, type: lethal}}, ")
        + "]",
        "odds m",
    ),
    "odds: dice in a long chain": (
        f"{ACTION}    steps: {{repeat: 9, steps: [{{let: {{a: 1d100, b: 1d100}}}}, "
        + many(2000, "{let: {a: 'max(a, b + @) - min(a, b)'}}, ")
        + "{let: {margin: margin + a}}, {deal: margin, type: lethal}]}",
        "odds m",
    ),
    "odds: many tallies": (
        f"{ACTION}    steps: [{{roll: r, dice: 50, as: n}}, {{deal: n, type: lethal}}]\n"
        f"rolls: {{r: {{sides: 400, result: {many(400, 't@ + ')}0, "
        f"tallies: {{{many(400, 't@: 1 if face == @ else 0, ')}}}}}}}",
        "odds m",
    ),
    "odds: many names": (
        f"{ACTION}    steps:\n" + many(2400, "    - let: {n@: 1d6}\n") + many(2400, "    - {deal: n@, type: lethal}\n"),
        "odds m",
    ),
    "odds: many names in a loop": (
        looping(many(2000, "{let: {n@: 1d6}}, ") + many(2000, "{deal: n@, type: lethal}, ")),
        "odds m",
    ),
    "odds: deep follow-ups": (f"{ACTION}    steps: [{HURT}, {{perform: m, when: 1d100 > 1}}]", "odds m"),
    "odds: a roll with many inputs": (
        looping("{let: {n: 1d1000}}, {roll: r, dice: 1, with: {size: n}, as: k}, {deal: k, type: lethal}")
        + "rolls: {r: {sides: 1000, inputs: {size: 1}, tallies: {t: face + size}}}",
        "odds m",
    ),
    "odds: a range of values": (START + "  m: {}", "odds m --vary actor.dexterity=800..999"),
    "play: empty loops": (
        f"{ACTION}    steps: {{repeat: 999999999, steps: {{repeat: 999999999, steps: []}}}}",
        "roll m",
    ),
    "play: long formulas": (looping(f"{{let: {{n: {LONG_SUM}}}}}", "false") + crowd(2, "wits: 1"), "roll m"),
    "play: long steps": (f"{ACTION}    steps:\n" + many(4000, f"    - let: {{n: {'1d6 + ' * 50}@}}\n"), "roll m"),
    "play: long steps in a loop": (
        looping(many(1500, f"{{let: {{n: {'pool + weapon.damage + ' * 25}@}}}}, "), "false").replace(
            "extends: action", "extends: wod/slash"
        ),
        "roll m --scene knife-fight",
    ),
    "play: conditions in a simulation": (
        looping(many(40, "{give: c@, to: actor}, {end: c@, to: actor}, "), "false")
        + CONDITIONS
        + crowd(2, ALL_HELD + ", dexterity: 1, wits: 1")
        + "    tactics: {f0: {attack: [m]}, f1: {attack: [m]}}\n",
        "simulate --scene crowd",
    ),
    "play: events in a crowd": (
        looping("{signal: new_round, to: everyone}", "false") + CONDITIONS + crowd(60, ALL_HELD),
        "roll m",
    ),
    "play: changes in a crowd": (
        looping("{change: target.armor, add: 1}, {say: On.}", "false") + crowd(1000),
        "roll m",
    ),
    "play: new dice each time": (
        f"{ACTION}    steps: {{repeat: 99999, as: n, steps: {{roll: r, dice: 1, with: {{size: n}}, as: k}}}}\n"
        "rolls: {r: {sides: 1000, inputs: {size: 1}, again: face == size}}",
        "roll m",
    ),
    "play: many maneuvers": (
        f"{ACTION}    steps: {{repeat: 999, steps: [{many(400, '{perform: k@}, ')}]}}\n"
        + many(400, "  k@: {requires: prone}\n"),
        "roll m",
    ),
    "play: many targets": (
        f"{START}  m:\n    steps: {{repeat: 9999, steps: {{repeat: everyone, as: each, "
        "steps: [{switch: target, to: each}, defend]}}\n" + crowd(1000, "dexterity: 1, ready_defense: wod/dodge"),
        "roll m --scene crowd",
    ),
    "play: dice with many symbols": (
        looping("{roll: r, dice: 1, with: {n: 1d1000}, as: x}", "false")
        + f"rolls: {{r: {{inputs: {{n: 0}}, faces: [{many(50, 's@, ') * 20}]}}}}",
        "roll m",
    ),
    "play: dice that are sorted": (looping("{let: {x: 900d1000r<50kh3}}", "false"), "roll m"),
    "play: traits that cap each other": (
        looping("{change: actor.t0, subtract: 1}", "false")
        + "traits:\n  t0: 9\n"
        + "".join(f"  t{n + 1}: {{default: 9, max: t{n}}}\n" for n in range(1500)),
        "roll m",
    ),
    "play: conditions with uses": (
        f"{ACTION}    steps: [{many(4000, '{let: {v@: Armor}}, ')}]\n"
        + CONDITIONS.replace("until: defended", "uses: 2")
        + crowd(2, ALL_HELD),
        "roll m",
    ),
    "play: a long story": (looping(f"{{say: {'x' * 50_000}}}", "false").replace("100000", "9000"), "roll m"),
    "load: too many values": ("game: wod\nnotes: [" + "x," * 900_000 + "]", "validate"),
    "load: too many maneuvers": (START + many(50_001, "  m@: {pool: Wits + @, difficulty: 5}\n"), "validate"),
    "load: too many formulas": (START + many(45_000, f"  m@: {{pool: {'Wits + ' * 8}@}}\n"), "validate"),
    "load: long effects": (
        START + many(9_000, f"  m@: {{effects: [{'{deal: @ + ' + 'Wits + ' * 30 + '1, type: lethal}, '}]}}\n"),
        "validate",
    ),
    "load: unknown parents": (START + many(45_000, "  m@: {extends: n@}\n"), "validate"),
    "load: unknown keys": (START + many(45_000, "  m@: {some key @: 1}\n"), "validate"),
    "load: unknown traits": (
        START + many(3_000, "  m@: {pool: nothing@}\n") + "traits:\n" + many(1999, "  trait@: 0\n"),
        "validate",
    ),
    "load: many examples": (
        "game: wod\n" + crowd(1000) + "examples:\n" + many(19_000, "- {scene: crowd, play: {maneuver: kick}}\n"),
        "validate",
    ),
    "load: every roll": (
        f"game: wod\nevery_roll: {{tallies: {{{many(300, 't@: face + @, ')}}}}}\nrolls:\n" + many(1990, "  r@: 2d6\n"),
        "validate",
    ),
    "load: rolls with many symbols": (
        f"game: wod\nrolls:\n  r: {{faces: [{many(50, 's@, ') * 20}]}}\n" + many(1990, "  r@: {like: r}\n"),
        "validate",
    ),
    "load: dice notation": (START + many(2_000, f"  m@: {{pool: '@{'(d1 ' * 900}'}}\n"), "validate"),
    "load: dice in gear": ("game: wod\nweapons:\n" + many(60_000, "  w@: {damage: 1d6+@}\n"), "validate"),
    "load: procedures that inherit": (
        f"game: wod\nprocedures: {{seize: {{steps: [{many(100_000, 'inherited, ')}]}}}}",
        "validate",
    ),
    "load: many emoji": ('{"game": "wod", "notes": [' + '"\\ud83d\\udc3a",' * 500_000 + "[" * 99, "validate"),
}


def measured(rulebook, words):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "house.yaml").write_text(rulebook)
        given = ["house.yaml"] if words == "validate" else ["--rules", "house.yaml"]
        with Path(folder, "said").open("w+") as said:
            start = time.perf_counter()
            command = [sys.executable, "-m", "maneuvers", *words.split(), *given]
            process = subprocess.Popen(["timeout", "30", *command], cwd=folder, stdout=said, stderr=said)
            _, _, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            said.seek(0)
            text = said.read()
    limit = text.rpartition("past the ")[2].partition(" limit")[0] if "past the " in text else f"none: {text[-99:]!r}"
    return seconds, usage.ru_maxrss / 1024, limit


if __name__ == "__main__":
    for name, case in CASES.items():
        if all(word in name for word in sys.argv[1:]):
            print("{:36} {:5.1f} s {:5.0f} MiB  {}".format(name, *measured(*case)), flush=True)
