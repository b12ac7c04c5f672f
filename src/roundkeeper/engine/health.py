"""Health in any game: which value it is, temporary health, and health in a word."""

from roundkeeper.engine.codec import clone
from roundkeeper.engine.editor import Value, refuse
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.state import HEALTH_KEYS, Combatant, State
from roundkeeper.engine.views import GM, Badge, Viewer
from roundkeeper.engine.words import fold

_USUAL_KEYS = {fold(key) for key in HEALTH_KEYS}


def find_health(game: AnyGame, state: State, who: Combatant) -> Value | None:
    values = game.editor.keyed_values(state, who)
    named = (key for key in values if fold(key) in _USUAL_KEYS)
    key = game.editor.health_key or next(named, "") or _what_fells(game, state, who)
    return values.get(key or _first_gauge(game, state, who))


def health_of(game: AnyGame, state: State, who: Combatant) -> Value:
    if health := find_health(game, state, who):
        return health
    raise refuse(f"{who.name} has no health to change. `set` changes any value.")


def _what_fells(game: AnyGame, state: State, who: Combatant) -> str:
    trial = clone(state)
    double = next(one for one in trial.combatants() if one.id == who.id)
    double.hidden = False
    for key, value in game.editor.keyed_values(trial, double).items():
        stands = []
        for number in (value.low, value.high, value.current):
            value.store(number)
            stands.append(double.standing())
        if stands[:2] == [False, True]:
            return key
    return ""


def _first_gauge(game: AnyGame, state: State, who: Combatant) -> str:
    tracks = (track for card in game.view(state, GM).cards if card.id == who.id for track in card.tracks)
    return next((track.key for track in tracks if track.style in ("bar", "boxes")), "")


def _has_a_maximum(health: Value) -> bool:
    return health.high < LARGEST_NUMBER


def count_change(who: Combatant, health: Value, by: int) -> None:
    """The GM has hurt or healed it. Where health has no maximum, the running totals stand in for one."""
    if not _has_a_maximum(health):
        who.damage_taken += max(0, -by)
        who.healing_received += max(0, by)


def set_temporary(game: AnyGame, state: State, who: Combatant, amount: int) -> None:
    if not game.editor.soaks:
        health, gain = health_of(game, state, who), amount - who.temporary
        if health.current + gain > health.high:
            room = health.high - health.current + who.temporary
            raise refuse(f"This game keeps health within its maximum, so {who.name} has room for {room}.")
        health.move(gain)
    who.temporary = amount


def padded_health(game: AnyGame, state: State) -> list[tuple[Combatant, int]]:
    """Those whose temporary health is a part of their health, each with that."""
    padded = [] if game.editor.soaks else [who for who in state.combatants() if who.temporary]
    return [(who, health_of(game, state, who).current) for who in padded]


def wear_padding(game: AnyGame, state: State, before: list[tuple[Combatant, int]]) -> None:
    for who, health in before:
        lost = max(0, health - health_of(game, state, who).current)
        who.temporary = max(0, who.temporary - lost)


def health_badges(game: AnyGame, state: State, who: Combatant, viewer: Viewer) -> list[Badge]:
    words = f"{who.temporary} temporary" if game.editor.soaks else f"Includes {who.temporary} temporary"
    badges = [Badge(words, "good")] if who.temporary and viewer.knows(who) else []
    is_told = who.health_in_words and who.standing() and not who.public()
    if is_told and (health := find_health(game, state, who)):
        left = health.current
        full = health.high if _has_a_maximum(health) else left + who.damage_taken - who.healing_received
        badges.append(_in_a_word(left, full))
    return badges


def _in_a_word(left: int, full: int) -> Badge:
    if 2 * left > full:
        return Badge("Hurt" if left < full else "Unhurt")
    return Badge("Battered" if 4 * left > full else "Failing", "bad")
