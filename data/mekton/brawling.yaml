# yaml-language-server: $schema=../../schemas/mekton.rulebook.schema.json
game: mekton
rulebook: mekton

maneuvers:
  throw-opponent:
    summary: Heave the target off its feet.
    tags: [attack, knockdown]
    accuracy: 0
    hands_needed: 2
    effects:
      - report: "{target} is thrown into an adjacent hex"
      - do: break-holds
      - do: lose-action
      - give: prone

  slam:
    summary: A throw that is meant to break something.
    tags: [attack, knockdown]
    accuracy: -1
    damage: 1 + Arm Bonus
    hands_needed: 2
    effects:
      - report: "{target} is hurled into any adjacent hex"
      - do: break-holds
      - do: lose-action
      - give: prone

  trip:
    name: Trip or Sweep
    summary: Take the target's legs from under it.
    tags: [attack, knockdown]
    accuracy: +1
    feet_needed: 2
    effects:
      - do: lose-action
      - give: prone

  tackle:
    summary: Crash bodily into the target.
    tags: [attack, knockdown]
    accuracy: +1
    hands_needed: 2
    feet_needed: 2
    effects:
      - report: "{target} is knocked back one hex"
      - do: break-holds
      - do: lose-action
      - give: prone
      - {give: prone, to: actor}

  drop:
    summary: A running leap onto the target.
    tags: [attack, knockdown]
    choices:
      hexes:
        min: 0
        max: 2 * Movement
        default: Movement
        summary: The hexes run beforehand, in up to two actions.
        text: how far you run first, in up to two actions of movement, one after the other.
    cost: {value: 2 if hexes > Movement else 1, text: "1, or 2 if you run further than your Movement"}
    accuracy: -2
    damage: {value: 1 + floor(hexes / 2), text: "1, and 1 more for every two hexes that you run"}
    location: torso
    hands_needed: 2
    feet_needed: 2
    requires:
      - check: hexes == 0
        when: prone
        message: "{actor} is prone, and cannot run. Stand up first, or leap with `hexes` at 0."
        text: You cannot run while you are prone.
    steps:
      - report: "{actor} runs {plural(hexes, 'hex', 'hexes')} and leaps"
        text: none
      - inherited
    effects:
      - report: "{target} is knocked back one hex"
      - do: break-holds
      - do: lose-action
      - give: prone
      - {give: prone, to: actor, always: true, text: "You end up prone, in the hex that you leapt at."}
      - if: hexes > 0
        always: true
        text: If you ran, you let go of anyone that you held.
        then: [{end: pinning, to: actor}, {end: netting, to: actor}]

  stand-up:
    summary: Get the machine back on its feet.
    supporting: true
    extends: action
    tags: [action]
    sample: floored
    requires:
      - check: prone
        message: "{actor} is already standing."
        text: You must be prone.
    effects:
      - {end: prone, to: actor}

conditions:
  prone: On the ground until standing up. What that costs is the game master's to say.
