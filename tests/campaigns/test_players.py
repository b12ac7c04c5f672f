import pytest

from roundkeeper import Control, Forbidden, Illegal, Malformed, NotFound, Stale
from roundkeeper.campaigns.commands import AddToHistory, DeleteSheet, UndoChange, WriteSheet
from roundkeeper.campaigns.loot import Reshare, SetLoot
from roundkeeper.campaigns.players import Give, TakeLoot, WriteOwnSheet
from roundkeeper.campaigns.sheets import for_its_player
from roundkeeper.campaigns.shops import Buy, CloseShop, Listing, OpenShop, Sell
from roundkeeper.live.commands.portraits import SetPortrait
from roundkeeper.service.campaigns import Undertake
from roundkeeper.service.pictures import UploadPicture
from roundkeeper.service.players import SetApproval
from roundkeeper.service.requests import WAITS, Approve, Decline, current_requests
from roundkeeper.text.homes import home_of
from tests.art import RED, plain_picture
from tests.campaigns.evenings import ADA, IMP, Evening, skirmish, win


@pytest.fixture
def evening():
    return Evening()


def purses(evening):
    return [one.sheet.get("coins", 0) for one in evening.campaign.party]


def home(evening, name):
    read = evening.service.read
    return home_of(evening.campaign.now, evening.seat(name).actor, read.requests(evening.campaign.id))


def things(evening, name):
    return {thing.name: thing.count for thing in home(evening, name).characters[0].things}


def test_a_player_edits_their_own_sheet_and_the_gm_reads_it_and_can_undo_it(evening):
    before = evening.sheet("Ada")
    evening.does("Sam", WriteOwnSheet(for_its_player(before) | {"armor": 2, "Notes": "No spy."}, "Ada"))
    assert evening.sheet("Ada") == before | {"armor": 2}
    entry = evening.campaign.history()[-1]
    assert (entry.title, "Armor" in entry.lines[0].text, "spy" in entry.lines[0].text) == (
        "Sam edits Ada",
        True,
        False,
    )
    evening.gm(UndoChange())
    assert evening.sheet("Ada") == before


def test_an_edit_keeps_what_has_changed_meanwhile_unless_it_is_the_same_key(evening):
    was = for_its_player(evening.sheet("Ada"))
    evening.does("Sam", Give("Ada", "Bo", money=10))
    evening.does("Sam", WriteOwnSheet(was | {"armor": 1}, "Ada", was))
    assert (purses(evening), evening.sheet("Ada")["armor"]) == ([20, 15], 1)
    with pytest.raises(Stale, match="coins"):
        evening.does("Sam", WriteOwnSheet(was | {"coins": 31}, "Ada", was))


@pytest.mark.parametrize(
    "command",
    [
        WriteOwnSheet(ADA, "Ada"),
        Give("Ada", "Bo", money=1),
        Sell("Ada", "Healing Potion"),
        WriteSheet(IMP, side="enemies"),
        Undertake("long-rest"),
        Undertake("check", "Bo", auto=True),
        UndoChange(),
        OpenShop(),
        SetApproval("none"),
    ],
)
def test_a_player_can_change_nothing_else(evening, command):
    with pytest.raises(Forbidden):
        evening.does("Kit", command)


def test_a_player_sees_no_notes_enemies_or_history(evening):
    before = home(evening, "Sam")
    evening.gm(WriteSheet(ADA | {"notes": "A double agent."}, "Ada"))
    evening.gm(WriteSheet(IMP, side="enemies"))
    evening.gm(AddToHistory("The imp is the king."))
    assert home(evening, "Sam") == before
    assert "spy" not in str(before)


def test_changes_wait_for_approval_if_the_gm_wants(evening):
    evening.gm(SetApproval("edits"))
    assert evening.does("Sam", WriteOwnSheet({"name": "Cy", "health": 9})) == ""
    assert evening.does("Sam", Give("Ada", "Bo", money=1)) == "Ada gives 1 Coin to Bo"
    evening.gm(SetApproval("all"))
    for _ in range(2):
        assert evening.does("Sam", Give("Ada", "Bo", money=20)) == ""
    making, first, second = (one.id for one in home(evening, "Sam").requests)
    assert (purses(evening), home(evening, "Kit").requests) == ([29, 6], [])
    evening.gm(Approve(making))
    evening.gm(Approve(first))
    with pytest.raises(Stale):
        evening.gm(Approve(first))
    with pytest.raises(Illegal, match="Ada has 9"):
        evening.gm(Approve(second))
    evening.gm(Decline(second))
    assert [one.declined for one in home(evening, "Sam").requests] == [True]
    assert (purses(evening), [one.name for one in home(evening, "Sam").characters]) == (
        [9, 26, 0],
        ["Ada", "Cy"],
    )


def test_a_change_that_waits_follows_its_characters_through_renames(evening):
    evening.gm(SetApproval("all"))
    evening.does("Sam", WriteOwnSheet(for_its_player(evening.sheet("Ada")) | {"name": "Ida"}, "Ada"))
    evening.does("Sam", Give("Ada", "Bo", money=10))
    evening.does("Sam", WriteOwnSheet(for_its_player(evening.sheet("Ada")) | {"armor": 2}, "Ada"))
    evening.gm(WriteSheet(evening.sheet("Bo") | {"name": "Bob"}, "Bo"))
    evening.gm(WriteSheet({"name": "Bo", "health": 5}))
    for request in home(evening, "Sam").requests:
        evening.gm(Approve(request.id))
    assert (purses(evening), evening.sheet("Ida")["armor"]) == ([20, 15, 0], 2)


