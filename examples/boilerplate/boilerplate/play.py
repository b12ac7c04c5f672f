import roundkeeper.engine as rk
from boilerplate.state import Brawl, Golem
from boilerplate.turn import Turn

D6 = rk.parse_dice("1d6")
COAL = rk.Topic("coal", "Stoking", "B2")

ROUND = rk.Event("B1", "Round {0}", heading=True)
STOKES = rk.Event("B2", "{0} shovels in {1} Steam.")
HOLDS = rk.Event("B3", "{0}'s boiler holds at {1}.", success=True)
BURSTS = rk.Event("B3", "{0}'s boiler bursts at {1}!")
PUNCHES = rk.Event("B4", "{0} punches {1} with {2} Steam.")
VENTS = rk.Event("B5", "{0} vents {2} Steam into {1}.")
DENTED = rk.Event("B6", "{0} loses {1:Plate|Plates}[[, and has {2} left]].")
SCRAPPED = rk.Event("B6", "{0} is scrap.")


def step(brawl: Brawl, table: rk.Table) -> None:
    if not brawl.queue:
        brawl.round += 1
        table.say(ROUND, brawl.round)
        brawl.queue = [golem.id for golem in sorted(brawl.active(), key=lambda golem: golem.steam)]
    elif not act(brawl, table, brawl.golems[brawl.queue[0]]):
        brawl.queue.pop(0)
    settle(brawl, table)


def settle(brawl: Brawl, table: rk.Table) -> None:
    """What follows from any change, the GM's included."""
    brawl.queue = [one for one in brawl.queue if brawl.golems[one].standing()]
    if not rk.last_side_standing(brawl, table, "B6") and not brawl.queue:
        rk.enforce_round_cap(brawl, table, 30, "B7")


def act(brawl: Brawl, table: rk.Table, me: Golem) -> bool:
    """One decision and what comes of it. True if the turn goes on."""
    move = table.ask(Turn(brawl, me))
    brawl.actions += 1
    if move.action == "stoke":
        coal = table.check(me, rk.SumCheck(D6), COAL)
        table.say(STOKES, me, coal)
        me.steam += coal
        if me.steam <= me.limit:
            table.say(HOLDS, me, me.steam)
        return not bursts(table, me)
    steam = me.steam
    if move.action == "punch":
        table.say(PUNCHES, me, brawl.golems[move.target], steam)
        me.damage_dealt += dent(table, brawl.golems[move.target], steam * 2 if steam == me.limit else steam)
        me.steam //= 2
    elif move.action == "vent":
        foe = brawl.golems[move.target]
        table.say(VENTS, me, foe, steam)
        me.steam, foe.steam = 0, foe.steam + steam
        me.damage_dealt += bursts(table, foe)
    else:
        price = rk.price_something_else(table, me, move.text, "Steam", steam)
        if price is None:
            return True
        me.steam -= price
    me.spent += steam - me.steam
    return False


def bursts(table: rk.Table, golem: Golem) -> int:
    """The Plates that it loses, if its boiler is past the Limit."""
    if golem.steam <= golem.limit:
        return 0
    table.say(BURSTS, golem, golem.steam)
    blast, golem.steam = golem.steam, 0
    return dent(table, golem, blast)


def dent(table: rk.Table, golem: Golem, plates: int) -> int:
    golem.plates = max(0, golem.plates - plates)
    golem.damage_taken += plates
    table.say(DENTED, golem, plates, golem.plates)
    if not golem.plates:
        golem.falls += 1
        table.say(SCRAPPED, golem)
    return plates
