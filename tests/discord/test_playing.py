"""Playing in a channel, against a simulated server."""

import re

import pytest

from roundkeeper.discord.messages import Press
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.live.actor import Actor, Role
from roundkeeper.service.players import SetApproval
from roundkeeper.service.service import THE_GM
from roundkeeper.service.starting import Start
from roundkeeper.text.posts.markup import MARKDOWN
from tests.art import opened
from tests.discord.tables import BOTS, a_table, buttons, choices, in_a_loop, skirmish, text, two_against_one
from tests.live.fights import GAMES
from tests.web.table.scenes import skirmish as against_an_imp


async def play_a_turn(table):
    """Players attack with the menus if they can. Otherwise they choose what the game suggests."""
    question = table.fight.questions()[0]
    party = [card.id for card in table.fight.view().cards if card.side == "party"]
    person = dict(zip(party, (table.ann, table.bob), strict=False)).get(question.who, table.gm)
    await person.press("Act", table.state)
    if person is table.gm:
        return await person.press("Suggested")
    wanted = question.suggestion
    option = next(
        one for one in question.options if (one.action, one.target) == (wanted.action, wanted.target)
    )
    await person.choose(option.label, option.target_label)
    for _ in range(3):
        if question.id not in table.fight.pending:
            return None
        await (person.press("Done") if option.allotment else person.choose("", option.target_label))
    raise AssertionError(text(person.seen))


