from random import Random

import pytest

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, StyledTactics, Tactics
from roundkeeper.engine.squares import distance
from roundkeeper.files import load_encounter
from roundkeeper.games.pause import GAME
from tests.games.pause.scenes import MAP, foe, hero, opening, question, scene


def chosen(pause, style="steady"):
    asked = question(pause)
    return asked.check(asked.suggest_as(style))


def suggestion(pause, style="steady"):
    move = chosen(pause, style)
    return move.action, move.target


def outcome(pause, seed=0, party=None, enemies=None):
    QuickTable(pause, Random(seed), party or Tactics(), enemies or Tactics()).play_out(GAME)
    return pause.outcome


def test_enemies_go_for_whoever_is_mending():
    party = [hero(wounds=2, at=[5, 0]), hero("Bo", anchor={"mode": "tool"}, at=[15, 0])]
    pause = scene(party, [foe(at=[10, 0])], "gnaw", map=MAP, **{"break": {"at": [20, 0]}})
    assert suggestion(pause) == ("melee", "bo")


def test_enemies_finish_off_the_wounded():
    assert suggestion(scene([hero(), hero("Bo", wounds=7)], turn="gnaw")) == ("melee", "bo")


def test_an_enemy_gets_round_a_brace_with_a_domain():
    pause = scene([hero(effects="Braced")], [foe(domains="Correlation 2")], "gnaw")
    assert suggestion(pause) == ("correlation-2-harm", "ada")


@pytest.mark.parametrize("turn", ["ada", "gnaw"])
def test_both_sides_use_exchange_once_they_have_moved(turn):
    pause = scene(
        [hero(domains="Exchange 1", at=[0, 0])], [foe(domains="Exchange 1", at=[60, 0])], turn, map=MAP
    )
    pause.moved_this_turn = True
    assert suggestion(pause, "bold") == ("exchange-1-travel", turn)


def test_a_character_goes_to_unlock_an_ally():
    for feet, expected in ((60, "run"), (5, "unlock")):
        pause = scene([hero(at=[0, 0]), hero("Bo", effects="Locked Out", at=[feet, 0])], [], map=MAP)
        assert suggestion(pause) == (expected, "bo")


def test_a_character_heals_a_critical_wound_unless_it_could_mend():
    pause = scene([hero(domains="Correlation 3"), hero("Bo", wounds=5)])
    assert suggestion(pause) == ("mode", ""), "a success at mending is to be had first"
    pause.the_break.mended_in_round = 1
    assert suggestion(pause) == ("correlation-3-heal", "bo")


def test_nobody_spends_a_last_pt():
    assert suggestion(scene([hero(anchor={"mode": "tool"}, pt=2)], [])) == ("end", "")


WALL = MAP | {"walls": [[85, y] for y in range(0, 20, 5)]}


@pytest.mark.parametrize(
    "fields",
    [
        pytest.param({"party": [hero(name) for name in "ABCDEF"], "break": {"successes": 8}}, id="a crowd"),
        pytest.param({"party": [hero(domains="Exchange 1")], "map": WALL}, id="a wall"),
        pytest.param(
            {
                "party": [hero(domains="Exchange 2"), hero("Bo"), hero("Cy")],
                "break": {"successes": 6, "cure": {"domain": "Exchange", "rank": 2}},
            },
            id="only one has the cure",
        ),
    ],
)
def test_an_unopposed_party_never_stalls(fields):
    assert {outcome(opening(enemies=[], **{"map": MAP} | fields), seed) for seed in range(3)} == {"party"}


@pytest.mark.parametrize("capped", [False, True])
@pytest.mark.parametrize("style", GAME.styles)
def test_two_sides_that_wait_for_each_other_do_not_stall(style, capped):
    party, tactics = [hero(at=[40, 0]), hero("Bo", at=[40, 5])], StyledTactics(style, style)
    pause = opening(party, [foe(type="greater", at=[90, 10])], map=MAP, rules={"pt_cap": capped})
    assert outcome(pause, 0, tactics, tactics) != "draw"


@pytest.mark.parametrize("side", ["party", "enemies"])
def test_default_tactics_beat_random_ones(side):
    sheet = load_encounter("pause-fair").sheet
    other = {"enemies" if side == "party" else "party": RandomTactics()}
    assert [outcome(GAME.start(sheet), seed, **other) for seed in range(6)].count(side) >= 5


