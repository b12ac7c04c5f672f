"""Several at once, made-up conditions, temporary health, free rolls and orders for copies."""

import pytest

from roundkeeper import GM, Control, Edit, Illegal, Reply
from roundkeeper.campaigns.commands import WriteSheet
from roundkeeper.engine.health import health_of
from roundkeeper.engine.views import SPECTATOR, Viewer
from roundkeeper.live.actor import Actor
from roundkeeper.live.commands.free_rolls import FreeRoll
from roundkeeper.live.commands.history import undo_refusal
from roundkeeper.service.conversation import Conversation
from roundkeeper.service.service import Service
from tests.campaigns.evenings import Evening
from tests.live.fights import GAMES, asked, snapshot, started, take_suggestions, texts
from tests.scenes.test_scenes import MILL
from tests.web.table.scenes import play_until, skirmish, turn_of

STURDY = {
    "dungeons-of-olde": {"hp": 40},
    "pause": {"extra_boxes": 20, "pt": 9},
    "paper-story": {"hp": 40},
    "action-points": {"health": 40},
}
SCORE = {"dungeons-of-olde": "savvy", "pause": "str", "paper-story": "attack", "action-points": "armor"}
CHECK = {"dungeons-of-olde": "brawn", "pause": "agi", "paper-story": "athletics", "action-points": "might"}
ADA = Viewer(holds=("ada",))
every_game = pytest.mark.parametrize("game", GAMES)


def imps(game, hidden=0, **options):
    imp = skirmish(game).sheet.enemies[0].as_written() | STURDY[game]
    lurkers = [imp | {"name": "Ghoul", "count": hidden, "hidden": True}] if hidden else []
    fight = started(skirmish(game, imp | {"count": 3}, more_enemies=lurkers), **options)
    play_until(fight, lambda question: question.turn)
    return fight


def say(fight, line, viewer=GM):
    remarks = list(Conversation(Service(fight.database), Actor.of(viewer, fight.id)).obey(line))
    fight.refresh()
    return remarks


def one(state, who):
    return next(one for one in state.combatants() if one.id == who)


def health(fight, who):
    state = fight.state()
    return health_of(fight.game, state, one(state, who)).current


def value(fight, who, key):
    state = fight.state()
    return fight.game.editor.keyed_values(state, one(state, who))[key].current


def badges(fight, who, viewer=GM):
    return [badge.text for card in fight.view(viewer).cards if card.id == who for badge in card.badges]


@every_game
def test_damage_to_several_is_one_step_and_one_undo_and_not_in_the_players_log(game):
    fight, ids = imps(game, hidden=1), ["imp-1", "imp-2", "imp-3", "ghoul"]
    before, steps, public = snapshot(fight), fight.steps, texts(fight, SPECTATOR)
    full = [health(fight, who) for who in ids]
    say(fight, "damage enemies 2")
    assert [was - health(fight, who) for was, who in zip(full, ids, strict=True)] == [2, 2, 2, 0]
    assert (fight.steps, texts(fight, SPECTATOR)) == (steps + 1, public)
    assert fight.moment.secret == (game not in ("pause", "paper-story"))  # Their cards show damage taken.
    fight.undo()
    assert snapshot(fight) == before


@every_game
def test_those_revealed_together_are_numbered_together(game):
    fight = imps(game, hidden=2)
    say(fight, "reveal all")
    assert {"Ghoul 1 appears.", "Ghoul 2 appears."} <= set(texts(fight, SPECTATOR))
    say(fight, "hide ghouls, imp 3")
    assert len(fight.view(SPECTATOR).cards) == 4


@every_game
def test_those_called_on_for_a_check_roll_at_once(game):
    fight = imps(game)
    fight.control("@party", Control(dice="manual"))
    say(fight, f"check all {CHECK[game]}")
    assert [(question.who, question.count > 0) for question in fight.questions()] == [
        ("ada", True),
        ("bo", True),
    ]
    fight.answer(fight.questions()[1].id)
    take_suggestions(fight, lambda fight: asked(fight).turn)
    # Paper Story's enemies roll nothing, and each character's check is called for and then told.
    assert sum(f"{CHECK[game]} check" in text.lower() for text in texts(fight)) == (
        4 if game == "paper-story" else 5
    )


