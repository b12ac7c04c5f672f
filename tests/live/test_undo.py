import pytest

from roundkeeper import Control, Edit, Forbidden, NotFound, Reply, Viewer, load_encounter
from roundkeeper.live.commands.pace import QueueTurn
from tests.live.fights import GAMES, asked, duel, snapshot, start, started, take_suggestions, texts

ADA = Viewer(holds=("ada",))
ENEMY_BOTS = {"@enemies": Control(bot="default")}


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_fight_can_be_undone_and_redone_exactly(game):
    fight = start(game, controls=ENEMY_BOTS)
    history = [snapshot(fight)]
    while not fight.finished:
        fight.answer(asked(fight).id)
        history.append(snapshot(fight))
    for earlier in history[-2::-1]:
        fight.undo()
        assert snapshot(fight) == earlier
    with pytest.raises(NotFound, match="nothing to undo"):
        fight.undo()
    for later in history[1:]:
        fight.redo()
        assert snapshot(fight) == later
    assert fight.finished


def test_undoing_an_attack_does_not_bring_new_dice():
    fight = duel(controls=ENEMY_BOTS)
    fight.answer(asked(fight).id, Reply("melee", "gnaw", 3))
    first_time = texts(fight)
    fight.undo()
    fight.edit(Edit("set", "gnaw", "soc", 3))
    fight.answer(asked(fight).id, Reply("melee", "gnaw", 3))
    assert [text for text in texts(fight) if "The GM" not in text] == first_time
    assert not fight.can_redo


def test_undo_holds_the_bots_until_they_are_let_go():
    fight = duel()
    before = snapshot(fight)
    fight.control("@all", Control(bot="default"))
    assert fight.finished
    fight.undo()
    assert snapshot(fight) == before
    fight.go()
    assert fight.finished


def test_a_player_may_take_back_their_own_choice():
    fight = duel(controls=ENEMY_BOTS)
    fight.answer(asked(fight).id, Reply("mode"), ADA)
    fight.undo(ADA)
    assert not fight.state().fighters["ada"].tool_mode


def test_a_player_may_not_undo_after_seeing_dice():
    fight = duel(controls=ENEMY_BOTS)
    fight.answer(asked(fight).id, Reply("melee", "gnaw"), ADA)
    with pytest.raises(Forbidden, match="Dice have been rolled"):
        fight.undo(ADA)


def first_of_the_party():
    fight = started(load_encounter("paper-story-fair"))
    party = [card.id for card in fight.view().cards if card.side == "party"]
    take_suggestions(fight, until=lambda fight: asked(fight).turn and asked(fight).who in party)
    return fight, Viewer(holds=(asked(fight).who,))


@pytest.mark.parametrize("action", ["swap", "wait"])
def test_a_player_may_take_back_what_ended_their_turn(action):
    fight, player = first_of_the_party()
    before = snapshot(fight)
    option = next(one for one in asked(fight).options if one.action == action and not one.refusal)
    fight.answer(asked(fight).id, Reply(action, option.target), player)
    assert not fight.questions(player)
    fight.undo(player)
    assert snapshot(fight) == before


def test_a_player_may_not_undo_once_somebody_else_has_acted():
    fight, player = first_of_the_party()
    fight.answer(asked(fight).id, Reply("wait"), player)
    fight.answer(asked(fight).id)
    with pytest.raises(Forbidden, match="until somebody else has acted"):
        fight.undo(player)
    fight.undo()
    with pytest.raises(Forbidden, match="until somebody else has acted"):
        fight.undo(player)


def test_a_player_may_not_undo_once_a_bot_has_acted_even_without_dice():
    fight = start("action-points")
    party = [card.id for card in fight.view().cards if card.side == "party"]
    take_suggestions(fight, until=lambda fight: asked(fight).turn and asked(fight).who in party)
    player = Viewer(holds=(asked(fight).who,))
    fight.answer(asked(fight).id, Reply("pass"), player)
    following = asked(fight).who
    fight.undo(player)
    fight.do(QueueTurn(following, [Reply("pass")]))
    fight.answer(asked(fight).id, Reply("pass"), player)
    assert not fight.moment.showed_dice
    with pytest.raises(Forbidden, match="until somebody else has acted"):
        fight.undo(player)


def test_undo_names_the_action_and_its_target():
    fight = duel(controls=ENEMY_BOTS)
    take_suggestions(fight, until=lambda fight: asked(fight).turn)
    attack = next(one for one in asked(fight).options if one.target == "gnaw" and one.refusal is None)
    fight.answer(asked(fight).id, Reply(attack.action, "gnaw"))
    assert fight.undo() == f"{attack.label} Gnaw with 2 PT (Ada)"
