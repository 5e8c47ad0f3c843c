# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
# Two weapons. Ann hits on 11 or less before any penalty.
game: hero
examples:
  - name: Any attack may use the off hand, at -3 unless ambidextrous
    scene: &paired
      combatants:
        ann: {str: 10, dex: 10, ocv: 5, dcv: 5, weapon: club, off_hand: {dice: 1, ranged: true}}
        bo: {dcv: 5}
    play:
      - {maneuver: strike, dice: {attack: [3, 4, 4], damage: [2, 2, 2, 2]}, expect: {damage: {bo: {stun: 8, body: 4}}}}
      - {maneuver: strike, choose: {hand: off_hand}, dice: {attack: [3, 3, 3]}, expect: {success: false}}
      - {maneuver: strike, choose: {hand: off_hand}, dice: {attack: [3, 3, 2], damage: [5]}, expect: {damage: {bo: {stun: 5, body: 1}}}}
      - {maneuver: snap-shot, choose: {hand: off_hand}, dice: {attack: [3, 3, 2]}, expect: {success: false}}
      - {maneuver: cover, choose: {hand: off_hand}, dice: {attack: [3, 2, 2]}, expect: {success: false}}
      - {maneuver: cover, set: {actor.ambidextrous: true}, choose: {hand: off_hand}, dice: {attack: [3, 3, 3]}, expect: {success: true}}
      - {maneuver: fire-on-covered, dice: {damage: [4]}, expect: {damage: {bo: {stun: 4, body: 1}}}}

  - name: A fighter whose only weapon is in the off hand strikes with it
    scene: *paired
    play:
      - {maneuver: strike, set: {actor.weapon: none}, dice: {attack: [1, 1, 2], damage: [3]}, expect: {damage: {bo: {stun: 3, body: 1}}}}
      - {maneuver: strike, choose: {hand: weapon}, dice: {attack: [3, 4, 4], damage: [3, 3]}, expect: {damage: {bo: {stun: 6, body: 2}}}}

  - name: Rapid Fire asks nothing of a weapon that it does not use
    scene: *paired
    play:
      - &twice {maneuver: rapid-fire, dice: {attack: [[2, 2, 2], [2, 2, 3]], damage: [3]}, expect: {damage: {bo: {stun: 3, body: 1}}}}
      - {<<: *twice, set: {actor.weapon: crossbow}}
      - {<<: *twice, set: {actor.weapon: submachine-gun}, choose: {off_hand_attacks: 2}}
      - {<<: *twice, set: {actor.weapon: blaster}, choose: {hand: off_hand}}
      - {maneuver: rapid-fire, set: {actor.off_hand: crossbow}, dice: {attack: [6, 6, 6]}, expect: {refused: false}}

  - name: A weapon that makes even one of the attacks must qualify
    scene: *paired
    play:
      - {maneuver: rapid-fire, choose: {off_hand_attacks: 1}, expect: {refused: needs a ranged weapon}}
      - {maneuver: rapid-fire, set: {actor.weapon: crossbow}, choose: {off_hand_attacks: 1}, expect: {refused: too slow}}
      - {maneuver: rapid-fire, set: {actor.weapon: submachine-gun}, choose: {off_hand_attacks: 1}, expect: {refused: autofire skill}}
      - {maneuver: sweep, set: {actor.off_hand: club}, choose: {off_hand_attacks: 1}, expect: {refused: cannot use a ranged weapon}}

  - name: A volley with the off hand alone is of three attacks at most
    scene: *paired
    play:
      - {maneuver: rapid-fire, choose: {hand: off_hand, attacks: 4}, expect: {refused: 3 at most}}
      - {maneuver: rapid-fire, choose: {hand: off_hand, off_hand_attacks: 1}, expect: {refused: makes every attack}}
      - {maneuver: rapid-fire, choose: {hand: off_hand, attacks: 3}, dice: {attack: [1, 2, 2]}, expect: {success: false}}
      - {maneuver: sweep, set: {actor.weapon: pistol, actor.off_hand: none}, choose: {off_hand_attacks: 2}, dice: {attack: [6, 6, 6]}, expect: {refused: false}}

  - name: Suppression Fire from the off hand spends that weapon's rounds, and its attacks are at -3
    scene: *paired
    play:
      - {maneuver: suppression-fire, set: {actor.off_hand: submachine-gun}, expect: {check: off_hand.ammo == 25}}
      - {maneuver: end-segment, expect: {check: off_hand.ammo == 20}}
      - {maneuver: suppression-attack, dice: {attack: [2, 2, 2]}, expect: {success: false}}
      - {maneuver: suppression-attack, dice: {attack: [1, 2, 2]}, expect: {success: true}}
