# yaml-language-server: $schema=../../schemas/hero.rulebook.schema.json
game: hero
rulebook: hero

maneuvers:
  cover:
    summary: Hold someone at the point of a weapon. A hit does nothing yet, and its damage waits until you choose.
    tags: [attack, cover]
    ocv: -2
    sample: gunfight
    steps:
      - do: begin-action
      - do: to-hit-by-hand
      - after
      - effects
    effects:
      - give: covered
        # The damage is kept as it is now. A bare hand's can wait, if the sheet does not give STR yet.
        with:
          dice: (damage if has(damage) else 0) if has(weapon) or has(STR) else none
          kills: killing
          half_die: true if (has(weapon) or has(STR)) and half_die else none
          pips: pips if pips != 0 else none
          energy: true if energy else none
        text: The target is covered, and you may do the damage at any time with Fire on Covered.

  fire-on-covered:
    name: Fire on Covered
    summary: Do the damage that Cover has been holding, with no new attack roll.
    supporting: true
    tags: [attack, cover]
    damage: target.covered.dice if has(target.covered.dice) else inherited
    killing: target.covered.kills if has(target.covered.kills) else inherited
    out_of_turn: true
    sample: stick-up
    requires:
      - check: actor in target.covered.givers
        message: "{actor} does not have {target} covered."
        text: You must have the target covered.
    steps:
      - do: begin-action
      - do: seek-target
      - {do: harm-from-attack, when: has(damage) and not has(target.covered.dice)}
      - do: harm
        when: has(damage) and has(target.covered.dice)
        with:
          dice: damage
          kills: killing
          half_die: has(target.covered.half_die) and target.covered.half_die
          pips: target.covered.pips if has(target.covered.pips) else 0
          energy: has(target.covered.energy) and target.covered.energy
      - effects
    effects:
      - {end: covered, from: actor}

  escape-cover:
    summary: >
      Act before the one who has you covered. A distraction allows DEX against DEX, and a skill such as
      Fast Draw may allow skill against skill.
    supporting: true
    extends: action
    tags: [cover]
    out_of_turn: true
    sample: hands-up
    choices:
      by:
        one_of: [distraction, skill]
        summary: What gives you the chance.
      distracted: {default: true, summary: Something has really drawn their eye.}
      skill_roll: {default: 11, summary: Your roll in the skill.}
      their_roll: {default: 11, summary: Their roll in the skill that opposes it.}
    roll_under: DEX Roll if by == distraction else skill_roll
    requires:
      - check: target in covered.givers
        message: "{target} does not have {actor} covered."
        text: The target must have you covered.
      - check: distracted
        when: by == distraction
        message: "Without a distraction, only a skill can get {actor} out."
        text: Without a distraction, only a skill can get you out.
    steps:
      - do: begin-action
      - {ruling: Whether that skill can be used here is yours to say., when: by == skill}
      - {roll: action, with: {needs: roll_under}, as: own}
      - roll: action
        by: target
        with: {needs: target.dex_roll if by == distraction else their_roll}
        as: theirs
      - let: {margin: own.by - theirs.by, success: own.made and margin > 0}
      - {say: "{actor} wins the contest, by {margin}.", when: success}
      - {say: "{actor} is not quick enough, and is still covered.", when: not success}
      - effects
    effects:
      - {end: covered, to: actor, from: target}
      - {report: "{actor} acts first", text: You act first.}

conditions:
  covered:
    before_giver: by
    summary: At the point of a weapon, whose damage can come at any time.
    pair: covering
    details:
      dice: {optional: true, quiet: true}
      kills: {type: truth, optional: true, quiet: true}
      half_die: {type: truth, optional: true, quiet: true}
      pips: {optional: true, quiet: true}
      energy: {type: truth, optional: true, quiet: true}
  covering:
    summary: Has someone covered.
    while: not (in_fight and (stun_taken >= STUN or body_taken >= BODY))
    before_giver: none
