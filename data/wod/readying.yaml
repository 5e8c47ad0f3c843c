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
        always: true

  ready-melee-weapon:
    summary: Draw a weapon that is close to hand. With a full turn there is no roll.
    extends: ready
    pool: Wits + Melee if actions > 1 or multiple_actions else none
    difficulty: none if not has(pool) else 8 if weapon.kind == garrote else weapon.difficulty
    sample: standoff
    requires:
      - check: weapon.kind in [melee, garrote]
        message: It needs a melee weapon to draw.

  ready-firearm:
    summary: Draw a gun or a missile weapon that is close to hand, and make it ready. With a full turn there is no roll.
    extends: ready
    pool: Wits + Firearms if actions > 1 or multiple_actions else none
    difficulty: 6
    sample: holstered
    requires:
      - check: weapon.kind in [firearm, thrown]
        message: It needs a firearm or a missile weapon to draw.

  stand-up:
    summary: Get to your feet. With a full turn there is no roll. As one of several actions it costs initiative.
    extends: action
    tags: [action]
    pool: Dexterity + Athletics if actions > 1 or multiple_actions else none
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
        text: As a multiple action it gives -2 to initiative this round, whatever the roll.

  end-round:
    summary: The round ends and the next begins. Garrotes tighten, and whatever lasted one round is over.
    supporting: true
    extends: action
    tags: [time]
    automatic: true
    checks: []
    steps:
      - say: A new round begins.
      - {signal: new_round, to: everyone}
      - repeat: everyone
        as: fighter
        steps:
          - {change: fighter.acted, set: false}
      - effects

conditions:
  off-balance:
    label: off balance (-2 initiative)
    summary: Stood up in a hurry, and is at -2 initiative this round.
    until: new_round
    modifiers:
      - {trait: initiative, subtract: 2}
