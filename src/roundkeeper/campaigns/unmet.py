"""What the GM has defined and the party has not met. It may be an enemy's, so nobody offers it to players."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.sheets import for_its_player
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import fold

_BETWEEN_NAMES = re.compile(r"[,;()+]|\s[x\u00d7]\s*[0-9]+")


def leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value at any depth, with the keys above it. An empty mapping is a value."""
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from leaves(item, (*path, str(key)))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item, path)
    else:
        yield path, value


def words_met(campaign: Campaign) -> set[str]:
    """Folded: whatever is on the party's sheets, in its loot or in the open shop."""
    roster = campaign.roster
    offers = [offer.name for offer in roster.shop.offers] if roster.shop else []
    seen = [*(for_its_player(one.sheet) for one in roster.characters), roster.shared.things, offers]
    texts = {str(text) for path, value in leaves(seen) for text in (*path, value)}
    return {fold(part) for text in texts for part in (text, *_BETWEEN_NAMES.split(text))}


def unmet_names(campaign: Campaign) -> frozenset[str]:
    """Folded. An entry that only changes one of the game's own is no secret."""
    defined = set()
    for path, value in leaves(campaign.roster.brings):
        if path[-1:] == ("name",):
            defined.add(fold(str(value)))
        elif path[:1] == ("rules",) and (len(path) > 3 or (len(path) == 3 and value == {})):
            defined.add(fold(path[2]))  # As in rules.weapons.NAME.damage.
    unmet = frozenset(defined - words_met(campaign))
    return unmet and unmet - _bundled(campaign.game)


@cache
def _bundled(game: AnyGame) -> set[str]:
    names = set()
    for path, value in leaves(game.encounter_model().model_json_schema()):
        if "x-choices" in path:
            names.add(fold(str(value) if path[-1] == "x-choices" else path[-1]))
    return names
