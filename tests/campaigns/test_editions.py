"""Moving a campaign to a later edition."""

import pytest

from roundkeeper import encounter_from_data
from roundkeeper.campaigns.commands import UndoChange
from roundkeeper.campaigns.editions import MoveToEdition, preview_move
from roundkeeper.engine.errors import Malformed
from roundkeeper.live.errors import Stale
from tests.campaigns.parties import begin, found, pause, sheet
from tests.games.paper_story.scenes import foe, hero


def story(traits, technique=None, **fields):
    party = [hero(does=traits, technique=technique), hero("Bo")]
    return encounter_from_data({"game": "paper-story", "party": party, "enemies": [foe()]} | fields)


def test_the_preview_shows_each_sheet_and_changes_nothing():
    campaign = found(story("Group"))
    preview = preview_move(campaign.now)
    ada, bo = preview.sheets
    assert (preview.current, preview.edition, campaign.edition) == ("1.6.1", "1.6.2", "1.6.1")
    assert [(one.label, one.before[:4], one.after[:4]) for one in ada.differences] == [
        ("Move", "4 FP", "5 FP")
    ]
    assert bo.differences == []


def test_the_move_holds_for_the_next_fight_whatever_that_names():
    campaign = found(story("Group"))
    campaign.do(MoveToEdition())
    fight = begin(story("Strong", rules={"edition": "1.6.1"}), campaign.database)
    assert fight.state().edition_name() == "1.6.2"
    assert fight.state().fighters["ada"].sheet.techniques[1].cost == 5


def test_the_move_can_be_undone():
    campaign = found(story("Counter, Self"))
    before = campaign.roster
    campaign.do(MoveToEdition("1.6.2"))
    campaign.do(UndoChange())
    assert (campaign.roster.characters, campaign.roster.brings) == (before.characters, before.brings)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hearty x2, Empower, Split (Hearty, self)", ["Split (Hearty x2, Self, Empower)"]),
        ("daze, Boost (Attack), Split", ["daze", "Split (Boost (Attack))"]),
        ("Counter, Self", ["Counter (Duration)", "Self"]),
        ("Drain x3, Alternative (Coins)", ["Drain x2", "Alt-Cost (Coins)"]),
        ("Daze x2, Shorten x2", ["Daze x2", "Shorten"]),
    ],
)
def test_techniques_are_reworded_only_where_they_must_be(old, new):
    campaign = found(story(old))
    campaign.do(MoveToEdition())
    assert sheet(campaign)["techniques"][0]["traits"] == new


def test_a_sheet_that_the_new_edition_refuses_is_named_and_nothing_moves():
    campaign = found(story("Scaling, Commitment"))
    assert "S123" in preview_move(campaign.now).sheets[0].obstacles[0]
    with pytest.raises(Malformed, match="Ada: Commitment"):
        campaign.do(MoveToEdition())
    assert campaign.edition == "1.6.1"


def test_nobody_may_be_in_a_fight():
    campaign = found(story("Group"))
    begin(story("Group"), campaign.database)
    with pytest.raises(Stale, match="still in fight"):
        campaign.do(MoveToEdition())


@pytest.mark.parametrize(
    ("source", "to", "message"),
    [
        (pause, "", "only one edition"),
        (lambda: story("Group", rules={"edition": "1.6.2"}), "", "1.6.2 already"),
        (lambda: story("Group", rules={"edition": "1.6.2"}), "1.6.1", "only be undone"),
    ],
)
def test_there_must_be_a_later_edition(source, to, message):
    with pytest.raises(Malformed, match=message):
        found(source()).do(MoveToEdition(to))
