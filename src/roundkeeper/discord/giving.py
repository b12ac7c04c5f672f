"""Handing a thing or some money to another character: first to whom, and then what."""

from roundkeeper.campaigns.players import Give
from roundkeeper.discord.desk import Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Button, Choice, Message, Press, paged, tag
from roundkeeper.discord.party import carry_out, character_of, home_at, thing_of, with_count
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.text.lines import number
from roundkeeper.text.posts.markup import MARKDOWN


def give(call: Call, press: Press, words: str) -> Message:
    """`target` is the giver, `action` the taker and `detail` the thing. With `pay`, `words` are the sum."""
    home = home_at(call)
    who = character_of(home, press)
    takers = {tag(name): name for name in home.party if name != who.name}
    here = Press("hand", about=call.id, action=press.action, target=tag(who.name), page=press.page)
    back = Button("Back", Press("party", target=tag(who.name)))
    taker, refusal = takers.get(press.action), []
    if taker is None:
        choices = [Choice(name, here._replace(action=key, page="")) for key, name in takers.items()]
        body = [MARKDOWN.bold(f"To whom does {who.name} give?")]
        return Message(body=body, menus=paged("To", choices, here), buttons=[back])
    try:
        if press.detail:
            return carry_out(call, press, Give(who.name, taker, thing_of(who.things, press)))
        if press.verb == "pay":
            return carry_out(call, press, Give(who.name, taker, money=number(words.strip()) or 0))
    except RoundkeeperError as error:
        refusal = [prose(str(error))]
    things = [
        Choice(with_count(one), here._replace(detail=tag(one.name), page=""), one.summary)
        for one in who.things
    ]
    money = [Button(f"Some of the {who.purse}", here._replace(verb="pay", page=""))] * bool(who.money)
    body = [
        MARKDOWN.bold(
            f"What does {who.name} give to {taker}?" if things or money else f"{who.name} carries nothing."
        )
    ]
    return Message(refusal, body, menus=paged("A thing", things, here), buttons=[*money, back])
