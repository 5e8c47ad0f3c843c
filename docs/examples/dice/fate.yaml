game: wod
maneuvers:
  overcome:
    steps:
      - let: {margin: 4dF + Brawl - 2, success: margin >= 0}
