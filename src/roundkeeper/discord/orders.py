"""What is played without its player: standing orders, whose dice are real, and queued turns."""

from roundkeeper.discord.desk import PLAYS_NOBODY, Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Button, Choice, Message, Press, paged, tag
from roundkeeper.discord.playing import present, require_fight, saying
from roundkeeper.discord.state import ACT
from roundkeeper.engine.errors import Ambiguous
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.words import listed
from roundkeeper.live.commands.answers import SetControl
from roundkeeper.live.controls import ASK, AUTO, MANUAL, Control
from roundkeeper.live.errors import Forbidden
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.queued import read_turn


def _own(call: Call) -> list[Combatant]:
    if not call.scene.controlled:
        raise Forbidden(PLAYS_NOBODY)
    return call.scene.controlled


def orders(call: Call, press: Press, _: str) -> Message:
    """Each press names the setting that it wants, so that a repeated one changes nothing."""
    require_fight(call, press)
    topics = {tag(topic.key): topic for topic in call.scene.game.topics if not (topic.turn or topic.judged)}
    if press.action == "dice" or press.action in topics:
        is_dice = press.action == "dice"
        control = (
            Control(dice=press.detail)
            if is_dice
            else Control(orders={topics[press.action].key: press.detail})
        )
        for who in _own(call):
            call.play(SetControl(who.id, control))
    own, controls = _own(call), call.scene.fight.controls
    here, choices = Press("orders", call.actor.fight, page=press.page), []
    is_real = controls.dice(own[0]) == MANUAL
    body = [MARKDOWN.bold(f"Standing orders for {listed(who.name for who in own)}")]
    body.append("You roll real dice." if is_real else "The program rolls your dice.")
    for key, topic in topics.items():
        order = controls.order(own[0], topic)
        words = {ASK: "you are asked", AUTO: "answers itself"}.get(order, f"always {order}")
        body.append(MARKDOWN.escape(f"\u2022 {topic.label}: {words}"))
        wanted, note = (AUTO, "Let it answer itself") if order == ASK else (ASK, "Ask me")
        choices.append(Choice(topic.label, here._replace(action=key, detail=wanted), note))
    dice = here._replace(action="dice", detail=AUTO if is_real else MANUAL)
    buttons = [Button("Let the program roll" if is_real else "Roll real dice", dice), ACT]
    return Message(body=body, menus=paged("Change one", choices, here), buttons=buttons)


def queuer(call: Call, character: str) -> str:
    """The name of whoever a queued turn is for."""
    if not character and len(_own(call)) > 1:
        raise Ambiguous("Say whose turn it is, with `character`.")
    return character or _own(call)[0].name


def queue(call: Call, moves: str, fallback: str, character: str, bot: bool) -> Message:
    command = read_turn(call.scene, queuer(call, character), moves, fallback, bot)
    call.play(command)
    name, status = call.scene.cards[command.who].name, call.scene.fight.queued_turn(command.who)
    words = (
        f"{name}'s queued turn is {status.stage}. {status.trouble}"
        if status
        else f"{name} has no queued turn."
    )
    return saying(present(call), prose(words))
