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
    summary: Take a close attack on your body. Against lethal or aggravated damage it needs some protection.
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
    summary: Evade a blow, if there is room. Dodging gunfire leaves you behind cover, or else flat on the ground.
    extends: wod/defense
    move: dodge
    pool: Dexterity + Athletics
    difficulty: 5 if attack.style != firearm else 10 if situation.point_blank else 9
    requires:
      - check: situation.room_to_dodge
        when: attack.style in [brawl, melee]
        message: There is no room to dodge.
        text: If the attack counts as brawl or melee, there must be room to dodge.
    effects:
      - if: attack.style == firearm
        always: true
        text: Against gunfire you move at least a yard and end up behind cover. With no room or cover, you drop prone.
        then:
          - {report: "{actor} moves at least a yard", when: situation.room_to_dodge}
          - if: cover != none or (situation.cover_nearby and situation.room_to_dodge)
            then:
              - {change: actor.cover, set: some, when: cover == none}
            else:
              - {give: prone, to: actor}

  parry:
    summary: Meet a close attack with a weapon. A deadly weapon that outdoes a bare-handed attack wounds the attacker.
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
        text: This parry may wound the attacker, so the weapon needs a damage and a damage type.
    effects:
      - do: wound
        when: margin > 0 and attack.style == brawl and weapon.damage_type in [lethal, aggravated]
        with: {dice: weapon.damage + margin, kind: weapon.damage_type}
        text: If a deadly weapon outdoes a Brawl attack, the attacker takes its damage + your margin in dice, and may soak.

  desperate-defense:
    summary: >
      Give the whole round to one defense. It answers every attack, first with its full pool and then with
      one die fewer each time.
    extends: wod/action
    tags: [defense]
    sample: alley
    choices:
      with:
        one_of: [block, dodge, parry]
        type: move
        default: dodge
        summary: The defense to use all round.
    armed: with == parry
    aborting: abort != none
    requires:
      - check: not acted and actions == 1
        message: Desperate Defense takes the whole round, with no other action.
        about_turns: true
      - check: weapon.kind == melee
        when: with == parry
        message: Parry needs a melee weapon.
        text: Parry needs a melee weapon.
    steps:
      - do: pay-to-abort
      - inherited
    effects:
      - give: desperate
        to: actor
        with: {with: with, hand: hand if armed else none}
      # An abort that fails leaves the turn as it was.
      - {change: actor.acted, set: false, when: not success}

conditions:
  desperate:
    label: defending desperately
    summary: Does nothing this round but one defense, rolling Dexterity + Athletics with a die fewer each time.
    details:
      with: {type: move, default: dodge}
      hand: {one_of: [weapon, off_hand], optional: true, quiet: true}
      used: {default: 0, label: times used}
    until: new_round
    requires:
      - check: move == desperate.with and actions == 1
        message: "{actor} is on Desperate Defense, and can only {desperate.with} this round."
        about_turns: true
    modifiers:
      - key: pool
        set: Dexterity + Athletics
        when: not settings.desperate_uses_own_pool
        because: Dexterity + Athletics for Desperate Defense
      - {key: pool, subtract: desperate.used, because: earlier defenses}
      - trait: ready_defense
        set: block if desperate.with == block else parry if desperate.with == parry else dodge
    each:
      defended:
        - {give: desperate, to: actor, with: {used: desperate.used + 1}}
