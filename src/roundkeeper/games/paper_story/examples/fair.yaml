game: paper-story
title: The staple gang
notes: A fair fight. The beetle flips over when hit from above, and the burr hurts to touch.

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
  - name: Staple beetle
    count: 2
    hp: 14
    coins: 6
    experience: 15
    defense: 1
    traits: ["Weakness (Aerial, flipped)"]
    attacks:
      - name: Clamp
        strikes: [7]
  - name: Tack burr
    hp: 15
    coins: 4
    experience: 10
    traits: [Contact (Spikes), Immune (Aerial)]
    attacks:
      - name: Tack volley
        range: ranged
        strikes: [3, 3]
  - name: Blot
    hp: 15
    coins: 4
    experience: 10
    traits: [Fly, "Weakness (Fire, +2)"]
    attacks:
      - name: Splash
        range: ranged
        strikes: [4]
        statuses: Lingering (poison, 2) for 2 turns
