# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
# Attacks on a weapon, a shield or the target's footing.
game: sos
rulebook: sos

words:
  gear: [weapon, shield]

tables:
  break_threshold:
    summary: The damage that breaks a weapon, by its kind and its haft. A Light Blade sword takes 15.
    takes: [weapon_kind, haft]
    gives: number
    rows:
      dagger: {wood: 12, reinforced: 12, metal: 12}
      sword: {wood: 20, reinforced: 20, metal: 20}
      blunt: {wood: 10, reinforced: 10, metal: 15}
      spear: &hafted {wood: 10, reinforced: 12, metal: 12}
      polearm: *hafted

maneuvers:
  beat:
    summary: Knock the target's weapon or shield aside.
    tags: [attack, universal, swinging]
    choices:
      at:
        type: gear
        default: shield if has(target.shield) and not target.weapon.in_hand else weapon
        summary: What to beat.
        text: none
      target_hand: {prefer: at == weapon}
    aimed_at: weapon if at == weapon else shield
    reach_cost: {value: floor(inherited / 2), text: "halved, rounding down. It does not count in an initiative test"}
    initiative_loss: 0
    moves_fight: false
    damage: none
    requires:
      - &can-swing {check: has(weapon.swing_tn), message: It needs a weapon with a Swing TN.}
      - check: target.weapon.in_hand if at == weapon else has(target.shield)
        message: "{target} has no {at} to beat."
        text: You aim it at a weapon or a shield of the target's.
      - check: situation.round == 1 and orientation == aggressive
        when: not superior
        message: It must be the round after orientations, and you must have declared Aggressive.
      - check: (situation.round == 1 and orientation == aggressive) or (situation.action == 1 and (initiative or committed))
        when: superior
        message: Unless it opens an Aggressive fight, it must be the first Action after a Refresh, and you must have the Initiative.
        heading: Superior
        text: You may also declare it in the first Action after any Refresh, if you have the Initiative.
    effects:
      - if: at == weapon
        text: The target cannot use that weapon or shield until Refresh.
        then: {give: weapon-beaten, text: none}
        else: {give: shield-beaten, text: none}
      - {do: stun, with: {amount: BS}}

  break:
    summary: Strike the target's weapon hard enough to ruin it.
    tags: [attack, universal, swinging]
    choices:
      close: {default: false, mid_play: true, summary: "If the weapon breaks, move to your own reach.", text: none}
    aimed_at: weapon
    cost: 2
    reach_cost: {value: 0, text: "none at all"}
    moves_fight: {value: false, text: "the reach does not change, but if the weapon breaks you may move to yours"}
    damage: none
    gear_damage: STR + weapon.swing_damage + BS
    sample: spearman
    card_odds: {to break it: not has(target.weapon)}
    requires:
      - *can-swing
      - check: target.weapon.in_hand
        message: "{target} has no weapon in hand."
        text: The target must have a weapon in hand.
    modifiers:
      - {key: gear_damage, add: 2, when: superior, because: Superior, heading: Superior, text: Its damage is +2.}
    effects:
      - if: target.weapon.kind in [dagger, sword, blunt, spear, polearm]
        text: >
          The weapon breaks if the damage reaches its threshold: dagger 12, Light Blade 15, other sword 20,
          blunt 10 (metal haft 15), spear or polearm 10 (reinforced 12). It is then useless, unless the game master
          lets what is left serve as an improvised staff or truncheon.
        then:
          - let:
              threshold: >
                15 if target.weapon.kind == sword and target.weapon.qualities.light_blade
                else break_threshold(target.weapon.kind, target.weapon.haft)
          - say: "The weapon takes {=gear_damage} damage, and breaks at {threshold}."
          - if: gear_damage >= threshold
            then:
              - ruling: "{target}'s weapon is broken. What is left may serve as an improvised weapon, such as a staff or a truncheon."
              - do: lose-weapon
              - {change: situation.reach, set: reach, when: close}
        else:
          - ruling: "The weapon takes {gear_damage} damage. It has no listed threshold, so whether it breaks is yours to say."

  hew:
    summary: Hack at the target's shield, to split it or at least to weaken it.
    tags: [attack, universal, swinging]
    aimed_at: shield
    damage: none
    gear_damage: STR + weapon.swing_damage + BS
    requires:
      - *can-swing
      - check: has(target.shield.durability)
        message: "{target} has no shield with a Durability."
        text: The target must have a shield with a Durability.
    modifiers:
      - {key: defense.tn, add: 1, when: defense.move == block, text: A Block against it is at +1 TN.}
    effects:
      - {do: stun, with: {amount: floor(BS / 2)}, text: "The target takes half your BS as Stun, rounded down."}
      - say: "The shield takes {=gear_damage} damage, against Durability {target.shield.durability}."
      - if: gear_damage >= target.shield.durability
        text: If the damage reaches the shield's Durability it is destroyed. If not, it loses 2 Durability for good.
        then:
          - say: It is destroyed.
          - {change: target.shield, set: none}
        else: [{change: target.shield.durability, subtract: 2}]
      - change: target.shield.durability
        subtract: 1
        when: superior and has(target.shield)
        heading: Superior
        text: A shield that survives loses 1 more Durability.
    card_odds: {to destroy the shield: not has(target.shield)}

  disarm:
    summary: Knock or twist the weapon from the target's grip.
    tags: [attack, universal, swinging, punching]
    choices:
      with: {one_of: [weapon, punch], summary: What you do it with., text: "a swing of your weapon, or a punch."}
      fate: {one_of: [drop, keep, throw], summary: What becomes of the weapon., text: none}
    aimed_at: weapon
    cost: 1
    tn: {value: weapon.defense_tn if with == weapon else 6, text: "your weapon's Parry TN, or 6 for a punch"}
    reach: {value: weapon.reach if with == weapon else H, text: "your weapon's reach, or H for a punch"}
    motion: {value: swing if with == weapon else none, text: none}
    uses: weapon if with == weapon else body
    damage: none
    requires:
      - check: has(weapon.defense_tn)
        when: with == weapon
        message: It needs a weapon with a Parry TN, unless you choose to do it with a punch.
        text: For a swing, your weapon needs a Parry TN.
      - check: target.weapon.in_hand
        message: "{target} has no weapon in hand."
        text: The target must have a weapon in hand.
    effects:
      - do: wrest
        with: {bonus: 1 if target.weapon.hands == 2 else 0, fate: fate}
        when: not superior
      - do: wrest
        with: {bonus: 0, fate: fate}
        when: superior
        heading: Superior
        text: A two-handed weapon gives the target no extra die.
    card_odds: {to disarm: not target.weapon.in_hand}

  hook:
    summary: Catch the target and drag them down, or catch their shield and drag it away.
    tags: [attack, universal, swinging, thrusting]
    choices:
      by: {type: motion, default: swing, summary: Whether to swing or to thrust., text: none}
      at: {one_of: [opponent, shield], summary: What to hook., text: "the target, or their shield."}
    aimed_at: shield if at == shield else footing
    cost: 1
    motion: by
    tn:
      value: weapon.swing_tn if by == swing else weapon.thrust_tn
      text: your weapon's Swing TN or Thrust TN, to match
    damage: none
    sample: polearm
    requires:
      - {check: weapon.qualities.hook, message: It needs a weapon with the Hook quality.}
      - check: has(target.shield)
        when: at == shield
        message: "{target} has no shield."
        text: none
      - check: weapon.reach >= L
        when: target.mounted
        message: Hooking a rider needs a weapon of L reach or longer.
        text: Hooking a rider needs a weapon of L reach or longer.
    effects:
      - if: at == opponent
        text: A hooked fighter takes your BS as Stun, and falls prone unless a stability roll (AGI) gets 2 + BS successes.
        then:
          - {do: stun, with: {amount: BS}}
          - {roll: resist, by: target, dice: target.agi, as: footing}
          - say: "{target} needs {=2 + BS} successes to stay up."
          - {give: prone, when: footing < 2 + BS}
      - ruling: "Add {plural(BS, 'foot', 'feet')} to the height of {target}'s fall."
        when: success and superior and target.mounted and target.prone
        heading: Superior
        text: A rider who is pulled down falls as if from BS feet higher.
      - if: target.mounted and target.prone
        text: A rider who falls is pulled from the saddle.
        then:
          - {change: target.mounted, set: false}
          - ruling: "{target} is pulled from the saddle. The damage of the fall is yours to say."
      - if: at == shield
        text: A hooked shield is useless in the next Action, and is lost unless an AGI roll gets 2 + BS successes.
        then:
          - {give: shield-hooked, text: none}
          - {roll: resist, by: target, dice: target.agi, as: grip}
          - say: "{target} needs {=2 + BS} successes to keep the shield."
          - {change: target.shield, set: none, when: grip < 2 + BS}
    card_odds: {to pull them down: target.prone}

