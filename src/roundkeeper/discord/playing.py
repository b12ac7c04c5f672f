"""Playing a fight: what each press and each typed line does, and the private message that follows it."""

from collections.abc import Callable
from dataclasses import replace

from roundkeeper.discord.desk import Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Button, Choice, Message, Press, as_many_as_fit, paged, tag
from roundkeeper.discord.pages import show_page
from roundkeeper.discord.panels import Panel, draft_of
from roundkeeper.discord.state import BOARD, CLAIM, PARTY_BUTTON, standing
from roundkeeper.engine.errors import Malformed, NotFound, RoundkeeperError
from roundkeeper.engine.log import LogLine, lines_in_common
from roundkeeper.live.commands.answers import open_question
from roundkeeper.live.commands.history import Redo, Undo, moment_name, undo_refusal
from roundkeeper.live.commands.pace import Go, Stop
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.errors import Stale
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.live.replies import tidy_text
from roundkeeper.service.conversation import Quit
from roundkeeper.text.asking import call_for_rest, hold_up
from roundkeeper.text.details import read_missing, settle
from roundkeeper.text.intents import Answers, Draft, Show
from roundkeeper.text.lines import whole_line
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.reading import complaint

_ROOM_FOR_NEWS = 1200


def require_fight(call: Call, press: Press) -> None:
    if press.fight not in ("", call.actor.fight):
        raise Stale("That was for an earlier fight.")


def _question(call: Call, press: Press) -> OpenQuestion:
    require_fight(call, press)
    fight = call.scene.fight
    for question in call.scene.questions:
        if question.id == press.about:
            return question
    if press.about not in fight.pending and fight.past.moment_answering(press.about, fight.header.cursor):
        raise Stale("That has been answered already.")
    open_question(fight, press.about, call.scene.viewer)
    raise Stale("The bots are playing. Try again in a moment.")


def _panel(call: Call, question: OpenQuestion) -> Panel:
    return Panel(call.venue.read, call.scene, question, call.desk.odds(call.scene, question))


def _steering(call: Call) -> list[Button]:
    scene, fight = call.scene, call.scene.fight
    buttons = [Button("Type\u2026", Press("type", fight.id)), BOARD]
    moment = Press("undo", fight.id, moment_name(fight, scene.viewer))
    if (scene.viewer.gm or scene.viewer.holds) and not undo_refusal(fight, scene.viewer):
        buttons.append(Button("Undo", moment))
    if not scene.viewer.gm:
        return [
            *buttons,
            Button("Standing orders", Press("orders", fight.id)) if scene.viewer.holds else CLAIM,
        ]
    buttons += [Button("Redo", moment._replace(verb="redo"))] if fight.can_redo else []
    buttons += [Button("Stop the bots", Press("stop", fight.id), "danger")] if fight.running else []
    buttons += [Button("Go on", moment._replace(verb="go"), "success")] if fight.stalled else []
    return buttons + ([Button("On with a scene", Press("sequel", fight.id))] if fight.finished else [])


def _own_question(call: Call) -> OpenQuestion | None:
    """The GM can answer for a player, but is never put their question unasked."""
    theirs = call.venue.players(call.actor.fight) if call.is_gm else {}
    return next((one for one in call.scene.questions if theirs.get(one.who, call.user) == call.user), None)


def present(call: Call, question: OpenQuestion | None = None, page: str = "") -> Message:
    """What the caller can do now."""
    scene, question = call.scene, question or _own_question(call)
    fight = scene.fight
    if question is not None:
        message = _panel(call, question).opening(page)
    else:
        body = [prose(hold_up(scene)) if scene.viewer.gm and fight.stalled else standing(fight)]
        if scene.viewer.holds and not (fight.outcome or fight.is_scene):
            body.append("-# `/queue` leaves your next turn to be played when it comes.")
        is_over = fight.finished and call.venue.campaign is not None
        message = Message(body=body, buttons=[PARTY_BUTTON] if is_over else [])
    others = [
        Choice(one.name, Press("act", fight.id, one.id), one.label)
        for one in scene.questions
        if one is not question
    ]
    here = Press("act", fight.id, question.id if question else "", page=page)
    menus = [*message.menus, *paged("Answer for somebody else", others, here, "q")]
    return replace(
        message, menus=menus, buttons=[*message.buttons, *_steering(call)], narration=call.narration
    )


def saying(message: Message, *lines: str) -> Message:
    return replace(message, lines=[*lines, *message.lines])


def _news(call: Call, before: list[LogLine]) -> list[str]:
    """The latest of what has happened, as the caller may read it."""
    log = call.scene.fight.log(call.scene.viewer)
    return as_many_as_fit(MARKDOWN.log(log[lines_in_common(before, log) :])[::-1], _ROOM_FOR_NEWS)[::-1]


def _go_on_with(call: Call, read: Answers | Draft) -> Message:
    if isinstance(read, Draft):
        return replace(_panel(call, read.question).details(read), narration=read.narration)
    before = call.scene.fight.log(call.scene.viewer)
    call.talk.answer(read)
    call.narration = ""
    return saying(present(call), *_news(call, before))


