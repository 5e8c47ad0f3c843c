# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
# What the cards refer to without defining it.
game: sos
rulebook: sos

maneuvers:
  punch:
    summary: A blow with the fist.
    supporting: true
    tags: [attack, universal, punching]
    uses: body
    tn: 6
    reach: H
    motion: none
    hit_table: thrust
    damage: STR - 2 + BS
    damage_type: bludgeoning
    thin_blade: false

  kick:
    summary: A blow with the foot.
    supporting: true
    extends: punch
    tags: [attack, universal]
    tn: 7
    reach: S
    hit_table: swing
    damage: STR + BS

  parry:
    summary: Turn the attack aside with your weapon.
    supporting: true
    extends: defense
    move: parry
    tn: weapon.defense_tn
    reach_cost:
      value: max(0, weapon.reach - attack.reach) if has(attack.reach) else 0
      text: 1 CP for each step by which your weapon is longer than the attack's reach
    requires:
      - {check: has(weapon.defense_tn), message: Parry needs a weapon with a Parry TN.}

  block:
    summary: Take the attack on your shield.
    supporting: true
    extends: defense
    move: block
    uses: shield
    tn: shield.tn
    sample: shielded
    requires:
      - {check: has(shield.tn), message: Block needs a shield.}

  void:
    summary: Step out of the attack's way.
    supporting: true
    extends: defense
    move: void
    uses: body
    tn: 8

  quick-defense:
    summary: A parry, block or void in a hurry.
    supporting: true
    extends: defense
    choices:
      with: {type: maneuver, one_of: [parry, block, void], default: void, summary: Which defense., text: "a Parry, a Block or a Void."}
    cost: {value: 2 + with.cost, text: "[X+2], and that defense's own costs"}
    tn: {value: with.tn + 1, text: that defense's TN + 1}
    reach_cost: {value: with.reach_cost, text: none}
    move: with.move
    uses: with.uses

  initiative-test:
    summary: Find out whose attack lands first.
    supporting: true
    extends: action
    tags: [initiative]
    automatic: true
    choices:
      declared: {type: maneuver, default: swing, summary: Your attack., text: none}
      against: {type: maneuver, default: swing, played_by: target, summary: The target's attack., text: none}
      hand: {prefer: allowed(declared)}
      target_hand: {prefer: allowed(against), summary: The hand whose weapon the target uses.}
    card_odds: {}
    checks: []
    requires:
      - check: not in_fight
        about_turns: true
        message: In a fight, this is rolled only when an attack is answered with an attack. To take the Initiative, play Steal Initiative.
        text: In a fight it is not played by itself. It is rolled when two attacks meet, and both or neither have the Initiative.
      - check: declared is not feint and against is not feint
        message: Name the attack that is declared. A Feint changes it only after this test.
    steps:
      - {say: "As things stand, {actor} could not make that attack.", when: declared is not swing and not allowed(declared)}
      - {say: "As things stand, {target} could not make that attack.", when: against is not swing and not allowed(against)}
      - {say: A Beat's reach cost does not count in this test., when: declared is beat or against is beat}
      - roll: action
        dice: ADR + declared.initiative_dice - (declared.initiative_loss if has(declared.initiative_loss) else 0)
        as: successes
        text: >
          Roll ADR against the target's ADR. Each side adds any extra dice on its attack's card, and loses a die for
          each CP that its attack pays for reach, unless that is a Beat.
      - roll: resist
        by: target
        dice: target.adr + against.initiative_dice - (against.initiative_loss if has(against.initiative_loss) else 0)
        as: theirs
      - let: {margin: successes - theirs, success: margin > 0}
      - if: margin == 0
        text: The winner has the Initiative. A tie is the game master's to settle.
        then:
          - ruling: The test is tied. Whether the attacks land together is yours to say.
        else:
          - {change: actor.initiative, set: success}
          - {change: target.initiative, set: not success}
          - report: "{actor if success else target} attacks first"
      - effects

  stand-up:
    summary: Get to your feet.
    supporting: true
    extends: action
    tags: [action]
    uses: body
    sample: floored
    requires:
      - check: prone
        message: "{actor} is already standing."
        text: You must be prone.
    effects:
      - {end: prone, to: actor}
      - ruling: What standing up costs is yours to say.

  end-action:
    summary: The Action ends.
    supporting: true
    extends: action
    tags: [time]
    automatic: true
    checks: []
    steps:
      - repeat: everyone
        as: fighter
        steps:
          - {change: fighter.acted, set: false}
      - {signal: action_end, to: everyone}
      - if: situation.action == 1
        text: After every second Action comes Refresh, when pools fill again, less pain. One who is prone has half of that. Any Stun that is still owed then comes off.
        then:
          - {change: situation.action, set: 2}
        else:
          - say: Refresh.
          - {change: situation.action, set: 1}
          - {change: situation.round, add: 1}
          - repeat: everyone
            as: fighter
            steps:
              - change: fighter.cp
                set: floor((fighter.max_cp - fighter.pain) / (2 if fighter.prone else 1)) - fighter.stun
                when: has(fighter.max_cp)
              - {change: fighter.stun, set: 0}
          - {signal: refresh, to: everyone}
      - effects
