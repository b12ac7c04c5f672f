"""Counts the questions and taps in a round at the web table, from the menus that its pages are drawn from.

    python benchmarks/taps.py

It plays ten seeded fights of each game's fair example, with the default standing orders. Everyone gives the
suggested answer: the players tap in their own, and the GM the enemies', without the bot's button.
Copies get one order together, for one tap more.
"""

from collections import Counter
from random import Random

from roundkeeper import Control, Fight, Reply, load_encounter
from roundkeeper.engine.state import PARTY
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.copies import copies_of
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.text.buttons import arrange
from roundkeeper.text.cast import cast_of

GAMES = ("pause", "paper-story", "dungeons-of-olde", "action-points")
FIGHTS = 10


def taps_for(question: OpenQuestion, fight: Fight) -> int:
    if question.count:
        return 1 if question.count == 1 else question.count + 1
    reply, menu = question.suggestion or Reply(), arrange(question, cast_of(fight.view().cards))
    action = next((one for one in menu.actions if one.button.key == reply.action), None)
    if action is None or action.button.at_once:
        return 1
    amount = next(pick.amount for pick in action.picks if pick.target == reply.target)
    spends_otherwise = amount is not None and reply.amount not in (0, None, amount.default)
    picks_whom_to_move = reply.square is not None and sum(bool(pick.squares) for pick in action.picks) > 1
    return (
        (menu.opened != reply.action) + picks_whom_to_move + spends_otherwise + sum(reply.shares.values()) + 1
    )


def has_copies(question: OpenQuestion, fight: Fight) -> bool:
    state = fight.state()
    return any(copies_of(state, who) for who in state.combatants() if who.id == question.who)


def count(game: str, dice: str) -> Counter[str]:
    encounter, totals = load_encounter(f"{game}-fair"), Counter[str]()
    for seed in range(FIGHTS):
        fight, generator = (
            Fight.start(encounter, seed=seed, controls={"@party": Control(dice=dice)}),
            Random(seed),
        )
        party = [card.id for card in fight.view().cards if card.side == PARTY]
        while not fight.outcome:
            question = fight.questions()[0]
            seat = "player" if question.who in party else "GM"
            totals.update({f"{seat} questions": 1, f"{seat} taps": taps_for(question, fight)})
            if question.turn and has_copies(question, fight):
                totals[f"{seat} taps"] += 1
                order = OrderCopies(question.id, question.suggestion or Reply())
                Service(fight.database).execute(THE_GM.at(fight.id), order)
                Service(fight.database).play_out(fight.id)
                fight.refresh()
                continue
            faces = " ".join(str(generator.randint(1, question.sides)) for _ in range(question.count))
            fight.answer(question.id, Reply(dice=faces))
        totals.update({"player rounds": fight.rounds * len(party), "GM rounds": fight.rounds})
    return totals


def main() -> None:
    for game in GAMES:
        for dice in ("auto", "manual"):
            totals = count(game, dice)
            figures = [
                f"{seat} {totals[f'{seat} {what}'] / totals[f'{seat} rounds']:.1f} {what}"
                for seat in ("player", "GM")
                for what in ("questions", "taps")
            ]
            print(f"{game}, {dice} dice, in each of {totals['GM rounds']} rounds: {', '.join(figures)}")


if __name__ == "__main__":
    main()
