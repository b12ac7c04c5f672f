"""The web table: pages, and the JSON API that they use. It knows no game by name."""
