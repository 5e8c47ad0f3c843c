# yaml-language-server: $schema=../../schemas/mekton.rulebook.schema.json
game: mekton
rulebook: mekton

maneuvers:
  entangle:
    summary: Cast a net. Its catch stays in its hex, and can do nothing but try to escape.
    tags: [attack, hold]
    choices:
      cast:
        one_of: [weapon, off_hand]
        default: off_hand if off_hand.kind == net and not weapon.kind == net else weapon
        summary: Which of the things in your hands is the net.
    accuracy: weapon.accuracy if cast == weapon else off_hand.accuracy
    armed: cast == weapon
    requires:
      - check: weapon.kind == net if cast == weapon else off_hand.kind == net
        message: It needs a net.
      - check: other_arm_free
        when: cast == off_hand
        message: "The arm that holds {actor}'s net is not free."
        text: If you choose off hand, the arm that holds your net must be free.
    effects:
      - give: entangled
      - report: "{target} cannot leave its hex until it escapes"

  grab:
    summary: Wrench something out of the target's hands. It must hit, and then win a contest of Body.
    tags: [attack, hold]
    accuracy: +1
    contest: Body
    location: hands
    hands_needed: 1
    choices:
      take:
        one_of: [weapon, off_hand]
        default: weapon if has(target.weapon) else off_hand
        summary: Which of the things in its hands.
    requires:
      - check: has(target.weapon) if take == weapon else has(target.off_hand)
        message: "{target} has nothing in that hand."
        text: The target must have something in that hand.
    effects:
      - do: take-object
        with: {object: target.weapon if take == weapon else target.off_hand}
      - if: take == weapon
        then: [{change: target.weapon, set: none}]
        else: [{change: target.off_hand, set: none}]
        text: The target no longer has it.

  pin:
    summary: Trap one of the target's arms with one of yours. Nothing in that arm works until it escapes.
    tags: [attack, hold]
    accuracy: 0
    contest: Body
    location: arm
    hands_needed: 1
    choices:
      arm:
        one_of: [weapon_arm, other_arm]
        default: other_arm if any(pin.weapon_arm for pin in target.pinned) else weapon_arm
        summary: Which arm to pin.
    requires:
      - check: not any((pin.weapon_arm if arm == weapon_arm else pin.other_arm) for pin in target.pinned)
        message: That arm is already pinned.
        text: That arm must not already be pinned.
    effects:
      - give: pinned
        text: That arm is pinned.
        with:
          weapon_arm: arm == weapon_arm or any(pin.weapon_arm for pin in target.pinned if pin.giver == actor)
          other_arm: arm == other_arm or any(pin.other_arm for pin in target.pinned if pin.giver == actor)
      - report: "{target} cannot use any system that is even partly in that arm, until it escapes"

  bear-hug:
    summary: Trap both of the target's arms with both of yours.
    tags: [attack, hold]
    accuracy: -1
    contest: Body
    location: arms
    hands_needed: 2
    effects:
      - {give: pinned, with: {weapon_arm: true, other_arm: true}, text: Both of the target's arms are pinned.}
      - report: "{target} cannot use any system that is even partly in either arm, until it escapes"

  escape:
    summary: Break out of the target's pin or net, by winning a contest of Body.
    supporting: true
    extends: action
    tags: [hold]
    contest: Body
    sample: pinned
    requires:
      - check: target in pinned.givers or target in entangled.givers
        message: "{target} has no hold on {actor}."
        text: The target must have a hold on you.
    effects:
      - {end: pinned, to: actor, from: target}
      - {end: entangled, to: actor, from: target}

  let-go:
    summary: Release the target from a pin.
    supporting: true
    extends: action
    tags: [hold]
    automatic: true
    cost: 0
    sample: pinning
    requires:
      - check: target in pinning.givers
        message: "{actor} is not pinning {target}."
        text: You must be pinning the target.
    effects:
      - {end: pinned, from: actor}

procedures:
  take-object:
    summary: You have the object, in an empty hand if one is free.
    inputs: {object: weapon}
    steps:
      - if: weapon_arm_free and not has(weapon)
        then: [{change: actor.weapon, set: object}]
        else:
          - if: hands > 1 and other_arm_free and not has(off_hand)
            then: [{change: actor.off_hand, set: object}]
            else: [{change: actor.carrying, add: "[object]"}]

conditions:
  entangled:
    before_giver: by
    summary: Netted in its hex. It can only try to escape, and it evades with the die alone.
    giver: true
    requires:
      - check: maneuver in [escape, evade]
        message: "{actor} is entangled, and can only try to escape."
    modifiers:
      - {key: skill, set: 0, when: maneuver is evade}
  pinned:
    before_giver: by
    summary: One arm or both are trapped, with every system in them, until an escape.
    pair: pinning
    details:
      weapon_arm: true
      other_arm: false
  pinning:
    summary: Holds another's arms, with as many of its own.
    before_giver: none
