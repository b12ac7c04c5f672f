# A Paper Story encounter. Change what you like, then:  roundkeeper check FILE,  roundkeeper play FILE
game: paper-story
title: Trouble at the paper mill

rules:
  edition: 1.6.2                  # or 1.6.1

# initiative: Notice              # the Skill that suits the opening; `no` skips the Surprise Round
# terrain: Rain                   # or `Dark 2`, or a list

party:                            # front to back; or the name of a party file
  - name: Quill
    # species: Koopa              # brings Power, Defense, traits, Specialisations and Tech Defaults
    stats: {heart: 3, spirit: 2, courage: 1}            # 5 HP a Heart, 5 FP a Spirit
    skills: {coordination: 3, guard: 2, athletics: 2, bully: 1, steady: 1}
    defense: 1
    techniques:                   # everyone also has the plain attack; costs are worked out for you
      - name: Haymaker
        traits: Strong x2, Unwieldy
        free: Strong              # the Tech Default set that it uses
    items: [Mushroom]
    # wounds: 3                   # HP already lost
    # dice: manual                # this player rolls real dice
  - name: Marigold
    stats: {heart: 2, spirit: 3, courage: 1}
    skills: {aim: 3, magic: 2, heal: 2, guard: 1, notice: 1}
    specialisations: {aim: [Slings]}
    techniques:
      - name: Spark shot
        traits: Ranged, Element (Shock)
        free: Ranged
        specialised: yes          # her Specialisation always fits it
      - name: Patch up
        traits: Hearty x2, Empower, Harmless

enemies:                          # front to back; `group: NAME` makes a faction
  - name: Pulp crab
    count: 2
    hp: 8
    defense: 1
    traits: ["Weakness (Shock, +1)"]
    attacks:                      # the first is its plain attack
      - name: Pinch
        strikes: [3]
  - name: Ink bat
    hp: 6
    traits: [Fly]
    # hidden: yes                 # unknown to the players until you reveal it
    attacks:
      - name: Nip
        strikes: [2]
      - name: Ink spit
        range: ranged
        strikes: [2]
        statuses: Disoriented (1) for 2 turns
        cooldown: 2
