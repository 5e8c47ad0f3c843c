# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
game: wod
rulebook: wod

maneuvers:
  ready:
    name: Ready
    summary: Drawing a weapon.
    template: true
    extends: action
    tags: [action]
    choices:
      hand: {prefer: not weapon.ready}
    effects:
      - {say: "This takes the whole turn, so there is no roll.", when: not has(pool)}
      - {change: actor.weapon.ready, set: true, text: The weapon is ready.}
      - ruling: The weapon is hard to reach. You may raise the difficulty, or have it take more than one turn.
        when: not weapon.accessible
        text: If the weapon is hard to reach, the game master may raise the difficulty, or have it take several turns.
        always: true

  ready-melee-weapon:
    summary: Draw a weapon that is close to hand, as in a sheath on your belt.
    extends: ready
    pool:
      value: Wits + Melee if actions > 1 or multiple_actions else none
      text: Wits + Melee, as one of several actions. With a full turn there is no roll
    difficulty:
      value: none if not has(pool) else 8 if weapon.kind == garrote else weapon.difficulty
      text: the same as for attacking with that weapon
    sample: standoff
    requires:
      - check: weapon.kind in [melee, garrote]
        message: It needs a melee weapon to draw.

  ready-firearm:
    summary: Draw a gun or a missile weapon that is close to hand, as in a holster, and make it ready.
    extends: ready
    pool:
      value: Wits + Firearms if actions > 1 or multiple_actions else none
      text: Wits + Firearms, as one of several actions. With a full turn there is no roll
    difficulty: 6
    sample: holstered
    requires:
      - check: weapon.kind in [firearm, thrown]
        message: It needs a firearm or a missile weapon to draw.

  stand-up:
    summary: Get to your feet.
    extends: action
    tags: [action]
    pool:
      value: Dexterity + Athletics if actions > 1 or multiple_actions else none
      text: Dexterity + Athletics, as one of several actions. With a full turn there is no roll
    difficulty: 6
    sample: floored
    requires:
      - check: prone
        message: "{actor} is already standing."
        text: You must be prone.
    effects:
      - {say: "This takes the whole turn, so there is no roll.", when: not has(pool)}
      - {end: prone, to: actor}
      - give: off-balance
        to: actor
        # In a fight this round's order is settled already, so it counts in the next.
        lasts: 2 if in_fight else 1
        when: has(pool)
        always: true
        text: As one of several actions, it leaves you off balance.

  end-round:
    summary: The round ends and the next begins.
    supporting: true
    extends: action
    tags: [time]
    automatic: true
    checks: []
    steps:
      - say: A new round begins.
      - {signal: new_round, to: everyone, text: "Garrotes tighten, and whatever lasted one round is over."}
      - repeat: everyone
        as: fighter
        steps:
          - {change: fighter.acted, set: false}
      - effects

conditions:
  off-balance:
    label: off balance (-2 initiative)
    text: From standing up in a hurry. It lasts for this round.
    until: new_round
    modifiers:
      - {trait: initiative, subtract: 2}
