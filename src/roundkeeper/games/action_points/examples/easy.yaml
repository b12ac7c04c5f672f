# Action Points is Roundkeeper's own light game, every rule of which is data.
game: action-points
title: Cutpurses at the ford
map:
  width: 12
  height: 8
  walls: [[4, 1], [7, 6], [8, 6]]
party_at: [2, 4]

party:
  - name: Maren Tolliver
    finesse: 7
    might: 9
    spirit: 5
    health: 22
    armor: 2
    weapon: Sword
    items: [Healing Potion]
  - name: Osk
    finesse: 9
    might: 6
    spirit: 6
    health: 15
    armor: 1
    weapon: Bow
    spare_weapons: [Sword]
    items: [Potion of the Zephyr]
  - name: Sister Ilvane
    finesse: 7
    might: 5
    spirit: 9
    health: 16
    armor: 1
    weapon: Mace
    actions: [Heal]
    spells: [Ember]

enemies:
  - name: Cutpurse
    count: 5
    finesse: 8
    might: 5
    health: 9
    weapon: {name: Knife, bonus: 0}
    at: [8, 3]
