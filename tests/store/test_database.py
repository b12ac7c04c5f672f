import sqlite3
from contextlib import closing

import pytest

from roundkeeper import Database, Fight, NotFound, StorageError, export_fight
from roundkeeper.store.fights import list_fights
from tests.live.fights import OpenFight, asked, delete, duel, snapshot, start, take_suggestions


def refused_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Database(path)
    return path.read_bytes() == before


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "db").write_text("Dear diary, " * 100)
    assert refused_untouched(tmp_path / "db", "damaged")


def test_a_database_from_a_newer_version(tmp_path):
    Database(tmp_path / "db").close()
    run_sql(tmp_path / "db", "PRAGMA user_version = 999")
    assert refused_untouched(tmp_path / "db", "newer Roundkeeper")


def test_another_programs_database(tmp_path):
    run_sql(tmp_path / "db", "CREATE TABLE recipes (name)")
    assert refused_untouched(tmp_path / "db", "another program's")


def test_a_home_that_cannot_be_made(home):
    home.write_text("A file is in the way.")
    with pytest.raises(StorageError, match="ROUNDKEEPER_HOME"):
        Database.at_home()


def test_a_read_only_database_loses_nothing():
    fight = duel()
    before = snapshot(fight)
    fight.database.execute("PRAGMA query_only = ON")
    with pytest.raises(StorageError, match="read-only"):
        fight.answer(asked(fight).id)
    assert snapshot(fight) == before


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(tmp_path):
    with Database(tmp_path / "db") as database:
        fight = start("pause", database)
        database.execute(f"PRAGMA max_page_count = {database.value('PRAGMA page_count') + 2}")
        with pytest.raises(StorageError, match="disk is full"):
            take_suggestions(fight)
        assert snapshot(fight) == snapshot(OpenFight(database, fight.id))
        database.execute("PRAGMA max_page_count = 100000")
        take_suggestions(fight, until=lambda fight: fight.rounds == 2)
        assert fight.rounds == 2


def block_journal(home):
    """SQLite cannot make its journal's index, as on a disk that is full or read-only."""
    (home / "roundkeeper.sqlite-shm").symlink_to(home / "nowhere" / "at all")


def test_fights_can_be_read_where_nothing_can_be_written(home):
    with Database.at_home() as database:
        fight = start("pause", database)
        saved = snapshot(fight)
    block_journal(home)
    with pytest.raises(StorageError):
        Database.at_home()
    with Database.at_home_to_read() as database:
        rescued = OpenFight(database, fight.id)
        assert snapshot(rescued) == saved
        with pytest.raises(StorageError, match="read-only"):
            rescued.answer(asked(rescued).id)


def test_a_copy_that_lacks_the_latest_changes_is_not_offered(home):
    Database.at_home().close()
    block_journal(home)
    (home / "roundkeeper.sqlite-wal").write_bytes(b"changes")
    with pytest.raises(StorageError):
        Database.at_home_to_read()


@pytest.mark.parametrize(
    "damage",
    ["UPDATE steps SET record = CAST(x'ff' AS TEXT)", "UPDATE steps SET record = '{' WHERE number = 0"],
)
def test_damaged_text_is_reported_by_an_export(damage):
    fight = duel()
    fight.database.execute(damage)
    with pytest.raises(StorageError, match="damaged"):
        export_fight(fight)


def test_a_damaged_step_is_reported():
    fight = duel()
    fight.database.execute("UPDATE steps SET state = x'00'")
    with pytest.raises(StorageError, match="damaged"):
        OpenFight(fight.database, fight.id)


def test_a_deleted_fights_id_is_never_used_again():
    first = duel()
    delete(first)
    second = duel(first.database)
    assert [summary.id for summary in list_fights(first.database)] == [second.id] != [first.id]
    with pytest.raises(NotFound):
        Fight(first.database, first.id)
