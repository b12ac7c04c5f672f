"""Counts the questions and taps in a round at the web table, from the menus that its pages are drawn from.

    python benchmarks/taps.py

It plays ten seeded fights of each game's fair example, with the default standing orders. Everyone gives the
suggested answer: the players tap in their own, and the GM the enemies', without the bot's button.
Copies get one order together, for one tap more. A player has a phone, where a move's square takes two taps,
and the GM a mouse. Real dice are given as their sum where the page has a key for it, and else face by face.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from roundkeeper import Control, Fight, Reply, load_encounter
from roundkeeper.engine.state import PARTY
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.controls import presets
from roundkeeper.live.copies import copies_of
from roundkeeper.live.habits import Memory
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.wording import answer_words
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.text.buttons import arrange
from roundkeeper.text.cast import cast_of
from roundkeeper.text.shelves import again, shelve

GAMES = ("pause", "paper-story", "dungeons-of-olde", "action-points")
FIGHTS = 10


def throw(question: OpenQuestion, generator: Random) -> tuple[Reply, int]:
    """The answer to a call for real dice, and its taps. The last die sends them all."""
    faces = [generator.randint(1, question.sides) for _ in range(question.count)]
    while question.explodes and len(faces) < question.count + faces.count(question.sides):
        faces.append(generator.randint(1, question.sides))
    taps = 1 if sum(faces) in question.sums else len(faces) + bool(question.sums)
    return Reply(dice=" ".join(map(str, faces))), taps


def taps_for(question: OpenQuestion, fight: Fight, earlier: Sequence[Reply], by_finger: bool) -> int:
    reply, menu = question.suggestion or Reply(), arrange(question, cast_of(fight.view().cards))
    repeats = {one.words for one in again(question, earlier)}
    if answer_words(question.options, reply) in repeats:
        return 1
    shelves = shelve(question, earlier)
    finds_shelf = bool(shelves) and reply.action not in shelves[0].actions
    action = next((one for one in menu.actions if one.button.key == reply.action), None)
    if action is None or action.button.at_once:
        return finds_shelf + 1
    pick = next(pick for pick in action.picks if pick.target == reply.target)
    spends_otherwise = pick.amount is not None and reply.amount not in (0, None, pick.amount.default)
    picks_whom_to_move = reply.square is not None and sum(bool(pick.squares) for pick in action.picks) > 1
    sees_path = by_finger and pick.walk is not None
    details = picks_whom_to_move + sees_path + spends_otherwise + sum(reply.shares.values())
    return finds_shelf + (menu.opened != reply.action) + details + 1


def has_copies(question: OpenQuestion, fight: Fight) -> bool:
    state = fight.state()
    return any(copies_of(state, who) for who in state.combatants() if who.id == question.who)


def count(game: str, dice: str) -> Counter[str]:
    encounter, totals = load_encounter(f"{game}-fair"), Counter[str]()
    quick = Control(dice="manual", orders=presets(encounter.game.topics)[0].orders)
    for seed in range(FIGHTS):
        controls = {"@party": quick if dice == "quick manual" else Control(dice=dice)}
        fight = Fight.start(encounter, seed=seed, controls=controls)
        service, generator, memory = Service(fight.database), Random(seed), Memory()
        party = [card.id for card in fight.view().cards if card.side == PARTY]
        while not fight.outcome:
            question = fight.questions()[0]
            seat = "player" if question.who in party else "GM"
            if question.count:
                reply, taps = throw(question, generator)
            else:
                earlier = memory.habits(service.read.fight(fight.id), question).replies
                reply, taps = Reply(), taps_for(question, fight, earlier, seat == "player")
            totals.update({f"{seat} questions": 1, f"{seat} taps": taps})
            if question.turn and has_copies(question, fight):
                totals[f"{seat} taps"] += 1
                service.execute(THE_GM.at(fight.id), OrderCopies(question.id, question.suggestion or Reply()))
                service.play_out(fight.id)
                fight.refresh()
            else:
                fight.answer(question.id, reply)
        totals.update({"player rounds": fight.rounds * len(party), "GM rounds": fight.rounds})
    return totals


def main() -> None:
    for game in GAMES:
        for dice in ("auto", "manual", "quick manual"):
            totals = count(game, dice)
            figures = [
                f"{seat} {totals[f'{seat} {what}'] / totals[f'{seat} rounds']:.1f} {what}"
                for seat in ("player", "GM")
                for what in ("questions", "taps")
            ]
            print(f"{game}, {dice} dice, in each of {totals['GM rounds']} rounds: {', '.join(figures)}")


if __name__ == "__main__":
    main()
