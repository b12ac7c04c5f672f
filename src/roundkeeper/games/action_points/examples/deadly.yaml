# Action Points is Roundkeeper's own light game, every rule of which is data.
game: action-points
title: The fen witch's causeway
map:
  width: 14
  height: 9
  walls: [[5, 1], [5, 2], [5, 6], [5, 7], [8, 2], [8, 6], [9, 2], [9, 6]]
party_at: [1, 4]

rules:
  actions:
    Venomous Bite: {cost: 3, weapon: true, effect: Poisoned}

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
  - name: Peat Ogre
    finesse: 6
    might: 12
    health: 38
    armor: 2
    weapon: {name: Fence Post, bonus: 1}
    at: [8, 4]
  - name: Mother Sedge
    might: 4
    spirit: 8
    health: 15
    spells: [Ember, Hobble]
    at: [12, 4]
  - name: Fen Adder
    count: 3
    might: 5
    health: 8
    weapon: {name: Fangs, bonus: 0}
    actions: [Venomous Bite]
    at: [9, 5]
