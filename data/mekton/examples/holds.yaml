# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
game: mekton
examples:
  - name: Only a net can entangle
    # Red attacks with 10 against an evasion of 10, and blue with 9 against 9. So only the dice and the WA decide.
    scene: &duel
      combatants:
        red: {reflexes: 8, maneuver_value: -2, mecha_fighting: 4, mecha_piloting: 3, body: 7, intelligence: 4,
              notice: 1, arm_bonus: 3, movement: 4}
        blue: {reflexes: 7, maneuver_value: -1, mecha_fighting: 3, mecha_piloting: 4, body: 5, intelligence: 6,
               notice: 2, armor: 1}
    play:
      - {maneuver: entangle, expect: {refused: needs a net}}
      - {maneuver: entangle, set: {actor.weapon: sword}, expect: {refused: needs a net}}

  - name: Entangle takes its WA from the net, and holds the target in its hex
    scene: *duel
    play:
      - maneuver: entangle
        set: {actor.weapon: {kind: net, accuracy: 2}}
        dice: {attack: [4], defense: [6]}
        expect: {success: false, lacks: {blue: [entangled]}}
      - maneuver: entangle
        dice: {attack: [5], defense: [6]}
        expect:
          success: true
          rolls: {attack: [17], contest: []}
          damage: {}
          has: {blue: [entangled]}
          says: [cannot leave its hex]

  - name: A net in the off hand is cast with its own WA, if that arm is free
    scene:
      combatants:
        red: {reflexes: 6, weapon: sword, off_hand: weighted-net, conditions: [pinned]}
        blue: {reflexes: 6}
    play:
      - {maneuver: entangle, dice: {attack: [8], defense: [6]}, expect: {success: true, rolls: {attack: [13]}}}
      - maneuver: entangle
        set: {actor.conditions: [{name: pinned, weapon_arm: false, other_arm: true}], target.conditions: []}
        expect: {refused: weapon is not free}

  - name: An entangled mek can do nothing but try to escape
    scene: &netted
      combatants:
        red: {reflexes: 5, body: 4, conditions: [entangled]}
        blue: {reflexes: 6, body: 6}
    play:
      - {maneuver: trip, expect: {refused: can only try to escape}}
      - {maneuver: feint, expect: {refused: can only try to escape}}
      - {maneuver: stand-up, using: [prone], expect: {refused: can only try to escape}}

  - name: An entangled mek evades with the die alone
    scene: *netted
    play:
      - {maneuver: trip, actor: blue, dice: {attack: [2], defense: [8]}, expect: {success: true, rolls: {defense: [8]}}}

  - name: An escape takes an action and a contest of Body, with no attack roll, and a tie fails
    scene: *netted
    play:
      - maneuver: escape
        dice: {contest: [6], resist: [4]}
        expect: {success: false, rolls: {attack: [], contest: [10], resist: [10]}, has: {red: [entangled]}}
      - maneuver: escape
        dice: {contest: [7], resist: [4]}
        expect: {success: true, lacks: {red: [entangled]}, traits: {red: {actions: 0}}}

  - name: There is no escaping from one who has no hold
    scene: *duel
    play:
      - {maneuver: escape, expect: {refused: has no hold}}

  - name: A grab is at +1, and takes the object if it hits and then wins a contest of Body
    scene: *duel
    play:
      - maneuver: grab
        set: {target.weapon: sword}
        dice: {attack: [5], defense: [5], contest: [4], resist: [5]}
        expect:
          success: true
          rolls: {attack: [16], contest: [11], resist: [10], location: []}
          damage: {}
          traits: {red: {weapon: sword}}
          check: not has(target.weapon)

  - name: A grab that misses has no contest, and one that ties the contest takes nothing
    scene: *duel
    play:
      - maneuver: grab
        set: {target.weapon: sword}
        dice: {attack: [4], defense: [5]}
        expect: {success: false, rolls: {contest: [], resist: []}}
      - maneuver: grab
        dice: {attack: [9], defense: [5], contest: [3], resist: [5]}
        expect: {success: false, traits: {blue: {weapon: sword}}, check: not has(weapon)}

  - name: A grab needs something to take, and a hand to take it with
    scene: *duel
    play:
      - {maneuver: grab, expect: {refused: nothing in that hand}}
      - {maneuver: grab, set: {target.weapon: sword}, choose: {take: off_hand}, expect: {refused: nothing in that hand}}
      - {maneuver: grab, set: {actor.hands: 0}, expect: {refused: 1 free hand}}

  - name: What is grabbed goes to the off hand if the other is full, and is carried if both are
    scene: *duel
    play:
      - maneuver: grab
        set: {actor.weapon: net, target.weapon: sword, target.off_hand: beam-rifle}
        choose: {take: off_hand}
        dice: &win {attack: [9], defense: [2], contest: [9], resist: [2]}
        expect:
          traits: {red: {weapon: net, off_hand: beam-rifle}, blue: {weapon: sword}}
          check: not has(target.off_hand)
      - {maneuver: grab, dice: *win, expect: {traits: {red: {weapon: net, off_hand: beam-rifle, carrying: [sword]}}}}

  - name: One hand is enough for a grab, but it wields only one thing
    scene: *duel
    play:
      - maneuver: grab
        set: {actor.hands: 1, actor.weapon: net, target.off_hand: sword}
        dice: *win
        expect: {success: true, traits: {red: {carrying: [sword]}}, check: not has(off_hand)}

  - name: What is grabbed never goes to a pinned arm
    scene: *duel
    play:
      - maneuver: grab
        set: {actor.conditions: [pinned], target.weapon: sword}
        dice: *win
        expect: {traits: {red: {off_hand: sword}}, check: not has(weapon)}

  - name: A pin must hit and win a contest of Body, and then ties up one arm of each
    scene: *duel
    play:
      - maneuver: pin
        dice: {attack: [6], defense: [5], contest: [2], resist: [4]}
        expect: {success: false, rolls: {attack: [16]}, lacks: {blue: [pinned]}}
      - maneuver: pin
        dice: {attack: [6], defense: [5], contest: [3], resist: [4]}
        expect:
          success: true
          damage: {}
          has: {red: [pinning], blue: [pinned]}
          says: [cannot use any system]
          check: [free_hands == 1, target.free_hands == 1]

  - name: A pin takes one hand
    scene: *duel
    play:
      - {maneuver: pin, set: {actor.hands: 0}, expect: {refused: 1 free hand}}
      - {maneuver: pin, set: {actor.hands: 1}, dice: *win, expect: {success: true, check: free_hands == 0}}

  - name: Neither side of a pin has two hands for a throw
    scene: pinned
    play:
      - {maneuver: throw-opponent, expect: {refused: 2 free hands}}
      - {maneuver: throw-opponent, actor: blue, expect: {refused: 2 free hands}}
      - {maneuver: trip, dice: *win, expect: {success: true}}

  - name: A weapon in a pinned arm cannot be used until an escape, which frees both sides
    scene: pinned
    play:
      - {maneuver: entangle, expect: {refused: weapon is not free}}
      - {maneuver: escape, dice: *win, expect: {success: true, lacks: {red: [pinned], blue: [pinning]}}}
      - {maneuver: entangle, dice: *win, expect: {success: true}}

  - name: A pin on the other arm leaves the weapon in use
    scene: hangar
    play:
      - {maneuver: pin, actor: blue, choose: {arm: other_arm}, dice: *win, expect: {check: target.free_hands == 1}}
      - {maneuver: entangle, dice: *win, expect: {success: true}}

  - name: A mek that pins with one arm can use its weapon, and one that pins with both cannot
    scene: pinning
    play:
      - {maneuver: entangle, dice: {attack: [2], defense: [9]}, expect: {success: false}}
      - {maneuver: pin, dice: *win, expect: {success: true}}
      - {maneuver: end-turn}
      - {maneuver: entangle, expect: {refused: weapon is not free}}

  - name: A second pin takes the arm that is left
    scene: *duel
    play:
      - {maneuver: pin, dice: *win}
      - {maneuver: pin, choose: {arm: weapon_arm}, expect: {refused: already pinned}}
      - {maneuver: pin, dice: *win, expect: {check: [free_hands == 0, target.free_hands == 0]}}

  - name: A bear hug is at -1, and ties up both arms of each if it wins the contest
    scene: *duel
    play:
      - maneuver: bear-hug
        dice: {attack: [7], defense: [5], contest: [5], resist: [7]}
        expect: {success: false, rolls: {attack: [16], contest: [12], resist: [12]}, lacks: {blue: [pinned]}}
      - maneuver: bear-hug
        dice: {attack: [7], defense: [5], contest: [6], resist: [7]}
        expect:
          success: true
          damage: {}
          has: {blue: [pinned]}
          says: [in either arm]
          check: [free_hands == 0, target.free_hands == 0]
      - {maneuver: pin, actor: blue, expect: {refused: 1 free hand}}

  - name: A bear hug takes two hands
    scene: *duel
    play:
      - {maneuver: bear-hug, set: {actor.hands: 1}, expect: {refused: 2 free hands}}

  - name: An escape breaks only the hold of the mek that it is made against
    scene:
      combatants:
        red:
          body: 5
          conditions: [{name: pinned, giver: blue}, {name: pinned, giver: green, weapon_arm: false, other_arm: true}]
        blue: {body: 5}
        green: {body: 5}
    play:
      - maneuver: escape
        target: green
        dice: *win
        expect: {has: {red: [pinned], blue: [pinning]}, lacks: {green: [pinning]}, check: free_hands == 1}

  - name: Letting go of a pin takes no action
    scene: pinning
    play:
      - {maneuver: let-go, set: {actor.actions: 0}, expect: {success: true, lacks: {red: [pinning], blue: [pinned]}}}
      - {maneuver: let-go, expect: {refused: is not pinning}}
