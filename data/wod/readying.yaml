# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
game: wod
rulebook: wod

keys:
  draws: {type: weapon, card: never, summary: The weapon that is taken in hand.}
  from_sidearm: {type: truth, card: never, summary: "It is the sidearm that is drawn, in place of the weapon."}

procedures:
  swap-with-sidearm:
    summary: Your weapon changes places with your sidearm.
    steps:
      - do: give-up-garrote
      - swap: [weapon, sidearm]

  give-up-garrote:
    summary: A garrote that leaves your hand lets go of its victim.
    steps:
      # Those conditions would not notice if another garrote took its place.
      - if: weapon.kind == garrote
        then:
          - end: garroting
            to: actor
            when: garroting.cord != (in_main_hand if hand == off_hand else in_off_hand)
          - end: garrote-looping
            to: actor
            when: garrote_looping.cord != (in_main_hand if hand == off_hand else in_off_hand)

maneuvers:
  ready:
    name: Ready
    summary: Drawing a weapon.
    template: true
    extends: action
    tags: [action]
    choices:
      hand: {prefer: not weapon.ready}
    draws: sidearm if from_sidearm else weapon
    effects:
      - &no-roll {say: "This takes the whole turn, so there is no roll.", when: not has(pool)}
      - &hard-to-reach
        ruling: The weapon is hard to reach. You may raise the difficulty, or have it take more than one turn.
        when: has(draws.kind) and not draws.accessible
        text: If the weapon is hard to reach, the game master may raise the difficulty, or have it take several turns.
        always: true
      - do: swap-with-sidearm
        when: from_sidearm
        text: With no such weapon waiting to be readied, you draw your sidearm, and put away what that hand held.
      - {change: actor.weapon.ready, set: true, text: The weapon is ready.}

  ready-melee-weapon:
    summary: Draw a weapon that is close to hand, as in a sheath on your belt.
    extends: ready
    from_sidearm: sidearm.kind in [melee, garrote] and (weapon.ready or weapon.kind not in [melee, garrote])
    pool:
      value: Wits + Melee if actions > 1 or multiple_actions else none
      text: Wits + Melee, as one of several actions. With a full turn there is no roll
    difficulty: &to-draw
      value: >
        none if not has(pool)
        else draws.difficulty if has(draws.difficulty) or draws.kind == melee
        else 8 if draws.kind == garrote else 6
      text: the weapon's own. If it has none, 6, or 8 for a garrote
    sample: standoff
    requires:
      - check: from_sidearm or weapon.kind in [melee, garrote]
        message: It needs a melee weapon to draw.

  ready-firearm:
    summary: Draw a gun or a missile weapon that is close to hand, as in a holster, and make it ready.
    extends: ready
    from_sidearm: sidearm.kind in [firearm, thrown] and (weapon.ready or weapon.kind not in [firearm, thrown])
    pool:
      value: Wits + Firearms if actions > 1 or multiple_actions else none
      text: Wits + Firearms, as one of several actions. With a full turn there is no roll
    difficulty: *to-draw
    sample: holstered
    requires:
      - check: from_sidearm or weapon.kind in [firearm, thrown]
        message: It needs a firearm or a missile weapon to draw.

  change-weapon:
    summary: Put a weapon away and draw another.
    supporting: true
    extends: action
    tags: [action]
    choices:
      to: {type: weapon, default: none, summary: "A weapon that you pick up. Left out, it is your sidearm.", text: none}
    draws: to if has(to) else sidearm
    pool:
      value: >
        none if actions == 1 and not multiple_actions
        else Wits + (Firearms if draws.kind in [firearm, thrown] else Melee)
      text: Wits + Melee or Firearms, to suit the new weapon, as one of several actions. With a full turn there is no roll
    difficulty: *to-draw
    sample: knife-fight
    requires:
      - check: has(to) or has(sidearm) or has(weapon)
        message: There is no weapon to draw or to put away.
        text: You must have a weapon to take out or to put away.
    effects:
      - *hard-to-reach
      - if: has(to) and has(sidearm)
        text: Your weapon changes places with your sidearm.
        then:
          - {say: "{actor} drops the {weapon}.", when: has(weapon)}
          - do: give-up-garrote
        else:
          - do: swap-with-sidearm
      - change: actor.weapon
        set: to
        when: has(to)
        text: You may pick one up instead. The old one is then put away, or else dropped.
      - {change: actor.weapon.ready, set: true, when: has(weapon), text: The new weapon is ready.}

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
      - *no-roll
      - {end: prone, to: actor}
      - give: off-balance
        to: actor
        # This round's order is settled already, so it counts in the next.
        lasts: 2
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
    text: From standing up in a hurry. It counts in the next round's order, and ends with that round.
    until: new_round
    modifiers:
      - {trait: initiative, subtract: 2}
