# As much of the game as one file can hold. The builds are far richer than their levels allow.
game: paper-story
title: Everything at once
rules: {minimum_damage: before-defense, max_rounds: 8}
terrain: [Rain, {name: Ink pool, level: 1, turns: 2, at: Knot}]
groups: [{name: Wardens, allies: [party]}]

catalogue:
  items:
    - {name: fizz, effects: ["attack +1", "trait (Fly)"], turns: 2}
    - {name: riddle, text: The target must answer a riddle.}
  badges:
    - {name: lucky pin, bp: 1, effects: "dice +1 (Primary), victory-fp 2"}
  terrains:
    - {name: Ink pool, effects: ["harder 1 (Dodge)", "regain-fp 1"], text: stains.}

party:
  - name: Ash
    level: 12
    stats: {heart: 4, spirit: 6, courage: 4}
    skills: {coordination: 3, athletics: 2, guard: 2, bully: 3, steady: 2, perform: 2, magic: 2}
    specialisations: {perform: [Stylish], magic: [Sparks]}
    power: 2
    traits: [Resilient, "Contact (Fire, Lingering)", "Latent (slow heal, 3 FP)"]
    gear: [super mallet]
    badges: [heavy hit badge, second chance badge, lucky pin, mending badge]
    sp: 7
    items: [fizz, reviver, storm, tremor, ember cloak]
    techniques:
      - {name: Hurl, traits: "Throw, Strong, Launch, Blowback"}
      - {name: Gamble, traits: "Coin Toss (Strong x2 | Exhausting), Drain, Spillover"}
      - {name: Riposte, traits: "Counter, Self, Daze x2, Lengthen"}
      - {name: Long fuse, traits: "Delayed, Burst, Element (Blast), Alternative (Coins)"}
  - name: Brook
    level: 12
    stats: {heart: 3, spirit: 7, courage: 3}
    skills: {aim: 2, magic: 4, heal: 2, trickery: 3, cheer: 2, persuade: 2}
    traits: [Fly, Efficient, "Weakness (Shock, +1, Dazed)", Mimicry]
    power: 1
    reaction: dodge
    statuses: Hustled (1) for 2 turns
    items: [tonic, time stop, riddle, small heal x2]
    techniques:
      - {name: Beguile, traits: "Charm x2, Confuse, Lacking (Confuse), Ranged, Harmless"}
      - {name: Second spring, traits: "Revive, Hearty x2, Dismiss, Harmless, Cooldown"}
      - {name: Paper dolls, traits: "Minion x2, Boost (Attack), Harmless"}
      - {name: Scatter, traits: "Aerial, Divider, Terrain (Ink pool), Conditional (Divider when it rains)"}
  - name: Cog
    group: Wardens
    level: 12
    stats: {heart: 3, spirit: 5, courage: 3}
    skills: {coordination: 2, crafts: 2, cheer: 3, trickery: 2, guard: 1}
    traits: ["Construct (True)", Hover]
    power: 1
    power_up: ember cloak
    wounds: 4
    techniques:
      - {name: Lesson, traits: "Tutor (Strong), Flowery, Team, Harmless"}
      - {name: Pickpocket, traits: "Overrun, Snatch, Fear, Situational (only in a crowd)"}
      - {name: Spin, traits: "Repeat, Lucky Hit (Piercing), Fumble (Penalty (Dazed 2 for 2 turns))"}
  - name: Dross
    group: Rivals
    stats: {heart: 2, spirit: 2, courage: 2}
    skills: {coordination: 3, guard: 2, trickery: 2, bully: 2}
    techniques:
      - {name: Jeer, traits: "Provoke, Swap, Disarm (Melee)"}

enemies:
  - name: Knot
    count: 2
    hp: 14
    defense: 1
    traits: [Contact (Spikes), Immune (Aerial), Resilient]
    items: [small heal]
    attacks:
      - {name: Lash, strikes: [2, 2], statuses: "Weakened (Defense) 1 for 2 turns"}
      - {name: Rumble, range: quake, strikes: [2], cooldown: 1}
  - name: Lantern
    hp: 16
    fp: 4
    difficulty: 1
    status_resistance: 1
    traits: [Elevation, "Immune (Fire, heals 1)", "Weakness (Water, double damage)"]
    attacks:
      - {name: Glare, range: ranged, strikes: [3], tags: [Shock], traits: [Homing]}
      - {name: Lure, range: ranged, fp: 2, statuses: ["Charmed (2) for 2 turns", "Confused (2) for 2 turns"]}
      - {name: Warm, targets: allies, heals: 3, statuses: Secure}
  - name: Magpie
    group: Thieves
    hp: 8
    traits: [Fly]
    attacks:
      - {name: Peck, strikes: [2], statuses: "Stunned (3) for 2 turns"}
  - name: Lurker
    hp: 6
    hidden: true
