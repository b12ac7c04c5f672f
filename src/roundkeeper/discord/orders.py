"""What is played without its player: standing orders, and whose dice are real."""

from roundkeeper.discord.desk import Call
from roundkeeper.discord.messages import Button, Choice, Message, Press, paged, tag
from roundkeeper.discord.playing import require_fight
from roundkeeper.discord.state import ACT
from roundkeeper.engine.words import listed
from roundkeeper.live.commands.answers import SetControl
from roundkeeper.live.controls import ASK, AUTO, MANUAL, Control
from roundkeeper.text.posts.markup import MARKDOWN


def orders(call: Call, press: Press, _: str) -> Message:
    """Each press names the setting that it wants, so that a repeated one changes nothing."""
    require_fight(call, press)
    in_edition = call.scene.game.topics_in(call.scene.state)
    topics = {tag(topic.key): topic for topic in in_edition if not (topic.turn or topic.judged)}
    if press.action == "dice" or press.action in topics:
        is_dice = press.action == "dice"
        control = (
            Control(dice=press.detail)
            if is_dice
            else Control(orders={topics[press.action].key: press.detail})
        )
        for who in call.own:
            call.play(SetControl(who.id, control))
    own, controls = call.own, call.scene.fight.controls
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
