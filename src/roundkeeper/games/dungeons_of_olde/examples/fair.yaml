game: dungeons-of-olde
title: The toll at Crookback Bridge
notes: The monsters and the spells are Roundkeeper's own.
rules: {edition: 2016}
map: {width: 13, height: 8, walls: [[6, 0], [6, 1], [7, 0], [7, 1], [6, 6], [6, 7], [7, 6], [7, 7], [10, 2]]}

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
  - name: Hobgoblin
    brawn: 7
    finesse: 5
    savvy: 4
    nerve: 5
    count: 3
    weapon: Battle Axe
    armor: Leather
    shield: Roundel
    skills: {axes: 0, shields: 0}
    at: [9, 4]
  - name: Goblin Slinger
    brawn: 4
    finesse: 7
    savvy: 4
    nerve: 3
    count: 2
    size: small
    weapon: Sling
    spare_weapons: [Belt Knife]
    skills: {sling: 0, knives: 0}
    at: [11, 4]
