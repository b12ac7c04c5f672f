"""The SQLite database, which holds records as JSON text; and exports of them."""