def _act(call: Call, press: Press, _: str) -> Message:
    return present(call, _question(call, press) if press.about else None, press.page)


def _pick(call: Call, press: Press, _: str) -> Message:
    draft = draft_of(_question(call, press), press, call.narration)
    settle(call.scene, replace(draft, amount=None, shares=None))  # To refuse an option that is unavailable.
    return replace(_panel(call, draft.question).details(draft, press.page), narration=call.narration)


def _give(call: Call, press: Press, _: str) -> Message:
    return _go_on_with(call, settle(call.scene, draft_of(_question(call, press), press, call.narration)))


def _detail(call: Call, press: Press, words: str) -> Message:
    draft = draft_of(_question(call, press), press, call.narration)
    settled = settle(call.scene, draft)
    draft = settled if isinstance(settled, Draft) else replace(draft, missing="amount")
    return _go_on_with(call, read_missing(call.scene, draft, whole_line(words)))


def _usual(call: Call, press: Press, dice: str) -> Message:
    """The suggestion, or a roll: of real dice if any were typed."""
    question = _question(call, press)
    if not question.count and question.suggestion is None:
        raise Malformed("Choose one of the options.")
    return _go_on_with(call, Answers({question.id: Reply(dice=dice, narration=call.narration)}))


def _rolls(call: Call, press: Press, _: str) -> Message:
    _question(call, press)
    return _go_on_with(call, Answers({roll.id: Reply() for roll in call.scene.rolls}))


def _narrate(call: Call, press: Press, words: str) -> Message:
    call.narration = tidy_text(words)
    note = ["The narration below goes with your answer."] if call.narration else []
    return saying(present(call, _question(call, press)), *note)


def _steer(call: Call, press: Press, _: str) -> Message:
    require_fight(call, press)
    if press.verb == "go" and press.about != moment_name(call.scene.fight, call.scene.viewer):
        raise Stale("The fight has moved on since you last saw it.")
    if press.verb in ("go", "stop"):
        call.play(Go() if press.verb == "go" else Stop())
        return present(call)
    label = call.play(Undo(press.about) if press.verb == "undo" else Redo(press.about))
    return saying(present(call), prose(f"{press.verb.title()}ne: {label or 'your last answer'}."))


def _when(call: Call, press: Press, _: str) -> Message:
    require_fight(call, press)
    if tag(call.talk.unfinished) != press.about:
        raise Stale("That edit is no longer waiting: it has been made or dropped, or the bot has restarted.")
    return obey(call, press.action)


def _type(call: Call, press: Press, words: str) -> Message:
    require_fight(call, press)
    return obey(call, words)


def roll(call: Call, dice: str, secret: bool) -> Message:
    """What followed a semicolon would be a command of its own, and no secret."""
    return obey(call, f"/{'secret ' * secret}roll {dice}", chains=False)


def obey(call: Call, line: str, chains: bool = True) -> Message:
    """A line in the terminal's words."""
    talk, remarks, pages = call.talk, list[str](), list[Message]()
    before, revision = talk.scene.fight.log(talk.scene.viewer), talk.scene.fight.revision
    try:
        for said in talk.obey(line, chains):
            if isinstance(said, Show):
                pages.append(show_page(call, said))
            elif said:
                remarks.append(prose(said))
    except Quit:
        remarks.append("Everything is saved already.")
    except RoundkeeperError as error:
        remarks.append(prose(complaint(talk.scene, error)))
        if talk.not_done:
            remarks.append(MARKDOWN.escape(f"Not done: {'; '.join(one.text for one in talk.not_done)}"))
    shown = [line for page in pages for line in page.lines]
    if pages and talk.unfinished is None and talk.scene.fight.revision == revision:
        return Message([*shown, *remarks], picture=pages[-1].picture, buttons=[Button("Act", Press("act"))])
    return saying(_after_typing(call), *_news(call, before), *shown, *remarks)


def _after_typing(call: Call) -> Message:
    talk, unfinished = call.talk, call.talk.unfinished
    if isinstance(unfinished, MakeEdit):
        press = Press("when", call.actor.fight, tag(unfinished))
        buttons = [Button(word.title(), press._replace(action=word)) for word in ("now", "after", "back")]
        return Message(body=[prose(call_for_rest(talk.scene, unfinished))], buttons=buttons)
    # Menus take over from here, so that a command typed an hour later is not read as the missing detail.
    talk.unfinished = None
    return present(call) if unfinished is None else _go_on_with(call, unfinished)


def refusal(call: Call, error: RoundkeeperError) -> Message:
    """Why not, with whatever can be done instead."""
    try:
        call.talk.refresh()
        return saying(present(call), prose(complaint(call.scene, error)))
    except (NotFound, Stale):
        return Message([prose(str(error))])


PRESSES: dict[str, Callable[[Call, Press, str], Message]] = {
    "act": _act,
    "pick": _pick,
    "give": _give,
    "detail": _detail,
    "usual": _usual,
    "dice": _usual,
    "rolls": _rolls,
    "narrate": _narrate,
    "when": _when,
    "type": _type,
    "board": lambda call, *_: show_page(call, Show("board")),
    **dict.fromkeys(("undo", "redo", "go", "stop"), _steer),
}
