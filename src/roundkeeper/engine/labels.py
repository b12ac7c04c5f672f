"""What people call the keys of a sheet, where a field has no `title` of its own."""

from roundkeeper.engine.words import capital

_LABELS = {
    "at": "Position",
    "count": "Copies",
    "revealed": "Show its numbers",
    "bot": "Played by a bot",
    "party_at": "Where the party gathers",
    "rules": "House rules",
}
"""For keys that every game has."""
_SHORT_WORDS = {"hp", "fp", "sp", "ap", "bp", "xp", "gm", "pt", "tn"}


def key_label(key: str) -> str:
    words = " ".join(word.upper() if word in _SHORT_WORDS else word for word in key.split("_"))
    return _LABELS.get(key) or capital(words)
