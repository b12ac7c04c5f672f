# Every action, effect and kind of participant of Pause, close together so that random play reaches them all.
game: pause
title: The museum of everything
map: {width: 40, height: 30, walls: [[20, 0], [20, 25]]}
party_at: [5, 15]

rules: {max_rounds: 12}

domains:
  Gravity:
    - {rank: 1, name: Drag, effect: delay, amount: 2, range: 30}
    - {rank: 1, name: Lift, effect: travel, range: 15}
    - {rank: 2, effect: harm, amount: 1 mod, range: 30}
    - {rank: 3, effect: crit, tn: 8, range: 10}
  Echo:
    - {rank: 1, text: The target sees the last minute again.}
    - {rank: 1, effect: hasten, range: 20}
    - {rank: 2, effect: heal, amount: 1 hvy, range: 20}

party:
  - name: Odile
    traits: {str: 5, agi: 2, hea: 4, kno: 5, soc: 1, per: 2}
    anchor: {name: Brass key, weapon: melee, damage: 1 mod, mode: tool}
    domains: {exchange: 5, correlation: 5}
    pt: 12
    pauses: 5
    at: [25, 15]
  - name: Renzo
    traits: {str: 1, agi: 4, hea: 1, kno: 4, soc: 1, per: 4}
    anchor: {name: Bicycle bell, weapon: ranged}
    domains: {gravity: 3, echo: 2}
    wounds: 1 hvy + 1 mod
    pt: 9
    pauses: 1
    effects: Braced
    at: [15, 15]
  - name: Yusra
    traits: {str: 3, agi: 3, hea: 2, kno: 3, soc: 3, per: 1}
    effects: Locked Out
    at: [20, 15]
  - name: Halvard
    traits: {str: 4, agi: 1, hea: 4, kno: 2, soc: 3, per: 3}
    corrupted: yes
    extra_boxes: 1
    pauses: 1
  - name: Latecomer
    traits: {str: 2, agi: 3, hea: 3, kno: 2, soc: 3, per: 2}
    hidden: yes

enemies:
  - name: Moth-eaten bear
    type: lesser
    count: 2
    traits: {hea: 1, per: 1}
    wounds: 1 hvy
    at: [25, 10]
  - name: Audio guide
    type: normal
    ranged: 1 mod
    ranged_surcharge: 1
    domains: {gravity: 3}
    revealed: yes
    at: [35, 5]
  - name: The curator
    type: greater
    hidden: yes
    at: [35, 25]
  - name: The first visitor
    type: corrupted
    pt: 3
    at: [35, 20]
  - name: Former friend
    corrupted: yes
    traits: {str: 3, agi: 3, hea: 2, kno: 2, soc: 2, per: 3}
    pt: 2
    at: [10, 5]

objects:
  - {name: Marble bust, at: [25, 20], heavy: yes}
  - {name: Guide book, at: [15, 10]}

break:
  at: [30, 15]
  hidden: yes
  tn: 5
  successes: 2
  needs_clues: 1
  clues:
    - Every label gives tomorrow's date.
    - The dust falls upward in the east room.
