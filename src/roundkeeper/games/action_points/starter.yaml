# Action Points is Roundkeeper's own light game, grown from one page of Dungeons of Olde.
# Its costs, attacks, damage and these stats are all data, and yours to replace.
game: action-points
title: A new encounter

# Leave the map out to play without one. Squares are [x, y] from the top left.
map: {width: 12, height: 8, walls: [[6, 1], [6, 2], [6, 5], [6, 6]]}

# All optional. `rules: my-rules.yaml` reads them from a file; `roundkeeper rules action-points` lists them.
rules:
  free_steps: 2
  # effect_die: {10: 1d8+2}       # replaces that row of the table
  actions:
    # Attack: {cost: 4}           # changes one key of a default
    Shove:                        # adds an action, whose result the GM gives
      cost: 2
      target: enemy
      adjust_self: {defense: -1}  # until Reset
      at_table: true
      text: The target is pushed back a step, or loses its footing.

party:
  - name: Keen
    finesse: 9                    # chooses the die for AP; 7 is ordinary
    might: 6                      # and for damage
    spirit: 7                     # and for healing and spells
    health: 16
    armor: 1
    weapon: Sword                 # or written out: {name: Pike, bonus: 2, range: 2}
    spare_weapons: [Bow]
    items: [Potion of the Zephyr, Healing Potion x2]
    actions: [Shove]              # beyond Attack, Rushed Attack, Defend and Use Item
    at: [2, 3]
    # dice: manual                # its player rolls real dice
  - name: Fustus
    finesse: 7
    might: 8
    spirit: 9
    health: 20
    armor: 2
    weapon: Mace
    actions: [Heal]
    at: [2, 4]
    # spells: [Ward]
    # wounds: 5                   # Health lost before the fight
    # effects: [Poisoned (2)]     # with the turns left

enemies:
  - name: Hobgoblin
    count: 2
    finesse: 7
    might: 7
    spirit: 5
    health: 14
    armor: 1
    weapon: Sword
    at: [9, 4]
    # defense: 1                  # where its Defense track starts
    # hidden: true                # until the GM reveals it
    # bot: true                   # a bot plays it