@every_game
def test_a_check_is_called_on_a_group_in_a_scene(game):
    scene = started(skirmish(game, scene=True), controls={"@party": Control(dice="manual")})
    say(scene, f"check party {CHECK[game]}")
    assert [(one.who, one.count > 0) for one in scene.questions()] == [("ada", True), ("bo", True)]


def test_no_adjustment_reaches_a_campaigns_sheets():
    evening = Evening()
    scene = evening.begin(MILL)
    before = evening.sheet("Bo")
    say(scene, "apply stout to bo with max health +5, armor +1")
    assert evening.sheet("Bo") == before
    evening.gm(WriteSheet(before | {"armor": 3}, "Bo"))
    scene.refresh()
    assert value(scene, "bo", "armor") == 4
    say(scene, "end fight")
    assert evening.sheet("Bo") == before | {"armor": 3}


def test_whoever_the_rules_refuse_is_left_out_unless_all_are():
    fight = imps("pause")
    say(fight, "apply tool mode to ada, imp 1")
    assert "Imp 1 is left out: Imp 1 has no Anchor to turn into tools." in texts(fight)
    assert texts(fight, SPECTATOR)[-1] == "The GM applies Tool mode to Ada."
    with pytest.raises(Illegal, match="no Anchor"):
        say(fight, "apply tool mode to imps")


def idle_until(fight, is_over):
    while not is_over():
        question = asked(fight)
        passes = [one.action for one in question.options if one.action in ("end", "done", "pass", "nothing")]
        fight.answer(question.id, Reply(passes[-1]) if question.turn and passes else Reply())


@every_game
@pytest.mark.parametrize("bearer", ["ada", "bo", "imp-3"])
def test_a_condition_adjusts_a_value_for_just_its_turns(game, bearer):
    fight = imps(game)
    say(fight, "temp party 500")
    idle_until(fight, lambda: fight.rounds == 1 and asked(fight).turn)
    base, order = value(fight, bearer, SCORE[game]), fight.view().order
    has_acted = game in ("pause", "paper-story") and any(
        one.id == bearer and one.progress == "done" for one in order
    )
    say(fight, f"apply hallowed to {bearer} with {SCORE[game]} +2 for 2 turns")
    assert value(fight, bearer, SCORE[game]) == base + 2
    assert ("Hallowed" in badges(fight, bearer, SPECTATOR)) == (bearer == "imp-3")
    idle_until(fight, lambda: not fight.state().conditions)
    ended = next(
        step
        for step, entries in enumerate(fight.told)
        if any("wears off" in one.line.text for one in entries)
    )
    assert (fight.state(ended - 1).round, value(fight, bearer, SCORE[game])) == (2 + has_acted, base)


@every_game
def test_a_condition_can_last_until_another_is_next_to_act(game):
    fight = imps(game)
    play_until(fight, turn_of("ada"))
    say(fight, "apply marked to imps until bo's turn")
    while not turn_of("bo")(asked(fight)):
        assert len(fight.state().conditions) == 3
        fight.answer(asked(fight).id)
    assert fight.state().conditions == ()


def test_a_condition_runs_out_though_the_one_that_it_follows_is_gone():
    fight = imps("pause")
    say(fight, "apply hexed to ada for 1 turn of imp 3; hide imp 3; temp party 500")
    assert "Imp 3" not in " ".join(badges(fight, "ada", SPECTATOR))
    idle_until(fight, lambda: fight.rounds == 3)
    assert fight.state().conditions == ()


