"""Play by post on the web: its API, its place on a fight page, and its background work."""
