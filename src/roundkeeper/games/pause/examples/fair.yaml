game: pause
title: Rain over the night market
map:
  width: 80
  height: 45
  walls: [[25, 5], [30, 5], [25, 35], [30, 35], [45, 15], [45, 20], [45, 25]]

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
  - name: Puddle skater
    type: lesser
    count: 2
    at: [35, 20]
  - name: Lantern eater
    type: normal
    ranged: 1 lgt
    at: [55, 10]
  - name: Haggler
    type: normal
    pt: 2
    at: [65, 20]

objects:
  - {name: Crate of melons, at: [15, 15], heavy: yes}
  - {name: Iron wok, at: [35, 35]}

break:
  at: [75, 20]
  successes: 2
  clues:
    - The raindrops hang in a spiral, tightest over the last stall.
    - Every coin in that stall's tray was minted next year.
