# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
# How a fight runs. None of this binds a play outside one.
game: sos
rulebook: sos

settings:
  wound_levels_to_fall: {default: 10, min: 1, summary: "In a fight, the wound levels in all that put a fighter down."}

fight:
  clock: Action {situation.action}
  new_round: situation.action == 1
  each_round:
    # Whoever let the last Action pass has given up the Initiative.
    - if: yet_to_attack
      then:
        - {end: yet-to-attack}
        - {change: actor.initiative, set: false}
        - {change: target.initiative, set: true}
    - repeat: 20
      when: initiative == target.initiative
      until: initiative != target.initiative
      steps:
        - perform: initiative-test
  order: ADR
  each_turn:
    - {give: yet-to-attack, when: initiative and not in_exchange}
  can_act: initiative and not in_exchange
  any_time: maneuver is not attack
  requires:
    - check: not in_exchange
      when: maneuver is attack or maneuver is change-weapon
      message: "{actor} has already had their attack or defense in this Action."
  costs:
    - {give: in-exchange, to: actor, when: maneuver is attack or maneuver is defense or maneuver is change-weapon}
    - {end: yet-to-attack, to: actor, when: maneuver is attack}
  time: end-action
  down: worst_wound >= 5 or wound_levels >= settings.wound_levels_to_fall
  board:
    CP:
      - "{CP}/{max_cp}"
      - {text: "{stun} Stun owed", when: stun > 0}
      - {text: "pain {pain}", when: pain > 0}
    Wounds:
      - "{wound_levels}/{settings.wound_levels_to_fall}"
      - {text: "worst {worst_wound}", when: worst_wound > 0}
    Initiative: {text: "yes", when: initiative}
  asks: x
  # Refresh is about to fill the pool, so there is no use in keeping any of it.
  also_try:
    - {when: situation.action == 2, choose: {x: CP - cost - reach_cost}}

traits:
  wound_levels: {min: 0, label: wound levels, summary: "In a fight, the levels of all wounds added up."}
  worst_wound: {min: 0, quiet: true, summary: "In a fight, the level of the worst wound."}
  pain: {min: 0, summary: "In a fight, it comes off the pool at each Refresh. A house rule's wound table fills it."}

conditions:
  in-exchange:
    summary: In a fight, has attacked or defended in this Action.
    until: action_end
    quiet: true
  yet-to-attack:
    summary: In a fight, has had the chance to attack in this Action, and has not taken it.
    quiet: true

maneuvers:
  change-weapon:
    summary: Put a weapon away and draw another.
    supporting: true
    extends: action
    tags: [action]
    choices:
      to: {type: weapon, default: none, summary: "A weapon that you pick up. Left out, it is your sidearm.", text: none}
    uses: body
    sample: sheathed
    requires:
      - check: has(to) or has(sidearm) or has(weapon)
        message: There is no weapon to draw or to put away.
        text: You must have a weapon to take out or to put away.
    effects:
      - {signal: weapon_lost, to: weapon, text: "It takes the place of your attack in this Action. Any grip on the old weapon ends."}
      - {say: "{actor} drops the {weapon}.", when: has(to) and has(sidearm) and has(weapon)}
      - swap: [weapon, sidearm]
        when: not has(to) or not has(sidearm)
        text: Your weapon changes places with your sidearm.
      - change: actor.weapon
        set: to
        when: has(to)
        text: You may pick one up instead. The old one is then put away, or else dropped.
      - {change: actor.weapon.in_hand, set: true, when: has(weapon), text: The new weapon is in hand.}
