game: paper-story
title: The Guillotine Baron
notes: A deadly fight. The Baron resists Statuses, and his sweep hits the whole party.

party:
  - name: Tamsin Foldwell
    level: 2
    stats: {heart: 3, spirit: 2, courage: 2}
    skills: {coordination: 3, guard: 3, athletics: 2, bully: 2, steady: 1}
    defense: 1
    techniques:
      - name: Ruler whack
        traits: Tool (Indirect), Strong
        free: Tool
      - name: Crease
        traits: Strong x2, Weaken (Defense), Unwieldy
        free: Strong
    items: [Mushroom]
  - name: Orrin Gum
    level: 2
    stats: {heart: 2, spirit: 3, courage: 2}
    skills: {aim: 3, magic: 2, heal: 3, guard: 1, steady: 1, notice: 1}
    initiative: Notice
    techniques:
      - name: Paste pellet
        traits: Ranged
        free: Ranged
      - name: Mend
        traits: Hearty x3, Empower x2, Harmless
        free: Hearty x2
    items: [Life Shroom]
  - name: Pennant
    level: 2
    stats: {heart: 2, spirit: 3, courage: 2}
    skills: {athletics: 3, aim: 2, magic: 2, guard: 1, cheer: 2, steady: 1}
    traits: [Fly]
    techniques:
      - name: Nosedive
        traits: Aerial
        free: Aerial
      - name: Cinder streamer
        traits: Ranged, Element (Fire), Strong, Lingering x2, Cooldown
        free: Ranged, Element
    items: [Fire Burst]

enemies:
  - name: Offcut
    count: 2
    hp: 13
    coins: 5
    experience: 10
    attacks:
      - name: Paper cut
        range: selective
        strikes: [4]
  - name: Guillotine Baron
    hp: 39
    coins: 50
    experience: 90
    defense: 1
    status_resistance: 1
    traits: ["Resist 1 (Fire)"]
    attacks:
      - name: Chop
        range: reach
        strikes: [9]
      - name: Clean sweep
        targets: group
        strikes: [5]
        cooldown: 2
