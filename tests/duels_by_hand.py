"""A wod duel of plain punches, written from the rules and without the package: played, and worked out exactly."""

from collections import Counter
from functools import cache
from itertools import product

ANN = {"strength": 3, "dexterity": 3, "stamina": 2, "wits": 3, "brawl": 2}
BO = {"strength": 3, "dexterity": 3, "stamina": 3, "wits": 2, "brawl": 1}
SCENE = {
    "game": "wod",
    "combatants": {"ann": ANN, "bo": BO},
    "tactics": {who: {"attack": ["wod/punch"], "defend": "none"} for who in ("ann", "bo")},
}
FIGHTERS = (ANN, BO)
DICE_LOST = (0, 0, 1, 1, 2, 2, 5)
HEALTH, MOST_ROUNDS = 7, 100


def played(runs, rng):
    """Ann's share of the wins."""
    random = rng.random

    def successes(dice, ones_cancel):
        total = 0
        for _ in range(dice):
            face = int(random() * 10) + 1
            if face >= 6:
                total += 1
            elif face == 1 and ones_cancel:
                total -= 1
        return total

    speed = [each["dexterity"] + each["wits"] for each in FIGHTERS]
    pool = [each["dexterity"] + each["brawl"] for each in FIGHTERS]
    wins = 0
    for _ in range(runs):
        wounds = [0, 0]
        for _ in range(MOST_ROUNDS):
            ann, bo = (int(random() * 10) + 1 + speed[who] - DICE_LOST[wounds[who]] for who in (0, 1))
            for who in (0, 1) if (ann, speed[0]) >= (bo, speed[1]) else (1, 0):
                hits = successes(pool[who] - DICE_LOST[wounds[who]], True)
                if hits > 0:
                    damage = successes(FIGHTERS[who]["strength"] + hits - 1, False)
                    wounds[1 - who] += max(0, damage - successes(FIGHTERS[1 - who]["stamina"], False))
                    if wounds[1 - who] >= HEALTH:
                        break
            if max(wounds) >= HEALTH:
                wins += wounds[1] >= HEALTH
                break
    return wins / runs


@cache
def chances_of_successes(dice, ones_cancel):
    chances = {0: 1.0}
    for _ in range(dice):
        after = Counter()
        for (total, chance), (score, faces) in product(chances.items(), ((1, 5), (0, 4), (-ones_cancel, 1))):
            after[total + score] += chance * faces / 10
        chances = after
    return chances


@cache
def chances_of_damage(who, own_wounds):
    attacker, target = FIGHTERS[who], FIGHTERS[1 - who]
    found = Counter()
    for hits, chance in chances_of_successes(
        attacker["dexterity"] + attacker["brawl"] - DICE_LOST[own_wounds], 1
    ).items():
        if hits <= 0:
            found[0] += chance
            continue
        damage, soak = (
            chances_of_successes(attacker["strength"] + hits - 1, 0),
            chances_of_successes(target["stamina"], 0),
        )
        for (rolled, of_damage), (soaked, of_soak) in product(damage.items(), soak.items()):
            found[max(0, rolled - soaked)] += chance * of_damage * of_soak
    return found


def chance_that_ann_is_first(wounds):
    speed = [each["dexterity"] + each["wits"] for each in FIGHTERS]
    ann, bo = ([(face + speed[who] - DICE_LOST[wounds[who]], speed[who]) for face in range(1, 11)] for who in (0, 1))
    return sum(hers >= his for hers, his in product(ann, bo)) / 100


def exactly():
    """The chances that ann wins, that bo does and that neither does, and the mean number of rounds."""
    going, wins, rounds = {(0, 0): 1.0}, [0.0, 0.0], 0.0
    for _ in range(MOST_ROUNDS):
        rounds += sum(going.values())
        after = Counter()
        for start, chance in going.items():
            first = chance_that_ann_is_first(start)
            for order, of_order in (((0, 1), first), ((1, 0), 1 - first)):
                now = {start: chance * of_order}
                for who in order:
                    before, now = now, Counter()
                    for wounds, so_far in before.items():
                        for amount, of_amount in chances_of_damage(who, wounds[who]).items():
                            hurt = wounds[1 - who] + amount
                            if hurt >= HEALTH:
                                wins[who] += so_far * of_amount
                            else:
                                now[(wounds[0], hurt) if who == 0 else (hurt, wounds[1])] += so_far * of_amount
                after.update(now)
        going = after
    return *wins, sum(going.values()), rounds
