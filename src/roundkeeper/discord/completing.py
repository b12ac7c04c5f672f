"""What Discord offers while a command's option is being typed."""

from collections.abc import Iterable

from roundkeeper.discord import downtime, hosting
from roundkeeper.discord.desk import Call
from roundkeeper.discord.messages import LONGEST_CHOICE
from roundkeeper.discord.party import home_at
from roundkeeper.discord.queueing import queuer
from roundkeeper.engine.options import Option
from roundkeeper.engine.words import fold
from roundkeeper.service import jobs
from roundkeeper.service.channels.claims import parts
from roundkeeper.text.completion import complete
from roundkeeper.text.posts.markup import post_length
from roundkeeper.text.queued import read_moves
from roundkeeper.text.scene import Scene


def _containing(typed: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if fold(typed) in fold(name)]


def _whole(lines: list[str]) -> list[str]:
    """A line that had to be cut short would mean something else."""
    return [line for line in lines if post_length(line) <= LONGEST_CHOICE]


def words(call: Call, typed: str) -> list[str]:
    """What has been typed comes first, since Enter takes whichever is on top."""
    scene = call.scene
    lines = [typed[: len(typed) - length] + phrase for phrase, length in complete(scene, typed)]
    following = [f"{typed} {phrase}" for phrase, length in complete(scene, f"{typed} ") if not length]
    return _whole([typed, *lines, *following] if typed.strip() else lines)


def _phrases(scene: Scene, option: Option) -> list[str]:
    things = [slot.label for slot in option.allotment.slots] if option.allotment else [option.target_label]
    return [f"{option.label} {scene.short(thing)}".strip() for thing in things]


def moves(call: Call, typed: str, character: str) -> list[str]:
    scene, (done, _, last) = call.scene, typed.rpartition(";")
    who = scene.people.one(queuer(call, character).split())
    earlier = read_moves(scene, who, [], done)
    options = call.reckon(jobs.queue_options, who, earlier)
    found = _containing(last, (phrase for one in options for phrase in _phrases(scene, one)))
    return _whole([typed, *(f"{done}; {move}" if done else move for move in found)])


def characters(call: Call, typed: str) -> list[str]:
    return _containing(typed, (part.name for part in parts(call.venue)))


def activities(call: Call, typed: str) -> list[str]:
    names = [one.name for one in home_at(call).characters if not one.fate]
    lines = [
        f"{one.key} {name}" if one.open_to and names[1:] else one.key
        for name in names
        for one in downtime.open_activities(call, [name])
    ]
    return _whole([typed, *_containing(typed, lines)])


def encounters(call: Call, typed: str) -> list[str]:
    call.require_gm()
    return _containing(typed, hosting.encounters(call.desk.service.read))


def campaigns(call: Call, typed: str) -> list[str]:
    call.require_gm()
    return [typed, *_containing(typed, (one.name for one in call.desk.service.read.campaigns()))]


def tables(call: Call, typed: str) -> list[str]:
    call.require_gm()
    return _containing(typed, hosting.tables(call.desk.service.read))