@every_game
def test_conditions_and_temporary_health_end_with_the_fight(game):
    fight = imps(game)
    base = value(fight, "ada", SCORE[game])
    say(fight, f"apply hallowed to party with {SCORE[game]} +1; clear hallowed on bo; temp ada 3; end fight")
    take_suggestions(fight)
    assert (value(fight, "ada", SCORE[game]), value(fight, "bo", SCORE[game])) == (base, base)
    assert (fight.state().conditions, one(fight.state(), "ada").temporary) == ((), 0)


@every_game
def test_temporary_health_is_lost_first(game):
    fight = imps(game)
    say(fight, "gm heal party 99")
    full = health(fight, "ada")
    say(fight, "temp ada 3; gm damage ada 4")
    assert (health(fight, "ada"), one(fight.state(), "ada").temporary) == (full - 1, 0)
    say(fight, "temp party 500")
    before = [health(fight, "ada"), health(fight, "bo")]
    take_suggestions(fight, lambda fight: any(0 < who.temporary < 500 for who in fight.everyone))
    assert not fight.finished
    assert [health(fight, "ada"), health(fight, "bo")] == before


def test_players_are_shown_health_in_a_word():
    fight = imps("action-points")
    say(fight, "set imp 1 health 40; show health enemies; temp imp 1 5; temp imp 1 0")
    for left, word in ((40, "Unhurt"), (21, "Hurt"), (20, "Battered"), (11, "Battered"), (10, "Failing")):
        fight.edit(Edit("set", "imp-1", "health", left))
        assert word in badges(fight, "imp-1", SPECTATOR)
    say(fight, "hide health imps")
    assert "Failing" not in badges(fight, "imp-1", SPECTATOR)


def test_a_free_roll_disturbs_nothing_and_outlasts_undo():
    plain, fight = imps("action-points"), imps("action-points")
    for each in (plain, fight):
        question = play_until(each, turn_of("ada"))
        each.answer(question.id, Reply("move", square=(0, 2)), viewer=ADA)
    say(fight, "secret roll d%")
    assert say(fight, "roll secret 1d20", ADA)[0] == "Rolled, for the GM alone."
    say(fight, "roll 4d6kh3+1 # what now", ADA)
    line = fight.log(SPECTATOR)[-1]
    assert line.text.startswith("Ada rolls 4d6kh3+1 (what now): ")
    assert line.text.endswith(
        f"(dropping {min(line.faces)}), for a total of {sum(sorted(line.faces)[1:]) + 1}."
    )
    assert (fight.questions(), undo_refusal(fight.now, ADA)) == (plain.questions(), "")
    fight.undo()
    assert fight.log(SPECTATOR)[-1] == line
    fight.redo()
    for each in (plain, fight):
        take_suggestions(each, lambda each: each.rounds > 1)
    assert [one for one in fight.log(SPECTATOR) if one != line] == plain.log(SPECTATOR)
    plain.do(FreeRoll("4d6kh3+1"))
    assert plain.log()[-1].faces == line.faces


@every_game
def test_copies_follow_one_order_for_a_round(game):
    fight = imps(game)
    say(fight, "temp party 500")
    question = play_until(fight, lambda one: one.turn and one.who.startswith("imp") and fight.rounds)
    before, now, told = snapshot(fight), fight.rounds, fight.steps
    action = {"pause": "melee", "paper-story": "bite"}.get(game, "attack")
    say(fight, f"imps {action} ada")
    fight.undo()
    assert (snapshot(fight), fight.moment.ordered) == (before, {})
    say(fight, f"all {action} ada")
    while fight.rounds == now:
        assert not asked(fight).who.startswith("imp")
        fight.answer(asked(fight).id)
    answers = [
        one for step in range(told + 1, fight.steps + 1) for one in fight.past.step(step).answers.values()
    ]
    aimed = {(one.fingerprint.split()[1], one.move.target) for one in answers if one.move and one.move.target}
    assert {(question.who, "ada")} < {
        pair for pair in aimed if pair[0].startswith("imp") and pair[1] == "ada"
    }
    assert play_until(fight, lambda one: one.turn and one.who.startswith("imp"))
