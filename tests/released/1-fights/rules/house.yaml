game: wod
traits: {rage: 0}
maneuvers:
  big-kick: {replaces: wod/kick, damage: Strength + rage}
