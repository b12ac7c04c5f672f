game: dungeons-of-olde
title: Everything at once
rules:
  edition: 2017
  advanced: true
  count_ammunition: true
  max_turns: 30
  weapons:
    Wightbane: {skill: Swords, damage: 1d8, minimum: 7, two_handed_minimum: 5, attack_bonus: 1, bane: undead}
  spells:
    Glare: {power: 1, range: 5, attack: true, effect: Blinded, turns: 2, spoken: false}
    Muddle: {power: 1, range: 5, attack: true, effect: Dazed, turns: 1, many: true}
    Bind: {power: 2, range: 4, attack: true, effect: Restrained, turns: 2}
    Venom: {power: 1, range: 3, attack: true, damage: savvy + 1d4 - 1, ignores_armor: true, effect: Poisoned}
    Purge: {power: 1, divine: true, target: ally, range: 3, ends: [Poisoned, Bleeding, Blinded]}
    Omen: {power: 1, divine: true, at_table: true, text: The GM gives a hint.}
  items:
    Smelling Salts: {cost: 1, target: ally, ends: [Stunned], reusable: true}
map: {width: 11, height: 8, walls: [[4, 1], [5, 2], [5, 5], [5, 6], [8, 3]]}
surprised: [enemies]

party:
  - name: Ysolde
    array: 9, 7, 6, 4
    package: Warrior
    character_points: 40
    skills: {swords: Master, shields: Journeyman, thrown weapons: 0, tumble: 0}
    weapon: Wightbane
    spare_weapons: [Javelin x2]
    armor: Brigandine
    helm: true
    shield: Kite
    abilities: [Parry, Counterattack]
    items: [Healing Potion, Ring of Regeneration, Belt of Brawn, Smelling Salts]
    at: [2, 3]
  - name: Fenn
    size: small
    brawn: 6
    finesse: 9
    savvy: 8
    nerve: 7
    character_points: 30
    skills: {crossbows: 1, fencing: 2, "Knowledge: Tombs": 0, healing: 0}
    weapon: Crossbow
    spare_weapons: [Rapier, Throwing Knife]
    shield: Buckler
    ammunition: 3
    abilities: [Riposte]
    spells: [Fire Bolt, Glare, Healing Touch, Blessing, Purge, Omen]
    items: [Scroll of Fire Bolt, Potion of the Zephyr, Ring of Protection]
    wounds: 2
    effects: [Bleeding]
    at: [1, 4]

enemies:
  - name: Skeleton
    count: 2
    kind: undead
    brawn: 8
    finesse: 6
    weapon: Spear
    spare_weapons: [Improvised Weapon]
    skills: [Spears, Thrown Weapons]
    at: [7, 4]
  - name: Bone Witch
    savvy: 10
    nerve: 8
    weapon: Shortsword
    skills: {fencing: 3}
    abilities: [Counterattack, Riposte]
    spells: [Muddle, Bind, Venom, Dread, Tanglevine]
    at: [9, 2]
  - name: Lurker
    hidden: true
    brawn: 10
    finesse: 7
    weapon: Arbalest
    armor: 2
    effects: [Fatigued (3)]
    at: [9, 6]
