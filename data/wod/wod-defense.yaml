# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
# A second set of defenses. Either set works against any wod attack.
game: wod
rulebook: wod-defense

credit:
  game: World of Darkness, the classic Storyteller system
  publisher: White Wolf

settings:
  desperate_uses_own_pool:
    default: false
    summary: "A Desperate Defense rolls the chosen defense's own pool, not Dexterity + Athletics."

maneuvers:
  block:
    summary: Meet an attack with your own body.
    extends: wod/defense
    move: block
    pool: Dexterity + Brawl
    difficulty: 6
    requires:
      - check: attack.style in [brawl, melee]
        message: Block works only hand to hand.
      - check: armor > 0 or Fortitude > 0 or Do > 0
        when: attack.damage_type in [lethal, aggravated]
        message: Blocking lethal or aggravated damage takes armor, Fortitude or an art such as Do.
        text: Blocking lethal or aggravated damage takes armor, Fortitude or an art such as Do.

  dodge:
    summary: Bob and weave, or throw yourself out of the line of fire.
    extends: wod/defense
    move: dodge
    pool: Dexterity + Athletics
    difficulty:
      value: 5 if attack.style != firearm else 10 if situation.point_blank else 9
      text: 5, but 9 against gunfire, and 10 at point-blank range
    requires:
      - check: situation.room_to_dodge
        when: attack.style in [brawl, melee]
        message: There is no room to dodge.
        text: Against Brawl or Melee, there must be room to move.
    effects:
      - if: attack.style == firearm
        always: true
        text: >
          Dodging gunfire takes you a yard or more, into cover, and ends any grab that you have. With no room or no cover, you drop prone.
          While you stay there, the rules for cover apply to further shots.
        then:
          - {report: "{actor} moves at least a yard", when: situation.room_to_dodge}
          - {signal: moved_away, when: situation.room_to_dodge}
          - if: cover != none or (situation.cover_nearby and situation.room_to_dodge)
            then:
              - {change: actor.cover, set: some, when: cover == none}
            else:
              - {give: prone, to: actor}

  parry:
    summary: Meet an attack with a weapon, and perhaps cut the arm that made it.
    extends: wod/defense
    move: parry
    choices:
      hand: {prefer: not has(desperate.hand) or hand == desperate.hand}
    pool: Dexterity + Melee
    difficulty: 6
    armed: true
    hands_needed: 2 if weapon.two_handed else 1
    sample: knife-fight
    requires:
      - {check: weapon.kind == melee, message: Parry needs a melee weapon.}
      - check: attack.style in [brawl, melee]
        message: Parry stops only Melee and Brawl attacks.
      - check: has(weapon.damage)
        when: attack.style == brawl and weapon.damage_type in [lethal, aggravated]
        message: This parry may wound the attacker, so the weapon needs a damage and a damage type.
        text: none
    effects:
      - do: wound
        when: margin > 0 and attack.style == brawl and weapon.damage_type in [lethal, aggravated]
        with: {dice: weapon.damage + margin, kind: weapon.damage_type}
        text: >
          If you roll more successes than a Brawl attack, with a lethal or aggravated weapon, you wound the attacker.
          Roll the weapon's own damage, without Strength, and a die for each extra success. They may soak.

  desperate-defense:
    summary: Give up everything else, and defend for your life.
    extends: wod/action
    tags: [defense]
    sample: alley
    interrupts:
      maneuver: wod/attack
      text: Declare it at any time before you act, or in answer to an attack on you. It then meets that attack too.
    choices:
      with:
        one_of: [block, dodge, parry]
        type: move
        default: dodge
        summary: The defense to use all round.
        text: block, dodge or parry. You cannot change it this round.
    armed: with == parry
    aborting: abort != none
    requires:
      - check: not acted and actions == 1
        message: Desperate Defense takes the whole round, with no other action.
        about_turns: true
      - check: weapon.kind == melee
        when: with == parry
        message: Parry needs a melee weapon.
        text: To parry, you need a melee weapon.
      - check: not grappling
        message: "{actor} is holding someone, and cannot dodge, block or parry."
        text: You must not be in a grapple, on either side.
      - check: allowed(block) if with == block else allowed(parry) if with == parry else allowed(dodge)
        # With worse wounds, that defense's own pool may be empty though the desperate one is not.
        when: has(attack.style) and Dexterity > wound_penalty
        message: "{actor} cannot {with} this attack. Choose another defense for it, with `defense.with`."
        text: In answer to an attack, you must choose a defense that can meet it.
    steps:
      - do: pay-to-abort
        text: You may abort to it, for a Willpower point or with a Willpower roll.
      - inherited
    effects:
      - give: desperate
        to: actor
        with: {with: with, hand: hand if armed else none}
        heading: Effects
        text: You are defending desperately.
      - {give: waiting-for-turn, to: actor, when: success and has(attack.style), text: none}
      # An abort that fails leaves the turn as it was.
      - {change: actor.acted, set: false, when: not success}

conditions:
  desperate:
    label: defending desperately
    text: >
      The chosen defense answers every attack until the round ends, and you can do nothing else that takes an action.
      Roll Dexterity + Athletics for it. The first has your full pool, and each after it one die fewer, until no dice are left.
    details:
      with: {type: move, default: dodge}
      hand: {one_of: [weapon, off_hand], optional: true, quiet: true}
      used: {default: 0, label: times used}
    until: new_round
    requires:
      - check: move == desperate.with and actions == 1
        when: not takes_no_action
        message: "{actor} is on Desperate Defense, and can only {desperate.with} this round."
        about_turns: true
    modifiers:
      - key: pool
        set: Dexterity + Athletics
        when: not settings.desperate_uses_own_pool
        because: Dexterity + Athletics for Desperate Defense
      - key: pool
        subtract: desperate.used
        because: earlier defenses
      - trait: ready_defense
        set: block if desperate.with == block else parry if desperate.with == parry else dodge
    each:
      defended:
        - {give: desperate, to: actor, with: {used: desperate.used + 1}}
