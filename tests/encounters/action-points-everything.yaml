# Uses every default action, spell, item, weapon and effect, and every key that a table's own can have.
game: action-points
title: Everything at once
map: {width: 10, height: 7, walls: [[4, 0], [4, 1], [4, 5], [7, 3]]}
party_at: [1, 3]

rules:
  effect_die: {10: 2d4+2, 15: 2d8-1d4}
  min_ap: 2
  free_steps: 3
  max_turns: 12
  death_at: -6
  actions:
    Use Item: {per_turn: 2}
    Feint: {cost: 1, target: enemy, attack_roll: true, adjust_target: {defense: -2}, per_turn: 1}
    Cleave: {cost: 4, weapon: true, damage: 1d4, attack_bonus: -1, adjust_self: Defense -2}
    Sprint: {cost: 0, adjust_self: {free_steps: 2}, per_fight: 2}
    Trip: {cost: 2, target: enemy, attack_roll: true, at_table: true, text: The target may lose its footing.}
    Venomous Bite: {cost: 3, weapon: true, effect: Poisoned, turns: 2}
  spells:
    Thunderclap: {cost: 3, at_table: true, adjust_self: {attack: -1}, text: Everyone near is shaken.}
    Needle: {cost: 2, target: anyone, range: 4, damage: 2, ignores_armor: true}
    Mending Moss: {cost: 2, target: ally, range: 3, effect: Knitting, aliases: [moss]}
    Haunt: {cost: 2, target: enemy, range: 8, effect: Haunted}
  weapons:
    Rapier: {damage: finesse - 1, adjust: {attack: 1}}
  items:
    Ring of Haste: {adjust: {ap: 1, finesse: 1}}
    Fire Flask: {cost: 2, range: 4, damage: 2d4, attack_roll: true}
    War Horn: {reusable: true, adjust_self: {damage: 1, might: 2}}
    Old Map: {text: It shows a way round the marsh.}
  effects:
    Knitting: {turns: 2, heal: spirit, adjust: {armor: 1, spirit: -1}}
    Haunted: {turns: 2, at_table: true, text: Something whispers.}

party:
  - name: Brann
    might: 10
    health: 22
    armor: 2
    attack: 1
    weapon: Sword
    spare_weapons: [Bow, Unarmed]
    items: [Shield, Healing Potion x2, War Horn, Old Map]
    actions: [Cleave, Trip]
    wounds: 4
  - name: Tamsin
    finesse: 9
    health: 15
    weapon: Rapier
    items: [Potion of the Zephyr, Ring of Haste, Fire Flask x2, Antidote]
    actions: [Feint, Sprint]
    effects: [Poisoned (2)]
  - name: Odo
    spirit: 14
    health: 14
    weapon: Mace
    actions: [Heal]
    spells: [Ember, Ward, Thunderclap, Mending Moss]
  - {name: Page, health: 6, wounds: 7, at: [0, 0]}

enemies:
  - {name: Adder, count: 2, might: 3, health: 7, actions: [Venomous Bite], at: [6, 3]}
  - {name: Hexer, spirit: 8, health: 14, spells: [Hobble, Needle, Haunt], revealed: true, at: [9, 3]}
  - {name: Poacher, health: 10, defense: 1, weapon: Bow, spare_weapons: Mace, items: Healing Potion, at: [8, 6]}
  - {name: Lurker, count: 2, health: 8, weapon: {name: Pike, bonus: 2, range: 2}, hidden: true, at: [5, 0]}
