"""A player's link and settings follow them, whatever becomes of fights and names."""

import pytest

from roundkeeper import Control, Database, Edit, Forbidden
from roundkeeper.campaigns.commands import SetFate, WriteSheet
from roundkeeper.campaigns.players import WriteOwnSheet
from roundkeeper.live.actor import Role
from roundkeeper.live.commands.pace import SetPace
from roundkeeper.service.campaigns import DeleteCampaign
from roundkeeper.service.library import Library
from roundkeeper.service.players import Invite, Knock, SeatPlayer
from roundkeeper.service.posts.status import post_status
from roundkeeper.service.posts.webhooks import RemoveWebhook, SetPing, SetWebhook
from roundkeeper.service.seats import AddSeat, ChangeSeat
from roundkeeper.service.service import THE_GM
from roundkeeper.service.starting import Retry
from tests.campaigns.evenings import ADA, BO, Evening, skirmish, win
from tests.campaigns.parties import import_campaign
from tests.live.fights import delete, started

USER = "1" * 18


@pytest.fixture
def evening():
    return Evening()


def test_a_link_opens_what_is_played_now_or_else_the_sheet_and_reads_every_earlier_fight(evening):
    assert evening.seat("Sam").fight == ""
    first = evening.begin()
    assert evening.seat("Sam").at(evening.seat("Sam").fight).holds == ("ada",)
    win(first)
    assert evening.seat("Sam").fight == ""
    second = evening.begin(characters=["Bo"])
    sam = evening.seat("Sam")
    assert (sam.fight, sam.at(second.id).role, sam.at(first.id).holds) == (
        second.id,
        Role.SPECTATOR,
        ("ada",),
    )
    with pytest.raises(Forbidden):
        sam.at(started(skirmish(), evening.database).id)


def test_a_split_party_goes_each_to_their_own_fight(evening):
    adas, bos = evening.begin(characters=["Ada"]), evening.begin(characters=["Bo"])
    assert (evening.seat("Sam").fight, evening.seat("Kit").fight) == (adas.id, bos.id)


def test_a_link_outlasts_a_deleted_fight_and_a_rename(evening):
    delete(evening.begin())
    evening.gm(WriteSheet(ADA | {"name": "Adelheid"}, "Ada"))
    fight = evening.begin()
    assert evening.seat("Sam").sittings == {fight.id: ("adelheid",)}


def test_a_rename_in_a_fight_is_kept_unless_the_name_is_taken_at_home(evening):
    fight = evening.begin(characters=["Ada"])
    fight.edit(Edit("rename", "ada", "Ada the Bold"), "now")
    win(fight)
    assert [one.name for one in evening.campaign.party] == ["Ada the Bold", "Bo"]
    fight = evening.begin(characters=["Bo"])
    fight.edit(Edit("rename", "bo", "Ada the Bold"), "now")
    win(fight)
    assert [one.name for one in evening.campaign.party] == ["Ada the Bold", "Bo"]


@pytest.mark.parametrize("counts", [False, True])
def test_players_follow_each_new_try_and_can_still_read_the_old(evening, counts):
    old = win(evening.begin())
    first = old.do(Retry(in_campaign=counts))
    second = evening.open(first if counts else old.id).do(Retry(in_campaign=counts))
    sam = evening.seat("Sam")
    assert (sam.fight, list(sam.sittings.items())) == (
        second,
        [(one, ("ada",)) for one in (old.id, first, second)],
    )


def test_players_of_lone_fights_fall_back_when_the_next_is_deleted():
    first = started(skirmish())
    read = Library(first.database)
    token = read.seat(THE_GM.at(first.id), first.do(AddSeat(["ada"]))).token
    second = started(skirmish(), first.database, seats_from=first.id)
    assert read.seat_with(token).fight == second.id
    delete(second)
    assert read.seat_with(token).fight == first.id
    delete(first)
    assert read.seat_with(token) is None


