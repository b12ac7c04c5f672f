# Action Points is Roundkeeper's own light game, every rule of which is data.
game: action-points
title: The mill yard
map:
  width: 14
  height: 9
  walls: [[6, 0], [6, 1], [6, 2], [6, 6], [6, 7], [6, 8], [10, 2], [10, 6]]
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
  - name: Toll Reaver
    count: 2
    might: 8
    health: 16
    armor: 1
    weapon: {name: Billhook, bonus: 1}
    at: [8, 4]
  - name: Poacher
    count: 2
    might: 6
    health: 11
    weapon: Bow
    spare_weapons: [Sword]
    at: [12, 4]
