"""Drives a campaign at random, as a GM and two players, beside a ledger of what the party should own.

No link strands its player, no Coin or thing is made or lost, and the last Item goes to one player.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

from roundkeeper import Database, Edit, Reply, RoundkeeperError
from roundkeeper.campaigns.commands import UndoChange, WriteSheet
from roundkeeper.campaigns.loot import Reshare
from roundkeeper.campaigns.players import Give, TakeLoot, WriteOwnSheet
from roundkeeper.campaigns.shops import Buy, Listing, OpenShop, Sell
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.commands.history import Undo
from roundkeeper.service.fights import DeleteFight
from roundkeeper.service.library import Library
from roundkeeper.service.players import SetApproval
from roundkeeper.service.requests import Approve, Decline
from roundkeeper.service.sequels import GoOn
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Retry, Start
from roundkeeper.text.homes import home_of
from tests.campaigns.evenings import Evening, skirmish, win
from tests.campaigns.parties import import_campaign
from tests.live.fights import OpenFight

GM = Actor(Role.GM, campaign="1")
PRICES = {"Gem": 4, "Antidote": 2}
SPOILS = Counter({"Coins": 7, "Antidote": 1, "rusty key": 1})
players, picks, things, flags = (0, 1), range(6), [*PRICES, "rusty key"], (False, True)
RULES = []


def rule(weight=1, when=lambda self: True, **choices):
    """Hypothesis leaves out whole rules from each run, and so in a short one never gets to an approval."""

    def add(step):
        RULES.append((step, when, choices, weight))
        return step

    return add


def owned(campaign):
    found = Counter(campaign.roster.shared.things)
    for sheet in (one.sheet for one in campaign.roster.characters):
        found.update({"Coins": sheet.get("coins", 0)})
        found.update(sheet.get("carries", []))
        for item in sheet.get("items", []):
            found.update([item] if isinstance(item, str) else {item["name"]: item.get("count", 1)})
    return found


def effect(command):
    if isinstance(command, Buy):
        return {"Coins": -PRICES[command.thing], command.thing: 1}
    return {"Coins": PRICES[command.thing] // 2, command.thing: -1} if isinstance(command, Sell) else {}


class Campaign:
    def __init__(self, path, done):
        self.path, self.done = path, done
        evening = Evening(Database(self.path))
        self.service, self.tokens = evening.service, [evening.seat(name).token for name in ("Sam", "Kit")]
        self.ledger = Counter({"Coins": 35, "Healing Potion": 1})
        self.before_changes, self.waiting, self.paid, self.numbers = [], {}, set(), count()
        self.restock()

    def step(self, random):
        open_now = [one for one in RULES if one[1](self)]
        [(step, _, choices, _)] = random.choices(open_now, [one[3] for one in open_now])
        step(self, **{name: random.choice(values) for name, values in choices.items()})
        self.nothing_is_made_or_lost()
        self.links_lead_to_the_table()

    @property
    def now(self):
        return self.service.read.campaign("1")

    def seat(self, player):
        return self.service.read.seat_with(self.tokens[player])

    def name(self, player):
        return next(one.name for one in self.now.party if one.id == player + 1)

    def fight(self, pick):
        fights = self.service.read.fights()
        return OpenFight(self.service.database, fights[pick % min(2, len(fights))].id)

    def attempt(self, actor, command):
        """Gives None if it is refused."""
        try:
            result = self.service.execute(actor, command)
        except RoundkeeperError:
            return None
        self.done.add(type(command))
        return result

    def do(self, actor, command, means=None):
        before = self.now
        result = self.attempt(actor, command)
        assert result is not None or self.now.roster == before.roster
        self.account(actor, means or command, result, before)
        return result

    def account(self, actor, command, result, before):
        if result == "" and actor.role is Role.PLAYER:
            mine = [one for one in self.service.read.requests("1") if one.seat == actor.seat]
            self.waiting[mine[-1].id] = command
        elif result and (change := self.now.last_change) and change.revision >= before.revision:
            self.before_changes.append(self.ledger.copy())
            self.ledger.update(effect(command))

    @rule()
    def restock(self):
        self.do(GM, OpenShop([Listing(name, price, 1) for name, price in PRICES.items()]))

    @rule(8, player=players, thing=things, kind=[Buy, Sell, TakeLoot])
    def trade(self, player, thing, kind):
        self.do(self.seat(player).actor, kind(self.name(player), thing))

    @rule(player=players, thing=things, money=[0, 0, 1, 9])
    def give(self, player, thing, money):
        gift = Give(self.name(player), self.name(1 - player), "" if money else thing, money)
        self.do(self.seat(player).actor, gift)

    @rule(when=lambda self: self.now.ways.approval != "all", thing=things)
    def both_reach_for_the_last(self, thing):
        before, kind = self.now, Buy if thing in PRICES else TakeLoot
        stock = {one.name: one.stock for one in before.roster.shop.offers} if before.roster.shop else {}
        left = stock.get(thing, 0) if kind is Buy else before.roster.shared.things.count(thing)
        actors = [self.seat(player).actor for player in (0, 1)]
        commands = [kind(self.name(player), thing) for player in (0, 1)]
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(self.attempt, actors, commands))
        assert sum(map(bool, results)) <= left
        for actor, command, result in zip(actors, commands, results, strict=True):
            self.account(actor, command, result, before)

    @rule(player=players, is_new=flags)
    def rename_or_make(self, player, is_new):
        name, old = f"Hero {next(self.numbers)}", self.now.character(self.name(player))
        renamed = WriteOwnSheet(old.sheet | {"name": name}, old.name)
        self.do(self.seat(player).actor, WriteOwnSheet({"name": name, "health": 9}) if is_new else renamed)

    @rule(player=players)
    def the_gm_renames(self, player):
        old = self.now.character(self.name(player))
        self.do(GM, WriteSheet(old.sheet | {"name": f"Hero {next(self.numbers)}"}, old.name))

    @rule(player=players)
    def reshare(self, player):
        self.do(GM, Reshare("coins", {self.name(player): SPOILS["Coins"]}))

    @rule(approval=["none", "edits", "all"])
    def set_approval(self, approval):
        self.service.execute(GM, SetApproval(approval))

    @rule(4, when=lambda self: self.waiting, pick=picks, approves=flags)
    def answer_a_request(self, pick, approves):
        request = list(self.waiting)[pick % len(self.waiting)]
        command = self.waiting[request]
        if self.do(GM, Approve(request), command) if approves else self.attempt(GM, Decline(request)):
            del self.waiting[request]
            assert self.attempt(GM, Approve(request)) is None

    @rule()
    def undo(self):
        if self.attempt(GM, UndoChange()):
            self.ledger = self.before_changes.pop()

    @rule(2, scene=flags, alone=[None, None, 0, 1])
    def begin(self, scene, alone):
        goers = [] if alone is None else [self.name(alone)]
        self.attempt(THE_GM, Start(skirmish(), campaign="Saga", characters=goers, scene=scene, seed=1))

    @rule(6, when=lambda self: any(not one.finished for one in self.now.fights), fights=flags)
    def play_to_the_end(self, fights):
        fight = OpenFight(self.service.database, next(one.id for one in self.now.fights if not one.finished))
        if fight.is_scene and not fights:
            fight.edit(Edit("end"), "now")
            return
        if fight.is_scene:
            fight.answer(fight.questions()[0].id, Reply("fight"))
        has_an_enemy = any(who.side != "party" for who in fight.state().combatants())
        win(fight)
        if has_an_enemy:
            self.ledger.update(SPOILS)
            self.paid.add(fight.id)

    @rule(
        3,
        when=lambda self: self.service.read.fights(),
        pick=picks,
        command=[Retry(), Retry(in_campaign=True), Undo(), DeleteFight()],
    )
    def think_again(self, pick, command):
        fight = self.fight(pick).id
        is_done = self.attempt(THE_GM.at(fight), command) is not None
        if is_done and fight in self.paid and command in (Retry(in_campaign=True), Undo()):
            self.paid.remove(fight)
            self.ledger.subtract(SPOILS)

    @rule(when=lambda self: self.paid & {one.id for one in self.now.fights})
    def go_on_and_end(self):
        last = max(self.paid & {one.id for one in self.now.fights}, key=int)
        if scene := self.attempt(THE_GM.at(last), GoOn()):
            self.links_lead_to_the_table()
            self.service.execute(THE_GM.at(scene), DeleteFight())

    @rule()
    def restart(self):
        self.service.database.close()
        self.service = Service(Database(self.path))

    @rule()
    def export_and_import(self):
        with Database() as database:
            copy = import_campaign(database, self.service.read.export_campaign("1"))
            assert copy.roster == self.now.roster
            check_links(Library(database), Library(database).players(copy.id))

    def nothing_is_made_or_lost(self):
        assert owned(self.now) == self.ledger

    def links_lead_to_the_table(self):
        check_links(self.service.read, [self.seat(0), self.seat(1)])


def check_links(read, seats):
    campaign = read.campaign("1")
    under_way = [one for one in campaign.fights if not one.finished]
    for first_character, seat in enumerate(seats, 1):
        own = {one.id: one.name for one in campaign.party if one.id in seat.characters}
        assert first_character in own
        assert [one.name for one in home_of(campaign, seat.actor, []).characters] == list(own.values())
        assert {one.id for one in campaign.fights} <= set(seat.sittings)
        for fight in under_way:
            assert set(seat.at(fight.id).holds) == {who for who, one in fight.link.cast.items() if one in own}
        assert not read.fight(seat.fight).finished if seat.fight else not under_way
        if any(seat.sittings[one.id] for one in under_way):
            assert seat.at(seat.fight).holds


def test_a_campaign_at_random(tmp_path):
    done = set()
    for seed in range(3):
        campaign, random = Campaign(tmp_path / f"{seed}.sqlite", done), Random(seed)
        for _ in range(120):
            campaign.step(random)
        campaign.service.database.close()
    assert done >= {Buy, Sell, Give, TakeLoot, Reshare, Approve, Decline, UndoChange}
    assert done >= {WriteOwnSheet, Retry, Undo, DeleteFight, GoOn}
