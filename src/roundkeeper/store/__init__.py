"""The SQLite database. It stores records as JSON text, and knows nothing of what they mean."""
