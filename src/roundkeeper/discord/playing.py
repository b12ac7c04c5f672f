"""Playing a fight: what each press and each typed line does, and the private message that follows it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from roundkeeper.discord.asking import STEPS, Asking
from roundkeeper.discord.desk import Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Button, Choice, Message, Press, as_many_as_fit, paged, saying, tag
from roundkeeper.discord.pages import show_page
from roundkeeper.discord.panels import Panel
from roundkeeper.discord.state import BOARD, CLAIM, PARTY_BUTTON, QUEUE, standing
from roundkeeper.engine.errors import NotFound, RoundkeeperError
from roundkeeper.engine.log import LogLine, lines_in_common
from roundkeeper.live.commands.answers import open_question
from roundkeeper.live.commands.history import Redo, Undo, moment_name, undo_refusal
from roundkeeper.live.commands.pace import Go, Stop
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.errors import Stale
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.service.conversation import Quit
from roundkeeper.text.asking import call_for_rest, hold_up
from roundkeeper.text.intents import Answers, Show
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
    return Panel(
        call.venue.read, call.scene, call.scene.fight, question, call.desk.prospects(call.scene, question)
    )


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


def _queue_notes(call: Call) -> Iterator[str]:
    """Which of a player's turns are queued, and why one that was is being asked for after all."""
    scene = call.scene
    for who in [] if scene.viewer.gm or scene.fight.outcome else scene.controlled:
        status = scene.fight.queued_turn(who.id)
        if status and status.stage == "waiting":
            yield f"-# {MARKDOWN.escape(who.name)}'s next turn is queued."
        elif status and status.trouble and scene.fight.moment.progress[who.id].round == scene.fight.rounds:
            yield MARKDOWN.escape(f"In {who.name}'s queued turn, {status.trouble}")


def present(call: Call, question: OpenQuestion | None = None, page: str = "") -> Message:
    """What the caller can do now."""
    scene, question = call.scene, question or _own_question(call)
    fight = scene.fight
    if question is not None:
        message = _panel(call, question).opening(page)
    else:
        body = [prose(hold_up(scene)) if scene.viewer.gm and fight.stalled else standing(fight)]
        may_queue = fight.has_a_turn_to_come(scene.viewer)
        is_over = fight.finished and call.venue.campaign is not None
        message = Message(body=body, buttons=[PARTY_BUTTON] * is_over + [QUEUE] * may_queue)
    message = replace(message, body=[*_queue_notes(call), *message.body])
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


def _news(call: Call, before: list[LogLine]) -> list[str]:
    """The latest of what has happened, as the caller may read it."""
    log = call.scene.fight.log(call.scene.viewer)
    return as_many_as_fit(MARKDOWN.log(log[lines_in_common(before, log) :])[::-1], _ROOM_FOR_NEWS)[::-1]


class _Live(Asking):
    def question(self) -> OpenQuestion:
        return _question(self.call, self.press)

    def panel(self, question: OpenQuestion) -> Panel:
        return _panel(self.call, question)

    def present(self, question: OpenQuestion, page: str = "") -> Message:
        return present(self.call, question, page)

    def take(self, answers: Answers, then: Reply | None = None) -> Message:
        call = self.call
        before, asked = call.scene.fight.log(call.scene.viewer), call.scene.questions
        call.talk.answer(answers)
        call.narration, movers = "", {one.who for one in asked if one.id in answers.replies}
        for question in call.scene.questions:
            if then and question.topic == then.topic and question.who in movers:
                call.talk.answer(Answers({question.id: replace(then, topic="")}))
        return saying(present(call), *_news(call, before))


def _step(call: Call, press: Press, words: str) -> Message:
    if press.verb == "act" and not press.about:
        return present(call, None, press.page)
    return STEPS[press.verb](_Live(call, press), words)


def _rolls(call: Call, press: Press, _: str) -> Message:
    _question(call, press)
    return _Live(call, press).take(Answers({roll.id: Reply() for roll in call.scene.rolls}))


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
    return present(call) if unfinished is None else _Live(call, Press("act")).go_on_with(unfinished)


def refusal(call: Call, error: RoundkeeperError) -> Message:
    """Why not, with whatever can be done instead."""
    try:
        call.talk.refresh()
        return saying(present(call), prose(complaint(call.scene, error)))
    except (NotFound, Stale):
        return Message([prose(str(error))])


PRESSES: dict[str, Callable[[Call, Press, str], Message]] = {
    **dict.fromkeys(STEPS, _step),
    "rolls": _rolls,
    "when": _when,
    "type": _type,
    "board": lambda call, *_: show_page(call, Show("board")),
    **dict.fromkeys(("undo", "redo", "go", "stop"), _steer),
}
