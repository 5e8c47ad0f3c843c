game: wod
maneuvers:
  roll-and-keep:
    steps:
      - let: {total: (Dexterity + Brawl)d10!!kh(Dexterity)}
      - let: {success: total >= 20}
