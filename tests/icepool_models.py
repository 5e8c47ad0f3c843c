"""Some maneuvers written again in icepool, straight from the rules, to check and to time our odds against."""

import icepool
from icepool import d6, d10


def wod_attack(pool, difficulty, damage, soak, defense=0, defense_difficulty=6):
    """Dice of whether it hits, and of the damage that gets through."""

    def successes(dice, difficulty):
        return (dice @ d10.map(lambda face: (face >= difficulty) - (face == 1))).clip(0, None)

    net = successes(pool, difficulty)
    if defense:
        net = net - successes(defense, defense_difficulty)
    six_up = d10.map(lambda face: int(face >= 6))
    rolled = net.map(lambda margin: (damage + margin - 1) @ six_up if margin > 0 else 0)
    return net > 0, (rolled - soak @ six_up).clip(0, None)


def hero_rapid_fire(shots, needs, dice, defense):
    """Dice of the STUN and of the BODY from normal damage, when a miss ends the rest."""
    hit = (3 @ d6).map(lambda total: total == 3 or (total < 18 and total <= needs))
    totals = []
    for die in (d6, d6.map({1: 0, 2: 1, 3: 1, 4: 1, 5: 1, 6: 2})):
        one, total = (dice @ die - defense).clip(0, None), icepool.Die([0])
        for _ in range(shots):
            total = hit.if_else(one + total, 0)
        totals.append(total)
    return totals


def mekton_die(depth=12):
    return d10.map({1: 1 - d10, 10: 10 + d10.explode(depth=depth)})


def sos_swing(dice, tn, parry_dice, parry_tn, damage, toughness):
    """A die of the damage that gets through, with no armor."""
    margin = dice @ (d10 >= tn) - parry_dice @ (d10 >= parry_tn)
    return margin.map(lambda bonus: max(0, damage + bonus - toughness) if bonus > 0 else 0)


def roll_and_keep(rolled, kept):
    """Tens are followed as far as we follow them: until less than one part in ten billion is left."""
    return d10.explode(depth=10).highest(rolled, kept)


def widest_set(dice):
    return d10.pool(dice).largest_count()


def forget():
    """icepool keeps the answers for each pool that it has met, so a second call would only look one up."""
    icepool.Pool.clear_cache()
    for evaluator in (icepool.evaluator.sum_evaluator, icepool.evaluator.largest_count_evaluator):
        vars(evaluator).pop("_cache", None)
