# A Pause that begins with no initiative. `ambush` brings in the hidden, when you like.
game: pause
title: The library at closing time
scene: yes
map: {width: 60, height: 35, walls: [[35, 0], [35, 5], [35, 25], [35, 30]]}

party:
  - name: Odile
    traits: {str: 4, agi: 2, hea: 3, kno: 2, soc: 2, per: 2}
    anchor: {name: Brass key, weapon: melee}
    domains: {exchange: 2}
    wounds: 1 lgt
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
    at: [5, 20]

enemies:
  - {name: Paper moth, type: lesser, count: 2, hidden: yes, at: [50, 10]}

places:
  - {name: Librarian, at: [15, 5], trait: SOC}
  - {name: Card index, at: [20, 30], trait: KNO}
  - {name: Wall clock, at: [30, 0]}

objects:
  - {name: Book trolley, at: [20, 15], heavy: yes}

clues:
  - text: She is staring at the reading room, with her stamp an inch above the page.
    where: Librarian
    finds_break: yes
  - text: One book has been returned a week before it was lent.
    where: Card index
  - text: The dust hangs in a slow spiral, and all of it leans east.
  - text: The borrower's slip is in your own handwriting, and is dated next spring.
    where: Book trolley
    counts: no

break:
  at: [55, 15]
  hidden: yes
  needs_clues: 2
