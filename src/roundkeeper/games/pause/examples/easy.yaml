game: pause
title: The launderette at five to nine
map: {width: 60, height: 35, walls: [[25, 10], [30, 10], [25, 20], [30, 20]]}

party:
  - name: Odile
    traits: {str: 4, agi: 2, hea: 3, kno: 2, soc: 2, per: 2}
    anchor: {name: Brass key, weapon: melee}
    domains: {exchange: 2}
    at: [5, 15]
  - name: Renzo
    traits: {str: 2, agi: 4, hea: 2, kno: 2, soc: 2, per: 3}
    anchor: {name: Bicycle bell, weapon: ranged}
    domains: {correlation: 2}
    at: [0, 15]
  - name: Yusra
    traits: {str: 1, agi: 2, hea: 2, kno: 4, soc: 2, per: 4}
    anchor: {name: Reading glasses, weapon: ranged}
    domains: {correlation: 3, exchange: 1}
    at: [0, 20]
  - name: Halvard
    traits: {str: 3, agi: 2, hea: 4, kno: 2, soc: 2, per: 2}
    anchor: {name: Tin whistle, weapon: melee}
    domains: {correlation: 1, exchange: 1}
    at: [5, 20]

enemies:
  - name: Lint wraith
    type: lesser
    count: 2
    at: [40, 15]
  - name: The spin cycle
    type: normal
    pt: 3
    at: [50, 15]

objects:
  - {name: Laundry basket, at: [10, 10]}

break:
  at: [55, 15]
  successes: 2
  clues:
    - One drum is still turning, and it turns backwards.
