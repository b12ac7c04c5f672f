"""A house-rules file, read by itself."""

from contextlib import suppress
from pathlib import Path

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import closest
from roundkeeper.files.assembling import Assembly
from roundkeeper.files.encounter import Encounter
from roundkeeper.files.locating import models_under
from roundkeeper.files.parsing import parse
from roundkeeper.files.problems import InvalidFile
from roundkeeper.files.sources import open_source
from roundkeeper.files.tree import Node, tree_of
from roundkeeper.registry import find_game, game_names


def load_house_rules(name: str | Path) -> list[Encounter]:
    """An empty encounter for each game that the file suits; none if it is another kind of file."""
    source = open_source(name)
    suited, refusals = [], []
    for game in _games_meant(parse(source.data, source.name)[0]):
        around = tree_of({"game": game.name, PARTY: [], "rules": source.name}, source.name)
        try:
            suited.append(Assembly(*around, lambda _: source).finish_rules())
        except InvalidFile as refusal:
            refusals.append(refusal)
    if refusals and not suited:
        raise min(refusals, key=lambda refusal: len(refusal.problems))
    return suited


def _games_meant(root: Node) -> list[AnyGame]:
    """The one that it names, or else those that know most of its keys."""
    if not isinstance(root.value, dict) or root.key("format") is not None:
        return []
    named, under = root.get("game"), root.get("rules")
    if any(closest(key, [PARTY, ENEMIES]) for key in root.value if _has_entries(root, key)):
        return []
    keys = list(under.value if under is not None and isinstance(under.value, dict) else root.value)
    known: list[tuple[AnyGame, int]] = []
    for name in game_names() if named is None else [str(named.value).removesuffix(".")]:
        with suppress(RoundkeeperError):  # Reading it as an encounter says what is wrong with its game.
            game = find_game(name)
            models = models_under((game.encounter_model(),), "rules")
            known += [(game, sum(any(model.key_for(key) for model in models) for key in keys))]
    most = max((count for _, count in known), default=0)
    return [game for game, count in known if count == most and (most or under is not None)]


def _has_entries(root: Node, key: str) -> bool:
    """A switch may have a name much like `party`, but its value is never a list."""
    return isinstance(root.value[key].value, list) or key in (root.key(PARTY), root.key(ENEMIES))
