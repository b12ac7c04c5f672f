from roundkeeper.games.paper_story import GAME
from tests.games.paper_story.scenes import problems


def test_the_ready_made_enemies_load():
    assert problems(enemies=list(GAME.encounter_model().profiles().values())) == []
