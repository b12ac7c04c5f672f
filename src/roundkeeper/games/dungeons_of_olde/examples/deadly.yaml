game: dungeons-of-olde
title: The barrow wakes
notes: The monsters and the spells are Roundkeeper's own.
rules: {edition: 2016}
map: {width: 13, height: 9, walls: [[5, 1], [5, 2], [5, 6], [5, 7], [9, 1], [9, 2], [9, 6], [9, 7]]}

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
  - name: Barrow Knight
    brawn: 11
    finesse: 7
    savvy: 5
    nerve: 9
    weapon: Bastard Sword
    armor: Chainmail
    helm: true
    shield: Heater
    skills: {swords: 2, shields: 1}
    abilities: [Parry]
    spells: [Dread]
    at: [11, 4]
  - name: Skeleton
    brawn: 6
    finesse: 5
    savvy: 2
    nerve: 2
    count: 8
    weapon: Shortsword
    shield: Roundel
    skills: {swords: 0, shields: 0}
    at: [8, 4]
