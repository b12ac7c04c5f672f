"""Bots, real dice and standing orders."""

from collections.abc import Sequence

from roundkeeper.bots.catalogue import TACTICS
from roundkeeper.cli.parsing.intents import Intent, SetControl, Show
from roundkeeper.cli.parsing.lines import Usage, plain, skip
from roundkeeper.cli.parsing.names import Names, ambiguous
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.words import fold
from roundkeeper.live.controls import (
    ASK,
    AUTO,
    EVERYONE,
    MANUAL,
    NO_BOT,
    THE_ENEMIES,
    THE_GM,
    THE_PARTY,
    Control,
)

WIDE_SCOPES = {
    "all": EVERYONE,
    "everyone": EVERYONE,
    "party": THE_PARTY,
    "enemies": THE_ENEMIES,
    "gm": THE_GM,
}
DICE_KINDS = {"real": MANUAL, "manual": MANUAL, "program": AUTO, "auto": AUTO}


def _scope_names(everyone: Sequence[Combatant], marks: dict[str, str]) -> Names[tuple[str, str]]:
    present = [who for who in everyone if not who.removed]
    return Names(
        "combatant or side",
        [((who.id, who.base_name), who.name, (who.id, marks.get(who.id, ""))) for who in present],
    )


def read_scopes(everyone: Sequence[Combatant], text: str, marks: dict[str, str] | None = None) -> list[str]:
    """Sides and names, between commas. A name that copies share means them all."""
    names, scopes = _scope_names(everyone, marks or {}), []
    for part in [text] if names.matching(text.split()) else text.replace(" and ", ",").split(","):
        words = part.split()
        wide = WIDE_SCOPES.get(fold(" ".join(skip(words, "the"))))
        found = names.matching(words)
        if wide is None and not found:
            raise names.unknown(words)
        if wide is None and len({base for _, base in found}) > 1:
            raise ambiguous(words, [who.name for who in everyone if (who.id, who.base_name) in found])
        scopes += [wide] if wide else [key for key, _ in found]
    return scopes


def _scopes(scene: Scene, words: list[str]) -> list[str]:
    return read_scopes(scene.state.combatants(), " ".join(words), scene.marks)


def _setting(words: list[str], known: Sequence[str]) -> tuple[str | None, list[str]]:
    """The setting at either end of the words, and the rest."""
    by_fold = {fold(name): name for name in known}
    for length in (2, 1):
        for setting, rest in ((words[-length:], words[:-length]), (words[:length], words[length:])):
            if fold(" ".join(setting)) in by_fold:
                return by_fold[fold(" ".join(setting))], skip(rest, "for")
    return None, words


def bots(scene: Scene, words: list[str]) -> Intent:
    if not words:
        return Show("controls")
    tactics, who = _setting(words, [*TACTICS, NO_BOT, "on"])
    if not who and tactics != NO_BOT:
        raise Usage("Say whom the bot plays.")
    bot = "default" if tactics in (None, "on") else tactics
    return SetControl(_scopes(scene, who or ["all"]), Control(bot=bot))


def dice(scene: Scene, words: list[str]) -> Intent:
    if not words:
        return Show("controls")
    kind, who = _setting(words, list(DICE_KINDS))
    if kind is None:
        raise Usage("Say `real` or `program`.")
    return SetControl(_scopes(scene, who or ["all"]), Control(dice=DICE_KINDS[kind]))


def topics(scene: Scene) -> Names[str]:
    return Names("topic", [(topic.key, topic.key, [topic.label]) for topic in scene.game.topics])


def order(setting: str, scene: Scene, words: list[str]) -> Intent:
    """`WHO TOPIC`, where leaving out WHO means everyone. `auto` may end with the action to take."""
    if not words:
        return Show("controls")
    known = topics(scene)
    starts = [at for at in range(min(len(words), 40)) if known.leading(words[at:])]
    start = next((at for at in starts if not at or _names_scope(scene, words[:at])), None)
    if start == 0 and _names_scope(scene, words[:1]) and len(starts) > 1:
        start = starts[1]
    if start is None:
        length = scene.people.leading(words) or int(plain(words[0]) in WIDE_SCOPES)
        raise known.unknown(words[length:])
    topic, action = known.first(words[start:])
    if action and setting == ASK:
        raise known.unknown(words[start:])
    scopes = _scopes(scene, _without_about(words[:start]) or ["all"])
    return SetControl(scopes, Control(orders={topic: " ".join(action) or setting}))


def _without_about(words: list[str]) -> list[str]:
    return words[:-1] if words and plain(words[-1]) in ("about", "for", "on") else words


def _names_scope(scene: Scene, words: list[str]) -> bool:
    last = " ".join(_without_about(words)).rpartition(",")[2].split()
    return bool(last) and (plain(last[-1]) in WIDE_SCOPES or bool(scene.people.matching(last)))
