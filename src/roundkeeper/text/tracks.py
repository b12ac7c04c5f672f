"""A card's tracks and badges, in words."""

from roundkeeper.engine.views import Card, Track


def track_words(track: Track) -> str:
    return f"{track.label} {track.in_words()}"


def state_words(card: Card) -> str:
    return ", ".join([*map(track_words, card.tracks), *(badge.text for badge in card.badges)])


def crossed_boxes(track: Track) -> list[tuple[str, int]]:
    """Each box's mark, and how many of its two points are gone."""
    lost = track.high - track.value
    return [(mark, min(2, max(0, lost - 2 * place))) for place, mark in enumerate(track.marks)]
