"""Two Pauses that differ only in a secret look the same to the players."""

import pytest

from roundkeeper import SPECTATOR
from roundkeeper.engine.moves import Move
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.games.pause import GAME
from roundkeeper.testing import ScriptedTable
from tests.games.pause.scenes import MAP, foe, hero, question, run_to, scene, step

PLAYER = Viewer(holds=("ada",))
CLUES = {"hidden": True, "clues": ["It ticks."], "at": [90, 0]}


def fight(gnaw=None, the_break=None, extra=(), rules=None, turn="ada"):
    party = [hero(traits={"str": 1}, domains="Correlation 3, Exchange 1", pt=14, at=[0, 0])]
    enemies = [foe("Nip", at=[0, 5]), foe(**{"at": [5, 0], **(gnaw or {})}), *extra]
    return scene(party, enemies, turn, map=MAP, rules=rules or {}, **{"break": CLUES | (the_break or {})})


def as_a_player_sees(pause):
    asked = question(pause)
    suggested = [repr(asked.suggest_as(style)) for style in GAME.styles]
    return GAME.view(pause, PLAYER), asked.prompt(), asked.options(), suggested


def public_log(table):
    return [entry.public for entry in table.entries if entry.public]


SECRETS = {
    "health and perception": {"gnaw": {"traits": {"hea": 5, "per": 5}}},
    "frailty": {"gnaw": {"traits": {"hea": 1, "per": 1}}},
    "wounds": {"gnaw": {"wounds": 6}},
    "time": {"gnaw": {"pt": 0}},
    "powers": {"gnaw": {"domains": "Correlation 5, Aberration 5", "ranged": 2, "notes": "A spy."}},
    "a hidden enemy in the way": {"extra": [foe("Gnaw", hidden=True, at=[5, 5])]},
    "where the Break is": {"the_break": {"at": [5, 5]}},
    "the clues": {"the_break": {"clues": ["It hums.", "It drips."]}},
    "the cure": {"the_break": {"tn": 9, "successes": 7, "cure": {"domain": "Exchange"}}},
}


@pytest.mark.parametrize("rules", [{}, {"modifiers": "steps"}], ids=["usual", "steps"])
@pytest.mark.parametrize("secret", SECRETS)
def test_views_options_refusals_and_suggestions_do_not_depend_on(secret, rules):
    plain, other = fight(rules=rules), fight(rules=rules, **SECRETS[secret])
    assert GAME.view(plain, GM) != GAME.view(other, GM)
    assert as_a_player_sees(plain) == as_a_player_sees(other)
    # With nothing to investigate, the suggestion is about the enemy.
    for pause in (plain, other):
        pause.the_break.investigated_in_round = 1
    assert as_a_player_sees(plain) == as_a_player_sees(other)


@pytest.mark.parametrize("secret", SECRETS)
def test_the_log_of_a_round_does_not_depend_on(secret):
    logs = []
    for pause in (fight(), fight(**SECRETS[secret])):
        hit = step(pause, Move("melee", "gnaw", 3), results=["hit"])
        heal = step(pause, Move("correlation-3-heal", "gnaw", 3), results=["success"])
        logs.append(public_log(hit) + public_log(heal) + public_log(run_to(pause, 1)))
    assert logs[0] == logs[1]


def test_the_cure_stays_secret_after_the_break_is_found_until_the_clues_are():
    found = {"hidden": False}
    other = fight(the_break=found | SECRETS["the cure"]["the_break"])
    assert as_a_player_sees(fight(the_break=found)) == as_a_player_sees(other)


def test_when_an_aberration_will_return_is_for_the_coordinator():
    pause = fight({"wounds": 9})
    lines = step(pause, Move("melee", "gnaw", 3), results=["hit"]).entries
    assert any("until round 6" in entry.line.text for entry in lines)
    assert "round 6" not in f"{[entry.public for entry in lines]}{GAME.view(pause, PLAYER)}"


def test_a_revealed_enemy_shows_its_numbers():
    cards = GAME.view(fight({"revealed": True}), PLAYER).cards
    assert [bool(card.tracks) for card in cards] == [True, False, True]


def test_players_cannot_tell_whether_one_of_the_lost_has_turned():
    seen = []
    for fate in ("lost", "turned"):
        pause, table = scene([hero(), hero("Bo", effects="Locked Out")]), ScriptedTable(moves=[Move(fate)])
        pause.outcome = "party"
        GAME.aftermath(pause, table)
        seen.append((GAME.view(pause, PLAYER), public_log(table)))
    assert seen[0] == seen[1]


def test_players_see_the_wounds_dealt_to_an_enemy():
    pause = scene([hero(anchor={"weapon": "ranged", "damage": 3})], [foe(wounds=1)])
    step(pause, Move("ranged", "gnaw", 3), dice=[9, 1, 1])
    card = GAME.view(pause, SPECTATOR).cards[1]
    assert ([badge.text for badge in card.badges], card.tracks) == (["took 1 mod + 1 lgt"], [])
