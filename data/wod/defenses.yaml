# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
game: wod
rulebook: wod

maneuvers:
  dodge:
    summary: Get out of the way.
    extends: defense
    move: dodge
    pool: Dexterity + Dodge
    difficulty: 6
    modifiers:
      - {key: difficulty, add: 2, when: attack.style == firearm, because: gunfire, text: Difficulty +2 against firearms.}
      - key: difficulty
        subtract: 2
        when: cover == some
        because: some cover
        text: Difficulty -2 if you already have some cover.
      - key: difficulty
        subtract: 4
        when: cover == half
        because: half cover
        text: Difficulty -4 instead, if it covers half of you or more.

  block:
    summary: Stop a blow with an arm or a leg.
    extends: defense
    move: block
    pool: Dexterity + max(Brawl, Soft Martial Arts)
    difficulty: 6
    requires:
      - {check: attack.style == brawl, message: Block stops only Brawl attacks.}

  parry:
    summary: Turn a blow aside with a weapon.
    extends: defense
    move: parry
    choices:
      hand: {prefer: not has(desperate.hand) or hand == desperate.hand}
    pool: Dexterity + Melee
    difficulty: weapon.difficulty
    armed: true
    hands_needed: 2 if weapon.two_handed else 1
    sample: knife-fight
    requires:
      - {check: weapon.kind == melee, message: Parry needs a melee weapon.}
      - check: attack.style in [brawl, melee]
        message: Parry stops only Melee and Brawl attacks.
