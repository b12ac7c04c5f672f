"""A database of the first release, whose seats were at one fight each.

In its campaign Sam, Kit and Lee played Ada, Bo and Cy, and a TV watched. Cy sat out the second fight, which
was by post, with an hour's deadline, a webhook, pings for Ada and the GM, and Ada's own dice and order.
"""

import lzma
import sqlite3
from contextlib import closing

from roundkeeper import Database
from roundkeeper.service.library import Library
from roundkeeper.service.posts.status import post_status
from tests.campaigns.evenings import skirmish
from tests.campaigns.parties import begin
from tests.test_stored import STORED


def test_links_settings_the_deadline_and_the_webhook_come_through(tmp_path):
    path = tmp_path / "db"
    path.write_bytes(lzma.decompress((STORED / "0.1.0-players.sqlite.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as old:
        tokens = dict(old.execute("SELECT name, token FROM seats WHERE fight IS NOT NULL"))
    with Database(path) as database:
        read, fight = Library(database), begin(skirmish(), database)
        assert {name: read.seat_with(token).sittings for name, token in tokens.items()} == {
            "Sam": {"1": ("ada",), "2": ("ada",), "3": ("ada",)},
            "Kit": {"1": ("bo",), "2": ("bo",), "3": ("bo",)},
            "Lee": {"1": ("cy",), "2": (), "3": ("cy",)},
            "TV": {"1": (), "2": (), "3": ()},
        }
        assert {read.seat_with(token).fight for token in tokens.values()} == {"3"}
        ada, status = fight.state().fighters["ada"], post_status(database, fight.now)
        assert (fight.controls.dice(ada), fight.controls.order(ada, fight.game.topics[0])) == (
            "manual",
            "ask",
        )
        assert (status.by_post, status.deadline, status.webhook.on) == (True, 3600, True)
        assert {one.id: one.discord_user for one in status.players if one.discord_user} == {"ada": "1" * 18}
        assert status.gm_discord_user == "2" * 18