@pytest.mark.parametrize(("time", "action"), [(12, "brace"), (3, "end")])
def test_an_enemy_that_cannot_get_at_anyone_spends_its_hoard_so_that_time_flows_on(time, action):
    corridor = {"width": 30, "height": 5}
    enemies = [foe(at=[10, 0]), foe("Snap", at=[5, 0])]
    pause = scene([hero(at=[0, 0])], enemies, "gnaw", map=corridor, **{"break": {"at": [25, 0]}})
    pause.fighters["gnaw"].personal_time = time
    assert suggestion(pause, "bold") == (action, "")


def at_break(party, enemies, turn="ada", successes=3, **fields):
    return scene(party, enemies, turn, map=MAP, **{"break": {"at": [90, 5], "successes": successes}} | fields)


@pytest.mark.parametrize(
    ("damage", "successes", "action"), [("1 lgt", 6, "run"), ("1 hvy", 6, "melee"), ("1 hvy", 1, "run")]
)
def test_a_character_stops_to_fight_only_with_a_heavy_weapon_and_much_still_to_do(damage, successes, action):
    party = [hero(anchor={"weapon": "melee", "damage": damage}, at=[0, 0])]
    assert chosen(at_break(party, [foe(at=[5, 0])], successes=successes)).action == action


@pytest.mark.parametrize(
    ("style", "kind", "time", "action"),
    [
        ("steady", "greater", 5, "end"),
        ("steady", "greater", 7, "run"),
        ("steady", "lesser", 5, "run"),
        ("bold", "greater", 5, "run"),
    ],
)
def test_an_outmatched_character_gathers_time_before_going_in(style, kind, time, action):
    pause = at_break([hero(pt=time, at=[50, 5])], [foe(type=kind, at=[85, 5])])
    assert chosen(pause, style).action == action


@pytest.mark.parametrize(
    ("style", "hurt", "action"), [("steady", 0, "end"), ("steady", 2, "run"), ("bold", 0, "run")]
)
def test_an_enemy_lets_the_party_pay_for_the_journey_unless_it_is_shot_at(style, hurt, action):
    pause = at_break([hero(at=[0, 5])], [foe(wounds=hurt, at=[85, 5])], "gnaw")
    pause.fighters["gnaw"].damage_seen = hurt
    assert chosen(pause, style).action == action


def test_an_enemy_does_not_lead_the_party_to_a_hidden_break():
    pause = at_break([hero(at=[0, 5])], [foe(at=[50, 5])], "gnaw")
    assert suggestion(pause) == ("run", "@break")
    pause.the_break.hidden = True
    assert suggestion(pause) == ("end", "")


@pytest.mark.parametrize(("successes", "dice"), [(3, 2), (1, 4)])
def test_a_mender_rolls_the_fewest_dice_until_there_is_nothing_left_to_save_for(successes, dice):
    move = chosen(at_break([hero(anchor={"mode": "tool"}, at=[85, 5])], [], successes=successes))
    assert (move.action, move.amount) == ("mend", dice)


@pytest.mark.parametrize(
    ("style", "enemies", "action"), [("steady", 1, "mend"), ("steady", 0, "end"), ("careful", 1, "end")]
)
def test_the_last_success_waits_for_an_ally_who_is_being_unlocked(style, enemies, action):
    party = [hero(anchor={"mode": "tool"}, at=[85, 5]), hero("Bo", effects="Locked Out", at=[80, 5])]
    pause = at_break(party, [foe(at=[0, 0])] * enemies, successes=1)
    pause.fighters["bo"].unlocks_in_round = 3
    assert chosen(pause, style).action == action


def test_the_badly_hurt_step_out_of_reach_if_another_can_mend():
    party, enemies = [hero(wounds=5, pt=3, at=[85, 5]), hero("Bo", at=[95, 5])], [foe(at=[80, 5])]
    move = chosen(at_break(party, enemies))
    assert move.action == "walk"
    assert distance(move.square, (16, 1)) > 1
    assert chosen(at_break(party[:1], enemies)).action == "mode"


@pytest.mark.parametrize(("kind", "action"), [("lesser", "brace"), ("greater", "end")])
def test_a_mender_with_time_to_spare_braces_against_light_blows(kind, action):
    party = [hero(anchor={"mode": "tool"}, pt=8, at=[85, 5])]
    pause = at_break(party, [foe(type=kind, count=2, at=[70, 5])])
    pause.the_break.mended_in_round = 1
    assert chosen(pause).action == action