@pytest.mark.parametrize("game", GAMES)
@in_a_loop
async def test_each_game_is_played_to_its_end(game, tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(two_against_one(game), seed=2)  # The foe lasts until both players have acted.
        for _ in range(60):
            if table.fight.finished:
                break
            await play_a_turn(table)
        assert table.fight.finished
        assert table.ann.seen is not None
        assert table.bob.seen is not None
        log = MARKDOWN.log(table.fight.log(SPECTATOR))
        assert [line for line in table.log.splitlines() if line in log] == log
        assert "The party wins" in text(table.state)
        assert opened(await table.state.attachments[0].read()).format == "WEBP"
        assert table.reports == []


@in_a_loop
async def test_an_attack_takes_three_presses_and_the_next_player_is_pinged_once(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS)
        state, pinged = table.state.id, table.pings(table.bob)
        assert re.search(r"Attack\*\* 3 AP .* \d+%", await table.ann.press("Act", table.state))
        assert re.search(r"Rat 2 .* \d+% to hit", await table.ann.choose("Attack"))
        assert "Ada uses Attack on Rat 2" in await table.ann.choose("Rat 2")
        await table.ann.do("pass")
        assert "Waiting for Bo" in text(table.state)
        await table.gm.do("say The bridge creaks")
        assert (table.pings(table.bob) - pinged, table.state.id) == (1, state)


@pytest.mark.parametrize(
    ("game", "square", "way"),
    [("pause", "E3", "Imp 1"), ("action-points", "G3", "Imp 1"), ("dungeons-of-olde", "F3", "Imp 1: Step 3")],
)
@in_a_loop
async def test_an_attack_that_needs_a_move_first_takes_three_presses_too(game, square, way, tmp_path):
    data = against_an_imp(game, imp={"count": 2}).sheet.as_written()
    async with a_table(tmp_path) as table:
        await table.begin(data | {"party": data["party"][:1]}, controls=BOTS, by_post=True)
        table.elsewhere(f"/move imp 1 to {square}")
        assert re.search(r"\*\*Attack\*\* .*Imp 1 .?\d+%", await table.ann.press("Act", table.state))
        await table.ann.choose("Attack")
        terms = next(one["description"] for _, one in choices(table.ann.seen) if one["label"].startswith(way))
        assert re.search(r"\d (AP|PT).* \d+% to hit", terms)
        await table.ann.choose(way)
        assert re.search("Ada (uses|strikes|makes).* Imp 1", table.log)


@in_a_loop
async def test_buttons_outlast_a_restart_apply_once_and_say_when_they_are_stale(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS)
        ann, panels = table.ann, []
        for _ in range(3):
            await ann.slash("act")
            await ann.fill("Narrate", "For the *bridge*!")
            await ann.choose("Attack")
            panels.append(ann.seen)
        await table.restart()
        ann.seen = panels[0]
        await ann.choose("Rat 1")
        ann.seen = panels[1]
        assert "answered already" in await ann.choose("Rat 1")
        assert table.log.count("Ada uses Attack") == table.log.count(r"For the \*bridge\*!") == 1
        await table.gm.slash("act")
        assert "Undone: Attack" in await table.gm.press("Undo")
        assert "~~Ada uses Attack" in table.log
        ann.seen = panels[2]
        assert "something was undone" in await ann.choose("Rat 1")
        assert "What now?" in text(ann.seen)


@in_a_loop
async def test_typing_with_completion_real_dice_free_rolls_and_a_queued_turn(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS)
        ann, bob = table.ann, table.bob
        assert "attack" in await ann.offers("do", "words", "att")
        assert "attack Rat 2" in await ann.offers("do", "words", "attack ")
        assert "defend; Pass" in await bob.offers("queue", "moves", "defend; pa")
        assert "queued turn is waiting" in await bob.slash("queue", moves='defend "Hold!"; pass')
        assert "Hold!" not in table.log
        assert "Sword" in await ann.press("Sheet", table.state)
        await ann.slash("roll", dice="4d1+3 # luck")
        assert re.search("luck.*7|7.*luck", table.log)
        await ann.slash("act")
        await ann.press("Standing orders")
        assert "You roll real dice" in await ann.press("Roll real dice")
        assert "which target?" in await ann.do("attack")
        await ann.choose("Rat 1")
        assert "cannot show 9" in await ann.fill("Enter my dice", "9 1")
        assert "rolls 6, 5" in await ann.fill("Enter my dice", "6 5")
        while "Roll for me" in buttons(ann.seen):
            await ann.press("Roll for me")
        await ann.do("pass")
        assert "Hold!" in table.log


@in_a_loop
async def test_a_player_who_asks_to_nudge_is_given_their_dice(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(two_against_one("paper-story"), controls=BOTS)
        person = table.ann if table.fight.questions()[0].who == table.fight.view().cards[0].id else table.bob
        await person.slash("act")
        await person.press("Standing orders")
        await person.choose("Nudg")
        await person.press("Act")
        assert "The dice: `" in await person.choose("Attack")
        assert table.fight.questions()[0].topic == "nudge"
        await person.choose("")
        assert "Primary Check" in table.log or "The dice: `" in text(person.seen)


@in_a_loop
async def test_more_than_25_choices_are_paged(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish() | {"scene": True, "enemies": []})
        await table.ann.slash("act")
        await table.ann.choose("Walk")
        if not table.ann.seen.attachments:
            await table.ann.choose("A square")
        (walk,) = [one for one in table.fight.questions()[1].options if one.destinations and not one.target]
        squares = set()
        while True:
            labels = [one["label"] for _, one in choices(table.ann.seen)]
            squares |= {label for label in labels if re.fullmatch(r"[A-Z]\d", label)}
            if "More \u2192" not in labels:
                break
            await table.ann.choose("More")
        assert len(squares) == len(walk.destinations.squares) > 25
        assert "to H6" in await table.ann.choose("H6")


@in_a_loop
async def test_an_evening_of_a_campaign(tmp_path):
    """A file, claims, a scene's check, a fight's edits, and its loot."""
    async with a_table(tmp_path) as table:
        gm, ann = table.gm, table.ann
        assert "Nothing is played in this channel" in await ann.slash("act")
        assert "action-points-easy" in await gm.offers("gm start", "encounter", "easy")
        assert "has begun" in await gm.slash(
            "gm start", file=table.upload(skirmish()), campaign="Saga", scene=True
        )
        await ann.press("Claim a character", table.state)
        await ann.choose("Ada")
        claim = table.public[-1]
        assert "Only the GM" in await ann.press("Allow", claim)
        assert "ann plays Ada" in await gm.press("Allow", claim)
        assert "answered already" in await gm.press("Refuse", claim)
        pinged = table.pings(ann), table.pings(gm)
        await ann.do("try might")
        await gm.slash("act")
        await gm.press("Suggested")
        assert re.search("Ada.*Might", table.log)
        assert (table.pings(ann), table.pings(gm)) == (pinged[0], pinged[1] + 1)

        partyless = {key: value for key, value in skirmish().items() if key != "party"}
        await gm.slash("gm start", file=table.upload(partyless))
        await gm.do("damage enemies 99")
        assert table.fight.finished
        assert "rusty key" in table.log
        await ann.press("Loot and shop", table.state)
        taking = Press.read(choices(ann.seen)[0][1]["value"])
        assert "Ada takes rusty key" in await ann.choose("rusty key")
        table.send_again(ann, taking)
        await table.catch_up()
        assert table.log.count("Ada takes rusty key") == 1
        assert table.service.read.campaign("1").roster.shared.things == ["rusty key"]
        table.service.execute(Actor(Role.GM, campaign="1"), SetApproval("all"))
        assert "waits for the GM" in await ann.choose("rusty key")
        assert "waits for you" in table.log
        await gm.slash("loot")
        assert "Approved: Ada takes rusty key" in await gm.press("Approve")
        assert "Only the GM" in await ann.slash("downtime", words="long-rest")
        assert "Done." in await gm.slash("downtime", words="long-rest")
        (seat,) = table.service.read.players("1")
        assert (seat.name, seat.characters, seat.sittings[table.fight.id]) == ("ann", (1,), ("ada",))
        assert table.service.read.campaign("1").ways.pings == {"1": str(ann.id)}


@in_a_loop
async def test_an_edit_in_mid_action_asks_when(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS)
        await table.ann.do("dice real; attack rat 1")
        assert "now, or after" in await table.gm.do("rename rat 2 to Gnaw")
        await table.gm.press("Now")
        assert "Gnaw" in text(table.state)
        assert "The deadline is 1 day 12 hours" in await table.gm.slash("gm pace", deadline="36h")


@in_a_loop
async def test_it_catches_up_with_fights_that_were_played_elsewhere(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS, campaign="Saga")
        await table.restart()
        table.elsewhere("damage enemies 99")
        table.service.execute(
            THE_GM, Start(skirmish() | {"title": "The ford"}, campaign="Saga", controls=BOTS)
        )
        await table.catch_up()
        assert re.search("was away.*The party wins.*The ford", table.log, re.DOTALL)
        assert "The ford" in text(table.state)


@in_a_loop
async def test_a_fight_in_a_thread_leaves_its_campaigns_channel(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS, campaign="Saga")
        await table.state.create_thread(name="The cellar")
        table.gm.channel = table.ann.channel = thread = table.channel.threads[0]
        await table.gm.slash("gm tie", table=table.fight.id)
        await table.ann.do("attack rat 1")
        await table.catch_up()
        assert "Ada uses Attack" in "".join(
            one.content for one in thread.history() if not one.flags.ephemeral
        )
        assert "Ada uses Attack" not in table.log


@in_a_loop
async def test_a_square_says_what_it_costs(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin("dungeons-of-olde-easy", seated=False, controls=BOTS)
        while not table.fight.questions()[0].turn:
            table.elsewhere("")
        await table.gm.slash("act")
        await table.gm.choose("Move")
        assert "Free Steps" in await table.gm.choose("A square")
        assert {"Free Steps", "Step \u00b7 1 AP"} <= {one["description"] for _, one in choices(table.gm.seen)}
