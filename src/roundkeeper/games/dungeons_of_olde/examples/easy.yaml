game: dungeons-of-olde
title: Vermin in the undercroft
notes: The monsters and the spells are Roundkeeper's own.
rules: {edition: 2016}
map: {width: 12, height: 8, walls: [[5, 1], [5, 6], [8, 1], [8, 6]]}

party:
  - name: Aldith
    brawn: 9
    finesse: 7
    savvy: 4
    nerve: 6
    weapon: Broadsword
    armor: Chainmail
    shield: Heater
    skills: {swords: 2, shields: 1, endure: 0}
    abilities: [Parry]
    items: [Healing Potion]
    at: [3, 3]
  - name: Brother Osk
    brawn: 7
    finesse: 6
    savvy: 5
    nerve: 9
    weapon: Club
    armor: Hardened Leather
    shield: Roundel
    skills: {maces: 1, shields: 0, healing: 2}
    spells: [Blessing, Healing Touch]
    at: [3, 4]
  - name: Wren
    brawn: 6
    finesse: 9
    savvy: 6
    nerve: 6
    weapon: Hunting Bow
    spare_weapons: [Backsword]
    armor: Leather
    skills: {bows: 2, fencing: 1, alertness: 1, sneak: 0}
    abilities: [Riposte]
    items: [Potion of the Zephyr]
    at: [1, 5]

enemies:
  - name: Giant Rat
    brawn: 3
    finesse: 6
    savvy: 2
    nerve: 2
    count: 3
    free_steps: 3
    weapon: {name: Teeth, skill: Knives, damage: 1d3, natural: true}
    skills: {knives: 0}
    at: [8, 3]
  - name: Kobold
    brawn: 4
    finesse: 6
    savvy: 5
    nerve: 3
    count: 2
    size: small
    weapon: Javelin
    spare_weapons: [Belt Knife]
    skills: {spears: 0, knives: 0, thrown weapons: 0}
    at: [10, 4]
