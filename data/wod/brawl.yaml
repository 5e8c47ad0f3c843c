# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
game: wod
rulebook: wod

maneuvers:
  punch:
    summary: A plain blow with the fist.
    tags: [attack, unarmed]
    pool: Dexterity + max(Brawl, Hard Martial Arts)
    difficulty: 6
    damage: Strength
    hands_needed: 1
    works_in_hold: true

  kick:
    summary: A blow with the foot.
    tags: [attack, unarmed]
    pool: Dexterity + max(Brawl, Hard Martial Arts)
    difficulty: 7
    damage: Strength + 1

  smashing-blow:
    summary: One fist, brought down from above.
    tags: [attack, unarmed]
    pool: Dexterity + max(Brawl, Hard Martial Arts)
    difficulty: 6
    damage: Strength
    hands_needed: 1
    works_in_hold: true

  body-slam:
    summary: Lift the target and dash them down.
    tags: [attack, unarmed]
    pool: Dexterity + max(Brawl, Hard Martial Arts)
    difficulty: 6
    damage: Strength
    effects:
      - give: prone
      - {signal: moved_away, to: target, text: The target loses any hold or grab that they have.}
