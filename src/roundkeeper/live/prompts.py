"""Open questions, as the terminal and the browser are shown them."""

from dataclasses import dataclass, field
from hashlib import blake2s
from math import ceil

from roundkeeper.engine.dice import SumCheck
from roundkeeper.engine.options import Option
from roundkeeper.engine.views import Viewer
from roundkeeper.engine.words import capital
from roundkeeper.live.position import Position
from roundkeeper.live.records import Reply
from roundkeeper.live.table import Pending

_MOST_SUMS = 32
_SUMS_IN_A_ROW = 8


@dataclass(frozen=True)
class Term:
    """A number of an open check that the GM may change."""

    name: str
    value: int
    low: int
    high: int


@dataclass(frozen=True)
class OpenQuestion:
    """A choice among `options`; or, if `count` is set, a call for that many real dice."""

    id: str
    """An answer names this, so that a repeated one applies once and a late one is refused."""
    who: str
    """The combatant's id; empty for the GM."""
    name: str
    topic: str
    label: str
    rule: str
    prompt: str
    turn: bool
    """It opens its step, so that its options can be given odds."""
    options: list[Option] = field(default_factory=list)
    suggestion: Reply | None = None
    """What an empty reply would do. Withheld from players, because a bot knows the enemy's secrets."""
    count: int = 0
    sides: int = 0
    faces: list[int] = field(default_factory=list)
    """The dice that a choice is about."""
    check: str = ""
    """The check that this is a part of, if any."""
    results: list[str] = field(default_factory=list)
    """The names of that check's results, which may be given in place of faces."""
    terms: list[Term] = field(default_factory=list)
    explodes: bool = False
    """Each die that shows its highest face is thrown again. Those faces may follow the others."""
    adds: bool = False
    """For each highest face, one more die may follow the others. It is asked for if it is left out."""
    sums: list[int] = field(default_factory=list)
    """If only the sum of these dice matters: the likely ones, any of which may be given in place of faces."""
    signs: dict[str, str] = field(default_factory=dict)
    """If a glance at these dice tells the result: how to know each of the `results`."""
    handling: str = ""
    """What to do to the dice before reading their `signs`."""
    lying: list[int] = field(default_factory=list)
    """The dice that this roll is added to."""
    so_far: str = ""
    """What has been done to the dice, in words."""


def question_id(pending: Pending, position: Position, epoch: int) -> str:
    """Made only of what its player has seen, so that no secret step of the GM's changes it."""
    who = "" if pending.who is None else pending.who.id
    clocks = (epoch, position.state.round, position.step.times_asked.get(who, 0), bool(position.open.edit))
    return blake2s(f"{clocks} {pending.key} {pending.fingerprint}".encode(), digest_size=8).hexdigest()


def may_answer(viewer: Viewer, pending: Pending) -> bool:
    who = pending.who
    return viewer.gm or (who is not None and who.id in viewer.holds and viewer.sees(who))


def _call_for_dice(pending: Pending, name: str) -> str:
    more = " more" if pending.again else f", and again on each {pending.sides}" if pending.explodes else ""
    return f"{capital(pending.topic.label)}: {name} rolls {pending.count}d{pending.sides}{more}."


def _sums(pending: Pending) -> list[int]:
    check, count = None if pending.within is None else pending.within.check, pending.count
    if not isinstance(check, SumCheck) or pending.again or not (count > 1 or pending.explodes):
        return []
    plain = range(count, count * pending.sides + 1)
    if check.in_full() != [(count, pending.sides, pending.explodes, 0)] or len(plain) > _MOST_SUMS:
        return []
    # Explosions seldom take dice past twice their highest faces.
    rows = ceil(2 * count * pending.sides / _SUMS_IN_A_ROW)
    return list(range(count, count + min(_MOST_SUMS, rows * _SUMS_IN_A_ROW)) if pending.explodes else plain)


def _signs(pending: Pending) -> dict[str, str]:
    if pending.within is None or not pending.opens_its_check():
        return {}
    check = pending.within.check
    return {check.name_result(result): sign for result, sign in check.signs().items()}


def show_question(pending: Pending, identity: str, viewer: Viewer) -> OpenQuestion:
    who, topic, question = pending.who, pending.topic, pending.question
    check = None if pending.within is None else pending.within.check
    name = "GM" if who is None else who.name
    faces, sides = ([], pending.sides) if question is None else question.dice()
    lying, so_far = ([], "") if check is None else check.so_far()
    terms = check.terms() if check is not None and viewer.gm else {}
    signs = _signs(pending)
    return OpenQuestion(
        id=identity,
        who="" if who is None else who.id,
        name=name,
        topic=topic.key,
        label=topic.label,
        rule=topic.rule,
        prompt=_call_for_dice(pending, name) if question is None else question.prompt(),
        turn=topic.turn and question is not None,
        options=[] if question is None else question.offered(),
        suggestion=Reply.of(question.suggest()) if question is not None and viewer.gm else None,
        count=pending.count,
        sides=sides,
        faces=faces,
        check="" if check is None else check.describe(),
        results=[]
        if check is None
        else list(dict.fromkeys(map(check.name_result, check.results().values()))),
        terms=[Term(term, getattr(check, term), low, high) for term, (low, high) in terms.items()],
        explodes=pending.explodes,
        adds=pending.adds,
        sums=_sums(pending),
        signs=signs,
        handling=check.handling() if check is not None and signs else "",
        lying=list(lying),
        so_far=so_far,
    )
