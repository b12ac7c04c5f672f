game: paper-story
title: Ambush in the hedge maze
rules: {edition: 1.6.2}         # otherwise the same fight as paper-story.yaml

party:                          # front to back; `group: NAME` on a member makes a rival party or a faction
  - name: Bramble
    level: 2
    stats: {heart: 3, spirit: 2, courage: 2}
    skills: {athletics: 1, coordination: 3, guard: 2, bully: 2, steady: 1, notice: 2}
    defense: 1
    techniques:
      - name: Vine lash         # with no traits at all it would be the plain attack
        traits: Reach
        free: Reach
      - name: Thorn rake
        traits: Indirect, Strong x2, Weaken (Defense) x2, Commitment (Primary), Unwieldy
        free: Indirect          # the Tech Default set used; the FP cost is worked out (here 4)
        strikes: [3, 3]         # unless stated, each check uses the best Skill allowed, and Unwieldy is on the Primary
    items: [small heal]
  - name: Wick
    stats: {heart: 2, spirit: 3, courage: 1}
    skills: {coordination: 2, aim: 1, trickery: 3, magic: 1, persuade: 2}
    specialisations: {trickery: [Stealth]}    # switched on for a roll by its player, or preset as below
    initiative: Trickery (Stealth)
    techniques:
      - name: Needle jab
        traits: Piercing, Strong, Unwieldy
        free: Piercing
      - name: Sweet talk
        traits: Charm x2, Harmless
        secondary: persuade
    items: [attack booster, reviver, fire burst]
  - name: Kite
    stats: {heart: 2, spirit: 2, courage: 2}
    skills: {athletics: 2, aim: 2, magic: 2, notice: 1, cheer: 2}
    traits: [Fly]
    techniques:
      - name: Dive
        traits: Aerial
        free: Aerial
      - name: Ember shot
        traits: Ranged, Element (Fire), Strong

enemies:
  - name: Snapvine
    count: 2
    hp: 12
    defense: 1
    traits: ["Weakness (Fire, +2)"]
    attacks:
      - name: Bite
        strikes: [3]
        statuses: [{name: Lingering, level: 1, turns: 3, tags: [poison]}]
      - name: Seed spit
        range: ranged
        strikes: [3]
  - name: Hedge moth
    hp: 8
    traits: [Fly]
    attacks:
      - name: Dust
        range: ranged
        strikes: [2, 2]
