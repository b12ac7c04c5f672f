"""Counts the questions and taps in a round at the web table, from the menus that its pages are drawn from.

    python benchmarks/taps.py [--topics] [GAME]...

It plays ten seeded fights of each game's fair example, with the default standing orders. Everyone gives the
suggested answer: the players tap in their own, and the GM the enemies', without the bot's button.
Copies get one order together, for one tap more. A player has a phone, where a move's square takes two taps,
and the GM a mouse. Real dice take one tap where the page has a key for the throw, or go in face by face.
tests/web/table/test_taps.py holds a sample of these counts to the page.
"""

from argparse import ArgumentParser
from collections import Counter
from random import Random

from roundkeeper import Control, Fight, Reply, load_encounter
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import PARTY, Combatant
from roundkeeper.engine.table import Table
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.controls import presets
from roundkeeper.live.copies import copies_of
from roundkeeper.live.habits import Memory
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.routes import routes_of
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.wording import answer_words
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.text.buttons import arrange
from roundkeeper.text.cast import cast_of
from roundkeeper.text.keys import throw_keys
from roundkeeper.text.shelves import shelve
from roundkeeper.text.shortcuts import repeats, shortcuts

GAMES = ("pause", "paper-story", "dungeons-of-olde", "action-points")
FIGHTS = 10
TOPIC = "topic "


def throw(question: OpenQuestion, generator: Random) -> list[int]:
    """The faces of real dice, with those that their highest faces add."""
    faces = [generator.randint(1, question.sides) for _ in range(question.count)]
    while question.adds and len(faces) < question.count + faces.count(question.sides):
        faces.append(generator.randint(1, question.sides))
    return faces


def give_dice(question: OpenQuestion, fight: Snapshot, generator: Random) -> tuple[Reply, int]:
    """The reply and its taps. The last die sends them all. On a page with keys, the faces are a tap away."""
    if question.signs:
        within = fight.pending[question.id].within
        assert within is not None
        result = within.check.roll(ByHand(generator), within.who, fight.pending[question.id].topic)
        return Reply(dice=within.check.name_result(result)), 1
    faces, keys = throw(question, generator), {key.label: key.dice for key in throw_keys(question)}
    if str(sum(faces)) in keys:
        return Reply(dice=keys[str(sum(faces))]), 1
    return Reply(dice=" ".join(map(str, faces))), len(faces) + bool(keys)


class ByHand(Table):
    """A player who does to real dice what the page tells them to."""

    def __init__(self, generator: Random) -> None:
        super().__init__(False)
        self.generator = generator

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        return [self.generator.randint(1, sides) for _ in range(count)]

    def ask(self, question: Question) -> Move:
        return question.suggest()


def taps_for(question: OpenQuestion, fight: Snapshot, memory: Memory, by_finger: bool) -> int:
    """To give the suggested answer."""
    reply, cast = question.suggestion or Reply(), cast_of(fight.view().cards)
    menu, earlier = arrange(question, cast), memory.habits(fight, question).replies
    fallen = {who.id for who in fight.everyone if not who.standing()}
    rows = shortcuts(question, earlier, cast, routes_of(fight, question), fallen)
    whole = [one.words for one in repeats(question, earlier, cast, fallen)]
    whole += [one.words for row in rows.values() for one in row.shortcuts]
    if answer_words(question.options, reply) in whole:
        return 1
    shelves = shelve(question, earlier)
    finds_shelf = bool(shelves) and reply.action not in shelves[0].actions
    action = next((one for one in menu.actions if one.button.key == reply.action), None)
    if action is None or action.button.at_once:
        return finds_shelf + 1
    pick = next(pick for pick in action.picks if pick.target == reply.target)
    if by_finger and action is menu.stroll and pick.squares:
        return 2
    spends_otherwise = pick.amount is not None and reply.amount not in (0, None, pick.amount.default)
    has_others = sum(bool(pick.squares) for pick in action.picks) > 1
    picks_whom_to_move = reply.square is not None and has_others and reply.target != question.who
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
            now = service.read.fight(fight.id)
            if question.count:
                reply, taps = give_dice(question, now, generator)
            else:
                reply, taps = Reply(), taps_for(question, now, memory, seat == "player")
            if seat == "player":
                what = (
                    f"{question.count}d{question.sides}"
                    if question.count
                    else (question.suggestion or reply).action
                )
                totals[f"{TOPIC}{question.topic}: {what}"] += taps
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
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--topics", action="store_true", help="List where a player's taps go.")
    asked = parser.parse_args()
    for game in asked.games:
        for dice in ("auto", "manual", "quick manual"):
            totals = count(game, dice)
            figures = [
                f"{seat} {totals[f'{seat} {what}'] / totals[f'{seat} rounds']:.1f} {what}"
                for seat in ("player", "GM")
                for what in ("questions", "taps")
            ]
            print(f"{game}, {dice} dice, in each of {totals['GM rounds']} rounds: {', '.join(figures)}")
            for key, taps in totals.most_common() if asked.topics else []:
                if key.startswith(TOPIC):
                    print(f"  {taps / totals['player rounds']:.2f} {key.removeprefix(TOPIC)}")


if __name__ == "__main__":
    main()
