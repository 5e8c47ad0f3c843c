# yaml-language-server: $schema=../../schemas/hero.rulebook.schema.json
# How a fight runs, and the plain moves that it needs.
game: hero
rulebook: hero

fight:
  round_name: Turn
  clock: Segment {situation.segment}
  new_round: situation.segment == 1
  order: DEX
  each_round:
    - {change: actor.in_phase, set: false}
  each_turn:
    - signal: dex_comes_up
    - if: >
        situation.segment == 7 if SPD == 1
        else floor(situation.segment * SPD / 12) > floor((situation.segment - 1) * SPD / 12)
      then:
        - {change: actor.in_phase, set: true}
        - {change: actor.half_phases, set: 0 if con_stunned or has_aborted else 2}
        # A Dodge that was aborted to lasts through the Phase that it took, and any recovery waits for the next.
        - if: has_aborted
          then:
            - {say: "{actor} has already given up this Phase."}
            - {end: has-aborted}
          else:
            - {say: "{actor} spends this Phase recovering.", when: con_stunned}
            - {signal: phase}
            - {end: con-stunned}
  can_act: in_phase and half_phases > 0
  any_time: out_of_turn or may_abort or time_taken == no_time
  requires:
    - {check: not con_stunned, message: "{actor} is stunned."}
    - check: half_phases == 2
      when: time_taken == full_phase
      message: "It takes a full Phase, and {actor} has used some of this one."
    - check: half_phases > 0 or not (has_aborted or in_phase)
      when: may_abort
      message: "{actor} has acted in this Segment, or has already given up the next Phase."
  costs:
    - if: not out_of_turn and time_taken != no_time
      then:
        - {give: has-aborted, to: actor, when: may_abort and half_phases == 0}
        # An attack or a defense ends the Phase, even if it takes only half.
        - change: actor.half_phases
          subtract: 2 if maneuver is attack or may_abort or time_taken == full_phase else 1
  time: end-segment
  down: stun_taken >= STUN or body_taken >= BODY
  assumes:
    stun: BODY + round(STR / 2) + round(CON / 2)
    rec: round(STR / 5) + round(CON / 5)
  on_damage:
    - if: kind == stun and amount > victim.con
      then:
        - {give: con-stunned, to: victim}
        - {give: wide-open, to: victim}
        - {change: victim.half_phases, set: 0}
  board:
    STUN: "{STUN - stun_taken}/{STUN}"
    BODY: "{BODY - body_taken}/{BODY}"
    DCV: "{DCV}"
    Phase:
      - {text: half, when: in_phase and half_phases == 1}
      - {text: held, when: not in_phase and half_phases > 0}
  gives_up_attack: may_abort

keys:
  time_taken:
    one_of: [half_phase, full_phase, no_time]
    default: half_phase
    summary: How much of a Phase it takes in a fight. Any attack ends the Phase.
  may_abort:
    type: truth
    heading: When
    text: "{('at any time, in place of your next Phase' if may_abort else 'on your own Phase')}"
    summary: In a fight it can be played at any time, in place of the next Phase.
  stops_attack:
    type: truth
    heading: If it is made
    text: "{('the attack misses, with no roll' if stops_attack else 'the attack is still rolled')}"
    summary: "For a defense: if it succeeds, the attack misses with no roll."
  at_range: {type: truth, card: never, summary: "It is made from afar, so no Block stops it."}

traits:
  in_phase: {default: false, quiet: true, summary: "In a fight, has had a Phase come up in this Segment."}
  half_phases: {min: 0, max: 2, quiet: true, summary: "In a fight, the halves of the last Phase that are not yet used."}
  sidearm: {type: weapon, summary: A sheathed or holstered weapon.}

events:
  dex_comes_up: "In a fight, the character's DEX has come up in a Segment, with or without a Phase."

conditions:
  con-stunned:
    label: stunned
    summary: Took more STUN than CON from one hit, and loses the next Phase.
  has-aborted:
    label: without their next Phase
    summary: Has given up the next Phase, to defend now.

maneuvers:
  defense:
    name: Defense
    summary: An answer to an attack. In a fight it takes a Phase that was held, or else the next one.
    template: true
    extends: action
    tags: [defense]
    answers: attack
    may_abort: true
    sample: rooftop

  dodge:
    summary: Give all your attention to not being hit.
    supporting: true
    extends: defense
    may_abort: &any-time {text: "against an attack, in place of a held Phase or your next one"}
    dcv: {value: +3, text: "+3 against every attack, until your next Phase"}

  block:
    summary: Catch a blow before it lands.
    supporting: true
    extends: defense
    may_abort: *any-time
    roll_under:
      value: 11 + OCV + maneuver.ocv - target.ocv - attack.ocv
      text: 3d6, at or under 11 + your OCV - the attacker's OCV, with their maneuver's modifier
    stops_attack: true
    requires:
      - {check: not attack.at_range, message: Block works only hand to hand.}

  change-weapon:
    summary: Put a weapon away and draw another.
    supporting: true
    extends: action
    tags: [action]
    choices:
      to: {type: weapon, default: none, summary: "A weapon that you pick up. Left out, it is your sidearm.", text: none}
      hand: {prefer: true}
    sample: gunfight
    requires:
      - check: has(to) or has(sidearm) or has(weapon)
        message: There is no weapon to draw or to put away.
        text: You must have a weapon to take out or to put away.
    effects:
      - {say: "{actor} drops the {weapon}.", when: has(to) and has(sidearm) and has(weapon)}
      - swap: [weapon, sidearm]
        when: not has(to) or not has(sidearm)
        text: Your weapon changes places with your sidearm.
      - change: actor.weapon
        set: to
        when: has(to)
        text: You may pick one up instead. The old one is then put away, or else dropped.