def test_players_of_a_lone_fight_join_the_campaign_that_they_are_brought_to():
    first = started(skirmish())
    token = Library(first.database).seat(THE_GM.at(first.id), first.do(AddSeat(["bo"]))).token
    win(started(skirmish(), first.database, campaign="Saga", seats_from=first.id))
    third = started(skirmish(), first.database, campaign="Saga")
    assert Library(first.database).seat_with(token).at(third.id).holds == ("bo",)


def test_a_deleted_campaign_leaves_its_players_their_fights(evening):
    token, fight = evening.seat("Sam").token, evening.begin()
    evening.gm(DeleteCampaign())
    assert evening.service.read.seat_with(token).at(fight.id).holds == ("ada",)


def test_whoever_plays_a_newcomer_keeps_them(evening):
    fight = evening.begin()
    fight.edit(Edit("add", side="party", sheet={"name": "Cy", "health": 9}), "now")
    fight.do(ChangeSeat(evening.seat("Kit").id, ["bo", "cy"]))
    win(fight)
    later = evening.begin()
    assert evening.seat("Kit").at(later.id).holds == ("bo", "cy")


def test_dice_orders_pings_the_deadline_and_the_webhook_stay(evening):
    first = evening.begin()
    topic = first.game.topics[0]
    first.control(
        "ada", Control(dice="manual", orders={topic.key: "ask"}), evening.seat("Sam").at(first.id).viewer
    )
    for command in (SetPace(deadline=3600), SetPing("ada", USER), SetWebhook("http://127.0.0.1:9/hook")):
        first.do(command)
    win(first)
    win(evening.begin(characters=["Bo"]))
    delete(evening.begin())
    evening.gm(SetFate("Ada", "Retired"))
    evening.does("Sam", WriteOwnSheet({"name": "Cy", "health": 9}))
    fight = evening.begin()
    cy, status = fight.state().fighters["cy"], post_status(evening.database, fight.now)
    assert (fight.controls.dice(cy), fight.controls.order(cy, topic)) == ("manual", "ask")
    assert {one.id: one.discord_user for one in status.players if one.discord_user} == {"cy": USER}
    assert (status.by_post, status.deadline, status.webhook.on) == (True, 3600, True)
    fight.do(RemoveWebhook())
    win(fight)
    status = post_status(evening.database, evening.begin(by_post=False).now)
    assert (status.by_post, status.deadline, status.webhook) == (False, 0, None)


def test_an_invited_player_sees_nothing_until_let_in_and_then_makes_a_character(evening):
    fight, read = evening.begin(), evening.service.read
    invitation = read.seat(evening.seat("Sam").actor, evening.gm(Invite()))
    token = evening.service.execute(invitation.actor, Knock("Lee"))
    for seat in (invitation, read.seat_with(token)):
        assert seat.sittings == {}
        with pytest.raises(Forbidden):
            evening.service.execute(seat.actor, WriteOwnSheet(BO | {"name": "Cy"}))
    evening.gm(SeatPlayer(seat=read.seat_with(token).id))
    assert evening.does("Lee", WriteOwnSheet(BO | {"name": "Cy"})) == "Cy joins the party, played by Lee"
    assert read.seat_with(token).at(fight.id).role is Role.SPECTATOR
    win(fight)
    later = evening.begin()
    assert read.seat_with(token).at(later.id).holds == ("cy",)


def test_an_import_brings_the_players_with_new_links_and_holds_the_deadline(evening):
    evening.begin().do(SetPace(deadline=60))
    exported = evening.campaign.export()
    assert evening.seat("Sam").token not in exported
    copy = import_campaign(Database(), exported)
    read = Library(copy.database)
    assert [(one.name, one.sittings) for one in read.players(copy.id)] == [
        ("Sam", {"1": ("ada",)}),
        ("Kit", {"1": ("bo",)}),
    ]
    assert (copy.ways.deadline, read.fight("1").due(), read.fights()[0].campaign) == (60, {}, "Saga")
