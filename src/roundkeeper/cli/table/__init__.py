"""The table in the terminal: it draws views and options, and knows no game by name."""
