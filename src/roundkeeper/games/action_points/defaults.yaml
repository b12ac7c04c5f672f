# What Roundkeeper plays by unless a table says otherwise, in the form that `rules:` takes.
# Only the three lines marked "the page" are from "Reset Phase" in Dungeons of Olde. All the rest is ours.

effect_die:                     # by Modified score; past the last row, each point adds 1
  1: 1
  2: 1d2
  3: 1d2+1
  4: 1d4
  5: 1d4+1
  6: 1d6
  7: 1d6+1
  8: 1d8
  9: 1d8+1                      # the page (A13)
  10: 1d10
  11: 1d10+1
  12: 1d12

actions:                        # A27
  Attack: {cost: 3, weapon: true, attack_bonus: 1, everyone: true, aliases: [hit, shoot]}
  Rushed Attack:
    cost: 2
    weapon: true
    adjust_self: {defense: -1}  # the page (A7)
    everyone: true
    aliases: [rush]
  Defend: {cost: 1, adjust_self: {defense: 1}, everyone: true, per_turn: 1}
  Use Item: {cost: 1, everyone: true}
  Heal: {cost: 3, target: ally, heal: spirit, per_fight: 2}

spells:
  Ember: {cost: 3, target: enemy, range: 6, attack_roll: true, damage: spirit}
  Hobble: {cost: 2, target: enemy, range: 6, attack_roll: true, effect: Slowed, per_fight: 2}
  Ward: {cost: 2, target: ally, effect: Warded, per_fight: 2}

weapons:                        # A37
  Unarmed: {bonus: 0, range: 1}
  Sword: {bonus: 1, range: 1, price: 20}
  Mace: {bonus: 1, range: 1, price: 20}
  Bow: {bonus: 0, range: 12, price: 30}

items:                          # A36
  Potion of the Zephyr: {effect: Zephyr, aliases: [zephyr], price: 15}
  Healing Potion: {heal: 1d6+1, price: 10}
  Antidote: {target: ally, ends: [Poisoned], price: 5}
  Shield: {adjust: {defense: 1}, price: 15}

effects:
  Zephyr:
    turns: 4
    adjust: {ap: 1}             # the page (A14)
  Slowed: {turns: 3, adjust: {ap: -2}}
  Warded: {turns: 3, adjust: {defense: 2}}
  Poisoned: {turns: 3, damage: 1d2}
