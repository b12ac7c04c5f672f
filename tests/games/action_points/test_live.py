"""The GM's edits, real dice and secrets, at a live table."""

import pytest

from roundkeeper import (
    SPECTATOR,
    Control,
    Edit,
    Fight,
    Illegal,
    Reply,
    Viewer,
    encounter_from_data,
    load_encounter,
)
from tests.games.action_points.scenes import MAP, foe, hero, scene, tracks


def start(party=None, enemies=None, rules=None, dice="auto", **fields):
    """In the listed order, with 6 AP each."""
    data = {
        "game": "action-points",
        "party": party or [hero(), hero("Bo")],
        "enemies": enemies or [foe(), foe("Other")],
        "rules": {"order": "listed", "effect_die": {"6": "6"}} | (rules or {}),
    }
    for member in data["party"] + data["enemies"]:
        member.setdefault("finesse", 6)
    return Fight.start(encounter_from_data(data | fields), seed=1, controls={"@all": Control(dice=dice)})


def answer(fight, *words, **details):
    fight.answer(fight.questions()[0].id, Reply(*words, **details))


def goes(fight, count):
    """Who is asked, as each takes a step and ends the go."""
    asked = []
    for _ in range(count):
        asked.append(fight.questions()[0].who)
        answer(fight, "paid-move", amount=1)
        answer(fight, "pass")
    return asked


def fighter(fight, who):
    return fight.state().fighters[who]


@pytest.mark.parametrize(
    ("goes_before", "removed", "expected"),
    [
        (1, "ada", ["bo", "gnaw", "other", "bo"]),
        (1, "bo", ["gnaw", "other", "ada"]),
        (3, "other", ["ada", "bo"]),
    ],
)
def test_a_removal_costs_nobody_else_a_go(goes_before, removed, expected):
    fight = start()
    goes(fight, goes_before)
    fight.edit(Edit("remove", removed))
    assert goes(fight, len(expected)) == expected


def test_removing_the_last_enemy_ends_the_fight():
    fight = start(enemies=[foe()])
    fight.edit(Edit("remove", "gnaw"))
    assert fight.outcome == "party"


def test_a_newcomer_rolls_for_ap_and_goes_from_the_next_round():
    fight = start([hero()], [foe()])
    fight.edit(Edit("add", side="enemies", sheet=foe("Late", finesse=6)))
    assert fighter(fight, "late").ap == 6
    assert goes(fight, 5) == ["ada", "gnaw", "ada", "gnaw", "late"]


def test_hiding_and_revealing_brings_no_new_ap():
    fight = start()
    fight.edit(Edit("set", "gnaw", "ap", 1))
    fight.edit(Edit("hide", "gnaw"))
    fight.edit(Edit("reveal", "gnaw"))
    assert fighter(fight, "gnaw").ap == 1


def test_an_extra_go_comes_next_with_new_ap_if_there_are_none():
    fight = start()
    fight.edit(Edit("set", "other", "ap", 0))
    fight.edit(Edit("extra-turn", "other"))
    assert goes(fight, 3) == ["ada", "other", "bo"]


def test_health_set_by_the_gm_fells_kills_and_raises():
    fight = start()
    for health, expected in [(0, (True, False)), (-7, (True, True)), (5, (False, False))]:
        fight.edit(Edit("set", "ada", "health", health))
        assert (fighter(fight, "ada").down, fighter(fight, "ada").dead) == expected
    assert fight.questions()[0].who == "bo"


def test_the_gm_changes_tracks_gear_and_effects():
    fight = start()
    for name, value in [("defense", 1), ("defense-adjustment", -3), ("shield-carried", 1)]:
        fight.edit(Edit("set", "ada", name, value))
    fight.edit(Edit("apply", "ada", "Warded", turns=7))
    assert tracks(fight.state(), "ada")["defense"].value == 1 - 3 + 1 + 2
    assert fighter(fight, "ada").effects[0].turns == 7
    fight.edit(Edit("end-effect", "ada", "Warded"))
    assert tracks(fight.state(), "ada")["defense"].value == -1


def test_the_gm_moves_a_combatant_only_to_a_free_square():
    fight = start([hero(at=[0, 0])], [foe(at=[3, 3])], map=MAP)
    fight.edit(Edit("move", "ada", square=(2, 2)))
    assert fighter(fight, "ada").at == (2, 2)
    with pytest.raises(Illegal, match="D4 is not a free square"):
        fight.edit(Edit("move", "ada", square=(3, 3)))