procedures:
  wrest:
    summary: >
      The target rolls AGI, with an extra die for a two-handed weapon, and needs as many successes as your BS. If it fails, you keep the
      weapon, drop it at your feet or throw it several yards. One on a lanyard or a chain only dangles, and they can
      get it back by drawing it or with a Quickdraw.
    inputs:
      bonus: {type: number, label: two hands}
      fate: [drop, keep, throw]
    steps:
      - {roll: resist, by: target, dice: target.agi + bonus, as: grip}
      - say: "{target} needs {plural(BS, 'success', 'successes')} to keep hold."
      - if: grip < BS
        then:
          - {signal: weapon_lost, to: target.weapon}
          - if: target.weapon.qualities.lanyard
            then:
              - {change: target.weapon.in_hand, set: false}
              - report: "{target}'s weapon dangles, and can be drawn again"
            else:
              - {change: actor.carrying, add: "[target.weapon]", when: fate == keep}
              - {report: "The weapon falls at {actor}'s feet", when: fate == drop}
              - {report: The weapon is thrown several yards away, when: fate == throw}
              - {change: target.weapon, set: none}

conditions:
  weapon-beaten:
    label: unable to use the weapon
    text: The weapon was beaten aside, and is useless until Refresh.
    on_weapon: true
    until: refresh
    requires:
      - {check: uses != weapon, message: "{actor}'s weapon is beaten aside until Refresh."}
  shield-beaten:
    label: unable to use the shield
    text: The shield was beaten aside, and is useless until Refresh.
    until: refresh
    requires:
      - {check: uses != shield, message: "{actor}'s shield is beaten aside until Refresh."}
  shield-hooked:
    label: caught by the shield
    text: The shield is hooked, and is useless to the end of the next Action.
    until: action_end
    lasts: 2
    requires:
      - {check: uses != shield, message: "{actor}'s shield is hooked."}
