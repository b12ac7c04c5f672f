"""The rows of players' changes that wait for the GM."""

from dataclasses import replace

from roundkeeper.campaigns.records import Request
from roundkeeper.store.database import Database
from roundkeeper.store.encoding import decoding, from_json, to_json


def load_requests(database: Database, campaign_id: str) -> list[Request]:
    rows = database.execute(
        "SELECT id, seat, record FROM requests WHERE campaign = ? ORDER BY id", [campaign_id]
    )
    with decoding("A player's change"):
        return [replace(from_json(Request, row[2]), id=str(row[0]), seat=str(row[1])) for row in rows]


def save_request(database: Database, campaign_id: str, request: Request) -> None:
    record = to_json(Request, replace(request, id="", seat=""))
    row = [request.id or None, campaign_id, request.seat, record]
    database.execute("REPLACE INTO requests VALUES (?, ?, ?, ?)", row)


def delete_request(database: Database, request: Request) -> None:
    database.execute("DELETE FROM requests WHERE id = ?", [request.id])
