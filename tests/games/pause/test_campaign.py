import pytest

from roundkeeper import Edit, Illegal, Reply
from tests.campaigns.parties import begin, do, finish, found, pause, saga, sheet, undertake
from tests.games.pause.scenes import hero


def days(campaign, number):
    return do(campaign, "days", "", Reply("days", amount=number))


@pytest.mark.parametrize(
    ("wounds", "needed"),
    # HEA 2: two normal boxes of 2 days each, and then 7, 14 and 30.
    [(1, 1), (2, 2), (4, 4), (5, 4 + 4), (6, 7 + 4), (8, 14 + 7 + 4), (9, 15 + 14 + 7 + 4)],
)
def test_boxes_heal_one_after_another(wounds, needed):
    campaign = found(pause(hero(wounds=wounds)))
    assert f"whole in {needed} day" in campaign.profiles()[0].card.sheet[-1].text
    if needed > 1:
        days(campaign, needed - 1)
        assert sheet(campaign)["wounds"] == min(wounds, 2)
    days(campaign, 1)
    assert sheet(campaign) == hero()


def test_the_worst_box_heals_first_and_days_add_up():
    campaign = found(pause(hero(wounds=8)))
    assert days(campaign, 10)[1:] == ["Ada will be whole in 15 days."]
    assert days(campaign, 5)[1:] == ["Ada heals 1 mod, and will be whole in 10 days."]
    assert (sheet(campaign)["wounds"], sheet(campaign)["days_healed"], campaign.roster.day) == (6, 1, 15)


def test_a_new_wound_starts_the_healing_over():
    fight = begin(pause(hero(wounds=6, days_healed=5), hero("Bo", wounds=6, days_healed=5)))
    fight.edit(Edit("change", "ada", "wounds", 1))
    finish(fight)
    assert [one.sheet.get("days_healed") for one in saga(fight).party] == [None, 5]


def test_kno_and_the_domain_reward_give_two_points_to_spend():
    fight = begin(pause(hero(traits={"kno": 3}, domains={"correlation": 5})))
    finish(fight, "KNO", "domain")
    campaign = saga(fight)
    assert sheet(campaign)["domain_points"] == 2
    with pytest.raises(Illegal, match="rank 5 already"):
        do(campaign, "domain", "Ada", "correlation")
    do(campaign, "domain", "Ada", "exchange")
    do(campaign, "domain", "Ada", "exchange")
    assert sheet(campaign)["domains"] == {"Correlation": 5, "Exchange": 2}
    with pytest.raises(Illegal, match="not open to Ada"):
        undertake(campaign, "domain", "Ada")


@pytest.mark.parametrize(("weapon", "damage"), [("melee", 2), ("ranged", 3)])
def test_the_anchor_and_a_new_health_box_reach_the_next_pause(weapon, damage):
    fight = begin(pause(hero(anchor={"name": "Key", "weapon": weapon})))
    finish(fight, "HEA", "damage")
    assert sheet(saga(fight))["anchor"] == {"name": "Key", "weapon": weapon, "damage": damage}
    health = begin(database=fight.database).view().cards[0].tracks[1]
    assert health.marks == ["+3", "+2", "+1", "-1", "-2", "-3"]


def test_the_dead_and_the_lost_leave_the_party_and_gain_nothing():
    fight = begin(pause(hero(), hero("Bo"), hero("Cy")))
    fight.edit(Edit("set", "bo", "health", 0))
    fight.edit(Edit("apply", "cy", "Locked Out"))
    finish(fight, "lost")
    fates = [(one.fate, one.sheet.get("pauses")) for one in saga(fight).roster.characters]
    assert fates == [("", 1), ("Dead", None), ("Lost", None)]
    assert [card.name for card in begin(database=fight.database).view().cards] == ["Ada", "Gnaw"]


@pytest.fixture
def bo_is_lost():
    fight = begin(pause(hero(), hero("Bo", {"str": 4}, anchor="Key", domains={"Exchange": 2})))
    fight.edit(Edit("apply", "bo", "Locked Out"))
    finish(fight, "lost")
    return saga(fight)


def test_the_lost_can_come_back_corrupted_with_two_trait_points_and_no_anchor(bo_is_lost):
    with pytest.raises(Illegal, match="no Anchor"):
        do(bo_is_lost, "corrupt", "Bo", "corrupted", "STR", "AGI", "damage")
    do(bo_is_lost, "corrupt", "Bo", "corrupted", "STR", "AGI", "time")
    bo = sheet(bo_is_lost, "Bo")
    assert (bo["traits"]["str"], bo["traits"]["agi"], bo["pt"], bo["corrupted"]) == (5, 3, 6, True)
    assert "anchor" not in bo
    assert [one.name for one in bo_is_lost.party] == ["Ada", "Bo"]


def test_the_lost_can_become_a_later_enemy(bo_is_lost):
    do(bo_is_lost, "corrupt", "Bo", "turned")
    assert bo_is_lost.character("Bo").fate == "Corrupted"
    bo = begin(database=bo_is_lost.database, enemies=["Bo"]).state().fighters["bo"]
    assert (bo.side, bo.sheet.strength, bo.sheet.domains, bo.sheet.anchor) == (
        "enemies",
        4,
        {"Exchange": 2},
        "",
    )


@pytest.mark.parametrize(
    ("wounds", "trait", "verdict"), [(0, "str", "passes"), (4, "str", "fails"), (4, "soc", "passes")]
)
def test_a_check_rolls_the_score_with_a_penalty_on_the_body_while_critical(wounds, trait, verdict):
    campaign = found(pause(hero(wounds=wounds, dice="manual")))
    call = Reply(trait, amount=8)
    assert undertake(campaign, "check", "Ada", [call]).question.count == 2
    assert (
        do(campaign, "check", "Ada", call, Reply(dice="8 7"))[-1]
        == f"Ada {verdict} the {trait.upper()} check."
    )
