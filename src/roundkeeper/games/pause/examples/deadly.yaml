game: pause
title: The observatory's longest second
map:
  width: 80
  height: 50
  walls: [[35, 0], [35, 5], [35, 10], [35, 35], [35, 40], [35, 45], [55, 20], [55, 25]]

party:
  - name: Odile
    traits: {str: 4, agi: 2, hea: 3, kno: 2, soc: 2, per: 2}
    anchor: {name: Brass key, weapon: melee}
    domains: {exchange: 2}
    at: [5, 20]
  - name: Renzo
    traits: {str: 2, agi: 4, hea: 2, kno: 2, soc: 2, per: 3}
    anchor: {name: Bicycle bell, weapon: ranged}
    domains: {correlation: 2}
    at: [0, 20]
  - name: Yusra
    traits: {str: 1, agi: 2, hea: 2, kno: 4, soc: 2, per: 4}
    anchor: {name: Reading glasses, weapon: ranged}
    domains: {correlation: 3, exchange: 1}
    at: [0, 25]
  - name: Halvard
    traits: {str: 3, agi: 2, hea: 4, kno: 2, soc: 2, per: 2}
    anchor: {name: Tin whistle, weapon: melee}
    domains: {correlation: 1, exchange: 1}
    at: [5, 25]

enemies:
  - name: Orrery tick
    type: normal
    count: 2
    at: [40, 25]
  - name: The parallax
    type: greater
    domains: {gravity: 2}
    at: [60, 15]
  - name: The night assistant
    type: corrupted
    at: [70, 25]

domains:
  Gravity:
    - {rank: 1, name: Drag, effect: delay, amount: 2, range: 30}
    - {rank: 2, name: Crush, effect: harm, amount: 1 mod, range: 30}

objects:
  - {name: Counterweight, at: [30, 20], heavy: yes}

break:
  at: [75, 25]
  hidden: yes
  tn: 7
  successes: 5
  clues:
    - The telescope is trained on a star that has not been born.
    - The logbook's last entry is in the assistant's hand, forty years older.
