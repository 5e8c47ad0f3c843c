game: wod
maneuvers:
  headbutt:
    pool: Dexterity + Brawl
    difficulty: 8
    damage: Strength + 2
    effects:
      - {give: prone, when: margin >= 2}