def test_a_gift_that_waits_goes_to_no_namesake_of_one_who_was_deleted(evening):
    evening.gm(SetApproval("all"))
    evening.does("Sam", Give("Ada", "Bo", money=10))
    evening.gm(DeleteSheet("Bo"))
    evening.gm(WriteSheet({"name": "Bo", "health": 5}))
    with pytest.raises(Stale, match="deleted"):
        evening.gm(Approve(home(evening, "Sam").requests[0].id))


def test_a_shop_sells_at_its_prices_and_buys_at_half(evening):
    evening.gm(OpenShop([Listing("antidote"), Listing("Bow", stock=1), Listing("A map", 3)]))
    evening.does("Kit", Buy("Bo", "Antidote"))
    evening.does("Sam", Buy("Ada", "bow"))
    evening.does("Sam", Sell("Ada", "healing potion"))
    evening.does("Sam", Buy("Ada", "a map"))
    assert purses(evening) == [30 - 30 + 5 - 3, 5 - 5]
    assert (things(evening, "Sam"), things(evening, "Kit")) == ({"Bow": 1, "A map": 1}, {"Antidote": 1})
    with pytest.raises(Stale, match="sold out"):
        evening.does("Kit", Buy("Bo", "Bow"))
    with pytest.raises(Illegal, match="takes 5 Coins, and Bo has 0"):
        evening.does("Kit", Buy("Bo", "Antidote"))
    evening.gm(CloseShop())
    with pytest.raises(Stale, match="No shop"):
        evening.does("Kit", Sell("Bo", "Antidote"))


def test_nobody_profits_by_selling_back(evening):
    evening.gm(OpenShop([Listing("Bow", 4)]))
    evening.does("Kit", Buy("Bo", "Bow"))
    evening.does("Kit", Sell("Bo", "Bow"))
    assert purses(evening)[1] == 5 - 4 + 2


def test_loot_is_shared_evenly_and_its_last_thing_goes_to_one_player(evening):
    win(evening.begin())
    assert purses(evening) == [30 + 4, 5 + 3]
    evening.does("Kit", TakeLoot("Bo", "antidote"))
    with pytest.raises(NotFound):
        evening.does("Sam", TakeLoot("Ada", "Antidote"))
    evening.does("Sam", TakeLoot("Ada", "rusty key"))
    evening.does("Sam", Give("Ada", "Bo", "Rusty Key"))
    assert (things(evening, "Kit"), home(evening, "Kit").loot) == ({"Antidote": 1, "rusty key": 1}, [])


def test_the_gm_can_share_it_otherwise_but_not_make_more(evening):
    win(evening.begin())
    evening.gm(Reshare("coins", {"Bo": 7}))
    assert purses(evening) == [30, 12]
    with pytest.raises(Malformed, match="add up to the 7"):
        evening.gm(Reshare("coins", {"Bo": 7, "Ada": 1}))


def test_with_no_gm_there_the_things_are_handed_round_too(evening):
    evening.begin(
        skirmish(enemies=[IMP | {"items": [], "carries": ["Shield", "rusty key"], "might": 1}]),
        controls={"@all": Control(bot="default")},
    )
    assert ("Shield" in things(evening, "Sam"), things(evening, "Kit")) == (True, {"rusty key": 1})


def test_undoing_the_end_of_a_fight_takes_its_loot_back(evening):
    evening.gm(SetLoot(["a lamp"]))
    fight = win(evening.begin())
    fight.undo()
    assert (purses(evening), evening.campaign.roster.shared.things) == ([30, 5], ["a lamp"])


def test_what_waits_is_worded_with_todays_names(evening):
    def titles():
        return [one.title for one in current_requests(evening.service.read, evening.campaign.now)]

    evening.gm(SetApproval("all"))
    evening.does("Sam", Give("Ada", "Bo", money=10))
    evening.gm(WriteSheet(evening.sheet("Bo") | {"name": "Bob"}, "Bo"))
    assert titles() == ["Ada gives 10 Coins to Bob"]
    evening.begin()
    assert titles() == ["Ada gives 10 Coins to Bo (Bo is now Bob)"]


@pytest.mark.parametrize("when", ["in the fight", "in the scene", "afterwards"])
def test_a_portrait_from_the_table_waits_for_approval(evening, when):
    evening.gm(SetApproval("edits"))
    fight = evening.begin(scene=when == "in the scene")
    sam = evening.seat("Sam").at(fight.id)
    picture = evening.service.execute(sam, UploadPicture(plain_picture(RED))).picture
    assert evening.service.execute(sam, SetPortrait("ada", picture)) == WAITS
    assert not evening.open(fight.id).view().cards[0].portrait
    if when == "afterwards":
        win(fight)
    assert "portrait" not in evening.sheet("Ada")
    (request,) = evening.service.read.requests(evening.campaign.id)
    assert request.portrait == picture
    assert evening.gm(Approve(request.id)) == "Sam changes Ada's portrait"
    if when != "afterwards":
        assert evening.open(fight.id).view().cards[0].portrait == picture
    if when == "in the fight":
        win(evening.open(fight.id))
    assert evening.sheet("Ada")["portrait"] == picture
