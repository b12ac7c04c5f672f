game: paper-story
title: Summoners on bad ground
terrain: [Spikes 2, {name: Lava, at: Slag}, {name: Overgrown, turns: 3}, {name: Rain, at: Fen}]

party:
  - name: Fen
    level: 4
    stats: {heart: 3, spirit: 4, courage: 2}
    skills: {magic: 4, trickery: 5, coordination: 2, cheer: 2, heal: 2}
    traits: ["Immune (Water, heals 1)"]
    techniques:
      - name: Call up
        traits: Minion x3, Harmless, Boost (Defense)
        minions:
          - {name: Mote, count: 2, power: 1, traits: "Fly, Weakness (Fire, +1)"}
          - {name: Nurse, hp: 5, technique: "Hearty x2, Harmless", traits: Resilient}
          - {name: Golem, hp: 9, power: 2, technique: "Terrain (Static), Launch", place: front}
      - name: Rough call
        traits: Minion, Lucky Hit (Strong)
        minions: [{name: Imp, hp: 7, technique: "Coin Toss (Burst | Exhausting)"}]
    items: slow heal, tonic
  - name: Gantry
    level: 4
    stats: {heart: 4, spirit: 3, courage: 2}
    skills: {coordination: 4, athletics: 3, guard: 3, bully: 3, cheer: 2}
    traits: [True Construct, Elevation, Contact (Shock), "Contact (Spikes, 2)"]
    techniques:
      - name: Heave together
        traits: Team, Strong, Launch x2, Unwieldy (Secondary)
      - name: Scatter
        traits: Group, Divider x2, Swap, Harmless

enemies:
  - name: Slag
    count: 2
    hp: 14
    traits: ["Immune (Fire, heals 1)", "Weakness (Water, flipped)"]
    attacks:
      - {name: Roll, strikes: [6], traits: Spillover}
      - {name: Spatter, targets: group, strikes: [1], tags: Fire, cooldown: 1}
  - name: Thistle
    hp: 9
    difficulty: 1
    traits: [Hover, Contact (Spikes)]
    attacks: [{name: Jab, range: selective, strikes: [2, 2]}]
