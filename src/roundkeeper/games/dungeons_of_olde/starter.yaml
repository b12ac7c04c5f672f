# Dungeons of Olde, by Jeff George. `roundkeeper rules dungeons-of-olde` lists the rules.
game: dungeons-of-olde
title: A new encounter

rules:
  edition: 2016                   # or 2017
  # advanced: true                # in 2017: Running, more kinds of attack, and Reflexes
  # spells:                       # the book has none, so a table writes its own
  #   Frost Lance: {cost: 3, power: 3, range: 6, attack: true, damage: savvy + 2, effect: Slowed, turns: 2}

# Leave the map out to play without one. Squares are [x, y] from the top left.
map: {width: 12, height: 8, walls: [[6, 1], [6, 2], [6, 5], [6, 6]]}
# surprised: [enemies]            # party, enemies or both

party:
  - name: Aldith                  # built from 20 Character Points; `roundkeeper check` shows the cost
    brawn: 9
    finesse: 7
    savvy: 4
    nerve: 6
    weapon: Broadsword            # or changed: {name: Broadsword, attack_bonus: 1}
    armor: Chainmail
    shield: Heater
    skills: {swords: 2, shields: 1, healing: 0}   # each as its bonus, or as a rank like Journeyman
    abilities: [Parry]            # in 2016: Parry, Counterattack, Riposte
    items: [Healing Potion x2]
    at: [2, 3]
    # dice: manual                # its player rolls real dice
  - name: Corvin
    array: 9, 7, 6, 4             # ready-made Stats, in any order
    brawn: 4
    finesse: 7
    savvy: 9
    nerve: 6
    package: Wizard               # ready-made skills; its choices go in `skills`
    skills: {knives: 0}
    weapon: Dagger
    spells: [Fire Bolt, Mage Ward]  # these two are Roundkeeper's
    at: [1, 4]
    # wounds: 2                   # HP lost before the fight
    # effects: [Blessed (2)]      # with the turns left

enemies:
  - name: Orc
    count: 2
    brawn: 8
    finesse: 5
    savvy: 4
    nerve: 5
    weapon: Battle Axe            # or written out: {name: Claws, damage: 1d6, natural: true}
    armor: Leather
    skills: {axes: 0}
    at: [9, 4]
    # hp: 14                      # if not Brawn + Nerve/2
    # hidden: true                # until the GM reveals it
    # bot: true                   # a bot plays it
