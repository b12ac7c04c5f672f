from roundkeeper.engine import Game


def test_a_game_that_bundles_no_files_still_has_a_starter(tmp_path):
    game = Game()
    game.name, game.folder = "duel", tmp_path
    assert game.examples == {}
    assert game.starter.startswith("game: duel\n")
