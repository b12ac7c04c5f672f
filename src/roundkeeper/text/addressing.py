"""In a scene everyone has a question open, so a line may begin by saying whose it is about."""

from roundkeeper.engine.errors import Malformed
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.text.choices import namings, readings
from roundkeeper.text.lines import plain, quoted
from roundkeeper.text.rolls import askers
from roundkeeper.text.scene import Scene


def addressee(scene: Scene, words: list[str]) -> tuple[str, int]:
    """The id of the character whom the first words name, and how many they are; 0 if they name none."""
    if not scene.is_open_floor or not scene.question or not words or not words[0][:1].isalpha():
        return "", 0
    names = askers(scene, [one for one in scene.questions if one.who])
    length = 0 if namings(scene.question, words) else names.leading(words)
    return (names.one(words[:length]), length) if length else ("", 0)


def is_for_the_gm(scene: Scene, words: list[str]) -> OpenQuestion | None:
    """The GM's own options can be typed while a character's are shown."""
    own = next((one for one in scene.questions if not one.who), None)
    if own is None or scene.question is None or not scene.is_open_floor or readings(scene.question, words):
        return None
    return own if readings(own, words) else None


def turns_back(scene: Scene, words: list[str]) -> bool:
    """Nothing in a scene is so usual that a stray Enter should do it."""
    said = " ".join(map(plain, words))
    return scene.is_open_floor and (said in ("", "gm") or (said == "back" and bool(scene.actor)))


def require_name(scene: Scene, words: list[str]) -> None:
    """Refuse what only a character could do, if none is named."""
    able = [one for one in scene.questions if one.who and namings(one, words)] if scene.is_open_floor else []
    if able and scene.question and not namings(scene.question, words):
        raise Malformed(f"Say who does that, such as {quoted([scene.short(able[0].name), *words])}.")
