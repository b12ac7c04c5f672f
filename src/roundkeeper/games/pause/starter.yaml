# An encounter of Pause. Only `game`, `party`, and each character's `name` and `traits` are required.
# `roundkeeper check FILE` finds mistakes, and `roundkeeper rules pause` lists the rules.
game: pause
title: The stuck lift

# In feet, on 5 ft squares. Without a map, moving only costs what it costs, and range is your call.
map: {width: 60, height: 30, walls: [[30, 0], [30, 5], [30, 25]]}

party:                          # or a party file's name (`party: heroes.yaml`), with `party_at: [0, 15]`
  - name: Odile
    traits: {str: 4, agi: 2, hea: 3, kno: 2, soc: 2, per: 2}    # 15 points, 1 to 5 each
    anchor: {name: Brass key, weapon: melee}                    # melee deals 1 lgt, ranged 1 mod
    domains: {exchange: 2}                                      # as many ranks as KNO
    at: [5, 10]                                                 # [x, y] from the top left
  - name: Renzo
    traits: {str: 2, agi: 3, hea: 2, kno: 2, soc: 2, per: 4}
    anchor: {name: Bicycle bell, weapon: ranged}
    domains: {correlation: 2}
    at: [0, 15]
    # wounds: 1 mod             # carried in from an earlier Pause
    # dice: manual              # this player rolls real dice

enemies:
  - name: Cable snarl
    type: lesser                # lesser, normal, greater or corrupted
    count: 2
    at: [40, 15]
    # traits: {agi: 4}          # any other key overrides the profile: pt, tn, melee, ranged, domains
    # hidden: yes               # out of the Pause until you reveal it

objects:                        # to handle or throw
  - {name: Fire bucket, at: [10, 10]}

# scene: yes                    # no initiative until something appears
# places:                       # to examine, as objects can be
#   - {name: Control panel, at: [20, 0]}
# clues:                        # found in any order; `pause-mystery` has more
#   - {text: Every button is lit but one., where: Control panel}

break:
  at: [55, 15]
  tn: 6
  successes: 3                  # at most one counts in a round
  clues:                        # found by investigating; all are needed, unless `needs_clues` says fewer
    - The dial points to a floor that the building does not have.
  # hidden: yes                 # the first successful investigation finds it
  # cure: {trait: KNO}          # or a Domain: {domain: Correlation, rank: 2}

# domains:                      # your own, beside Correlation and Exchange
#   Echo:
#     - {rank: 1, name: Replay, text: The target sees the last minute again.}
#     - {rank: 2, effect: harm, amount: 1 lgt, range: 30}

# rules:                        # house rules, or the name of a file of them
#   pt_cap: yes                 # recovery stops at starting PT
