"""The real client against SimCord's simulated server, with a GM and two players."""

import asyncio
import json
from contextlib import asynccontextmanager
from functools import wraps

import discord
import simcord

from roundkeeper import Control, Database, load_encounter
from roundkeeper.discord.client import Bot, _pressed
from roundkeeper.discord.desk import Call, Desk
from roundkeeper.service.conversation import Conversation
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start

BOTS = {"@enemies": Control(bot="default")}


def skirmish():
    """Action Points, in which Ada and then Bo stand next to two rats that outlast a few blows."""
    body = {"might": 6, "spirit": 6, "health": 30, "weapon": {"name": "Sword", "bonus": 1, "range": 1}}
    return {
        "game": "action-points",
        "title": "The bridge",
        "map": {"width": 8, "height": 6},
        "party": [
            body | {"name": "Ada", "finesse": 12, "at": [2, 2]},
            body | {"name": "Bo", "finesse": 9, "at": [2, 3]},
        ],
        "enemies": [body | {"name": "Rat", "count": 2, "finesse": 2, "at": [3, 2], "carries": ["rusty key"]}],
    }


def two_against_one(game):
    data = load_encounter(f"{game}-easy").sheet.as_written()
    party, foe = data["party"][:2], data["enemies"][0] | {"count": 1}
    for one in (*party, foe):
        one.pop("at", None)
    return {key: data[key] for key in data if key not in ("map", "break", "objects")} | {
        "party": party,
        "enemies": [foe],
    }


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


def text(message):
    embeds = [f"{embed.description or ''}\n{embed.footer.text or ''}" for embed in message.embeds]
    return "\n".join([message.content or "", *embeds])


def controls(message):
    return [control for row in message.components for control in row["components"]]


def buttons(message):
    return [one["label"] for one in controls(message) if "label" in one]


def choices(message):
    return [(menu["custom_id"], one) for menu in controls(message) for one in menu.get("options", ())]


class Person:
    """`seen` is the private message that they are looking at."""

    def __init__(self, table, member, channel=None):
        self.table, self.member, self.id = table, member, member.id
        self.channel, self.seen = channel or table.channel, None

    def _look(self, result):
        assert result.acknowledged
        self.seen = [result.response, *result.followups][-1]
        assert self.seen.ephemeral
        return text(self.seen)

    async def slash(self, name, /, **options):
        return self._look(await self.member.slash(self.channel, name, **options))

    async def do(self, words):
        return await self.slash("do", words=words)

    async def press(self, label, message=None):
        label = label if message else next(one for one in buttons(self.seen) if one.startswith(label))
        return self._look(await self.member.click(message or self.seen, label=label))

    async def offers(self, name, option, typed):
        return [one["value"] for one in await self.member.autocomplete(self.channel, name, option, typed)]

    async def choose(self, label, preferably=""):
        fitting = [one for one in choices(self.seen) if one[1]["label"].startswith(label)]
        assert fitting, text(self.seen)
        menu, choice = max(fitting, key=lambda one: preferably in one[1]["label"])
        return self._look(await self.member.select(self.seen, [choice["value"]], custom_id=menu))

    async def fill(self, label, words):
        form = await self.member.click(self.seen, label=label)
        return self._look(await self.member.submit_modal(form, {"words": words}))


class Table:
    def __init__(self, env, service, reports):
        self.env, self.service, self.reports = env, service, reports
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = (self.join(name) for name in ("gm", "ann", "bob"))
        self._crown()

    def _crown(self):
        # The simulated application belongs to the bot itself.
        self.env.bot.application.owner = discord.Object(self.gm.id)

    def join(self, name):
        return Person(self, self.guild.add_member(self.env.create_user(name)))

    async def restart(self):
        await self.env.restart_bot(new_bot(Service(self.service.database), self.reports))
        self._crown()

    def send_again(self, person, press, server=None, channel=None):
        """A player's press that the simulated server would not send, since no message of theirs has it."""
        where = str((server or self.guild).id), str((channel or self.channel).id)
        return " ".join(
            _pressed(
                Call(self.env.bot.desk, "1", *where, str(person.id), "", person is self.gm), press, ""
            ).lines
        )

    def upload(self, data):
        return "fight.json", json.dumps(data).encode()

    def elsewhere(self, line):
        list(Conversation(self.service, THE_GM.at(self.fight.id)).obey(line))

    async def catch_up(self):
        await self.env.bot.publisher.update(str(self.channel.id))

    async def begin(self, source, seated=True, **options):
        """With Ann and Bob as the first two of the party."""
        fight = self.service.execute(THE_GM, Start(source, **{"seed": 1} | options))
        self.service.play_out(fight)
        await self.gm.slash("gm tie", table=options.get("campaign", fight))
        party = [card.name for card in self.fight.view().cards if card.side == "party"]
        for person, name in zip((self.ann, self.bob), party * seated, strict=False):
            await self.gm.slash("gm seat", player=person.member, character=name)

    @property
    def fight(self):
        return self.service.read.fight(str(max(int(one.id) for one in self.service.read.fights())))

    @property
    def public(self):
        return [one for one in self.channel.history() if not one.flags.ephemeral]

    @property
    def state(self):
        (message,) = [one for one in self.public if one.embeds]
        return message

    @property
    def log(self):
        return "\n".join(one.content for one in self.public if one.content)

    def pings(self, person):
        sent = [
            one.json
            for one in self.env.http_requests
            if one.method == "POST" and one.path.endswith("/messages")
        ]
        return sum(str(person.id) in map(str, one["allowed_mentions"].get("users", ())) for one in sent)


def new_bot(service, reports):
    """Its jobs are done in the calling thread. The tests on loopback have real workers."""
    return Bot(
        Desk(service, lambda job, *arguments: job(*arguments), lambda seat: seat.token), reports.append
    )


@asynccontextmanager
async def a_table(folder):
    folder.mkdir(exist_ok=True)
    with Database(folder / "data.sqlite") as database:
        service, reports = Service(database), []
        async with simcord.run(new_bot(service, reports), settle_timeout=30) as env:
            yield Table(env, service, reports)
