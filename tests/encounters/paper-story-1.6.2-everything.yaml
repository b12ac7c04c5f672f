game: paper-story
title: Everything that 1.6.2 changes
rules: {edition: 1.6.2}
initiative: Notice

party:
  - name: Crease
    level: 6
    stats: {heart: 4, spirit: 4, courage: 3}
    skills: {coordination: 4, guard: 3, athletics: 2, heal: 3, notice: 3, steady: 2}
    traits: [Legless]
    sp: 6
    techniques:
      - name: Fold and mend
        traits: Strong, Unwieldy, Split (Hearty x2, Drip-Feed)
      - name: Paper cut
        traits: Versatile (Repeat | Burst, Drain), Limitation (needs a dry edge)
      - name: Sharp edges
        traits: Counter (Duration, Indirect), Self, Daze
    items: [Mushroom, Fire Flower, Thunder Bolt]
    badges: [Heart Plus]
    spare_badges: [Multibounce, Power Plus]
  - name: Vellum
    level: 6
    stats: {heart: 2, spirit: 6, courage: 3}
    skills: {magic: 4, knowhow: 3, trickery: 4, notice: 3, bully: 2}
    traits: [Mirage, Devotion (Fire), Fly]
    sp: 10
    techniques:
      - name: Lend wings
        traits: Bestow (Fly) x2, Harmless
      - name: Paper dolls
        traits: Minion x3, Harmless
        minions:
          - {name: Doll, hp: 3, power: 1}
          - {name: Big doll, hp: 9, power: 1, defense: 1}
      - name: Howl
        traits: Fear x2, All, Safe, Boost (Attack), Unwieldy

enemies:
  - name: Stapler
    count: 2
    hp: 12
    defense: 1
    traits: ["Contact (Spikes)", "Immune (Contact)", "Resist 1 (Fire)", "Weakness (Fire, +2)"]
    attacks:
      - {name: Snap, strikes: [2, 2], statuses: ["Stunned 2 for 2 turns", "Lingering for 2 turns"]}
  - name: Shredder
    hp: 16
    attacks:
      - {name: Confetti, range: ranged, strikes: [2, 2, 2]}
      - {name: Drop, range: aerial, strikes: [5], cooldown: 1}
