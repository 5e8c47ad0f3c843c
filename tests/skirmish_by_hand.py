"""The fight in benchmarks/skirmishes/wod.yaml, written from the rules and without the package."""

from typing import NamedTuple

DICE_LOST = (0, 0, 1, 1, 2, 2, 5)
HEALTH, MOST_ROUNDS = 7, 100
# The knife and the club are both difficulty 4, and add 1 to Strength.
DIFFICULTY = 4


class Fighter(NamedTuple):
    side: int
    speed: int
    pool: int
    damage: int
    is_lethal: bool
    stamina: int


# Brawl is no higher than Melee here, so one who has no dice left to slash with cannot punch either.
ALLY = Fighter(side=0, speed=3 + 3, pool=3 + 2, damage=3 + 1, is_lethal=True, stamina=2)
FOE = Fighter(side=1, speed=2 + 2, pool=2 + 2, damage=2 + 1, is_lethal=False, stamina=3)
FIGHTERS = (ALLY,) * 3 + (FOE,) * 4


def played(runs, rng):
    """The party's share of the wins, and the mean number of attacks in a fight."""
    random = rng.random

    def successes(dice, difficulty, ones_cancel):
        total = 0
        for _ in range(dice):
            face = int(random() * 10) + 1
            if face >= difficulty:
                total += 1
            elif face == 1 and ones_cancel:
                total -= 1
        return total

    def initiative(who):
        speed = FIGHTERS[who].speed
        return int(random() * 10) + 1 + speed - DICE_LOST[wounds[who]], speed, random()

    wins = attacks = 0
    for _ in range(runs):
        wounds, standing = [0] * len(FIGHTERS), ([0, 1, 2], [3, 4, 5, 6])
        for _ in range(MOST_ROUNDS):
            for who in sorted(standing[0] + standing[1], key=initiative, reverse=True):
                side, _, pool, damage, is_lethal, _ = FIGHTERS[who]
                enemies = standing[1 - side]
                if not enemies or wounds[who] >= HEALTH or pool <= DICE_LOST[wounds[who]]:
                    continue
                attacks += 1
                target = enemies[standing[side].index(who) % len(enemies)]
                hits = successes(pool - DICE_LOST[wounds[who]], DIFFICULTY, True)
                if hits > 0:
                    rolled = successes(damage + hits - 1, 6, False)
                    soaked = 0 if is_lethal else successes(FIGHTERS[target].stamina, 6, False)
                    wounds[target] += max(0, rolled - soaked)
                    if wounds[target] >= HEALTH:
                        enemies.remove(target)
            if not all(standing):
                wins += not standing[1]
                break
    return wins / runs, attacks / runs