@pytest.mark.parametrize(("face", "verdict"), [("4", "passes"), ("3", "fails")])
def test_a_check_rolls_the_effect_die_against_a_target(face, verdict):
    fight = start(dice="manual")
    fight.edit(Edit("check", "ada", "Might", 5))
    answer(fight, dice=face)
    assert f"Ada {verdict} the Might check" in fight.log()[-1].text


@pytest.mark.parametrize(
    ("rest", "wounds", "left"), [("Short rest", 15, 4), ("Short rest", 25, 10), ("Long rest", 25, 0)]
)
def test_rests_heal_and_end_effects(rest, wounds, left):
    fight = start([hero("Bo"), hero(health=21, wounds=wounds, effects="Slowed")])
    fight.edit(Edit("apply", "ada", rest))
    assert (fighter(fight, "ada").health, fighter(fight, "ada").effects) == (21 - left, [])


def test_everyone_rolls_real_dice_for_ap_at_once():
    fight = start([hero(finesse=9)], [foe(finesse=7)], dice="manual")
    ada, gnaw = fight.questions()
    fight.answer_together({ada.id: Reply(dice="4"), gnaw.id: Reply(dice="total 7")})
    assert (fighter(fight, "ada").ap, fighter(fight, "gnaw").ap) == (5, 7)


def test_attack_and_defense_are_open_together_and_take_totals():
    fight = start(dice="manual")
    answer(fight, "attack", "gnaw")
    attack, defense = fight.questions()
    fight.answer(defense.id, Reply(dice="8"))
    fight.answer(attack.id, Reply(dice="3 4"))
    assert "Attack 8 against Defense 8." in [line.text for line in fight.log()]


@pytest.mark.parametrize(("word", "next_roll"), [("hit", "ada"), ("miss", "bo")])
def test_saying_hit_or_miss_settles_both_rolls(word, next_roll):
    fight = start(dice="manual")
    answer(fight, "attack", "gnaw")
    answer(fight, dice=word)
    assert [question.who for question in fight.questions()] == [next_roll]


def test_a_round_of_the_standard_encounter_asks_each_combatant_at_most_once():
    fight = Fight.start(load_encounter("tests/encounters/action-points.yaml"), seed=1)
    asked = []
    while not fight.finished:
        [question] = fight.questions()
        state = fight.state()
        # Someone who chose only to move is still owed their Action.
        if not state.moved:
            asked.append((state.round, state.action_round, question.who))
        assert not state.acted
        answer(fight)
    assert len(asked) == len(set(asked)) > 10


def test_undo_over_ongoing_damage_an_expiry_and_a_knockout_is_exact():
    fight = start([hero(), hero("Bo", health=1, effects="Poisoned (1)")], [foe()])
    answer(fight, "done")
    answer(fight, "done")
    before = fight.state()
    answer(fight, "done")
    after = fight.state()
    assert (after.fighters["bo"].down, after.fighters["bo"].effects) == (True, [])
    fight.undo()
    assert fight.state() == before
    fight.redo()
    assert fight.state() == after


def test_players_see_the_same_whatever_an_enemys_secrets():
    def seen(*enemies):
        fight = start([hero(at=[0, 0])], [*enemies, foe("Other", at=[1, 1])], map=MAP)
        player, screens = Viewer(holds=("ada",)), []
        for action, target in [("attack", "gnaw"), ("defend", ""), ("done", "")]:
            screens.append((fight.view(player), fight.log(player), fight.questions(player)))
            answer(fight, action, target)
            while fight.questions()[0].who != "ada":
                answer(fight, "done")
        return screens, fight.view(SPECTATOR), fight.log(SPECTATOR)

    plain = foe(at=[2, 0], effects="Warded (2)")
    secretive = foe(
        at=[2, 0], effects="Warded (5)", health=99, finesse=12, items="Healing Potion", spells="Ember"
    )
    assert seen(plain) == seen(secretive, foe("Lurker", hidden=True, at=[1, 0], effects="Poisoned"))


def test_a_masked_enemy_keeps_only_what_everyone_saw():
    def masked(**fields):
        gnaw = scene(enemies=[foe(effects="Warded", **fields)]).fighters["gnaw"]
        gnaw.mask()
        return gnaw

    assert masked() == masked(health=3, armor=4, defense=2, items="Shield", weapon="Bow", actions="Heal")
