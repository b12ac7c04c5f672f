"""Counts the visits that a round by post needs from each player.

    python benchmarks/visits.py [--fights N] [--game NAME]

It plays seeded fights of each game's fair example by post, with the default standing orders and no deadline.
Bots play the enemies and the GM. Each character has a player, who looks in at random times, as often as any
other, and is never called by a ping. A player who looks in answers for as long as they are awaited, and then
queues a turn if they have none queued. They draft it as the page does, move by move, and a fallback that
leaves out the first move's target. Their choices are the default bot's, in a draft without the GM's secrets.

A visit is a look in at which the player answers or queues anything, however much. One with nothing to do
is not needed, and so is counted apart; but all looks in together tell how long a round takes.
A round is counted once for each player who is standing when it begins. The last round counts as half,
since the fight ends in the course of it. The aftermath is left out.

A mean could hide one busy player, so the busiest one's figure is given too. Poor turns would add cheap
rounds, so it also gives a player's visits in a whole fight, its rounds, and how many fights were won.
"""

import argparse
from collections import defaultdict
from random import Random

from roundkeeper import Control, Reply, Viewer, load_encounter
from roundkeeper.engine.state import PARTY
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.commands.answers import GiveAnswer
from roundkeeper.live.commands.pace import QueueTurn
from roundkeeper.live.rehearsal import rehearse
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start
from roundkeeper.store.database import Database

GAMES = ("pause", "paper-story", "dungeons-of-olde", "action-points")
HABITS = ("never queues", "queues", "queues, and a bot answers the rest")
MOST_LOOKS = 5000


def draft(fight: Snapshot, who: str, avoided: str = "") -> list[Reply]:
    moves: list[Reply] = []
    while (found := rehearse(fight, who, Viewer(holds=(who,)), moves)).question and found.suggestion:
        move, legal = found.suggestion, [one for one in found.question.options if one.refusal is None]
        others = [
            one.target for one in legal if one.action == move.action and one.target not in ("", avoided)
        ]
        is_avoided = avoided and move.target == avoided and others
        moves.append(Reply(move.action, others[0], topic=move.topic) if is_avoided else move)
    # The manual says to end a Pause turn so. Elsewhere it would throw a go away.
    return [*moves, Reply("end")] if found.ending and found.ending.action == "end" else moves


def look_in(service: Service, fight_id: str, who: str, habit: str) -> bool:
    """Gives whether there was anything to do."""
    player, did_anything = Actor(Role.PLAYER, fight_id, holds=(who,)), False
    while not (fight := service.read.fight(fight_id)).outcome:
        status = fight.queued_turn(who)
        if questions := fight.questions(Viewer(holds=(who,))):
            service.execute(player, GiveAnswer(questions[0].id))
        elif habit != HABITS[0] and (not status or status.stage == "played") and (moves := draft(fight, who)):
            target = next((move.target for move in moves if move.target), "")
            fallback = draft(fight, who, target) if target else moves
            service.execute(player, QueueTurn(who, moves, fallback, "ask" if habit == HABITS[1] else "bot"))
        else:
            break
        service.play_out(fight_id)
        did_anything = True
    return did_anything


def count(game: str, habit: str, fights: int) -> tuple[dict[str, float], list[str]]:
    """The totals, and the party's ids."""
    totals, bots = defaultdict[str, float](float), dict.fromkeys(("@enemies", "@gm"), Control(bot="default"))
    for seed in range(fights):
        service, generator = Service(Database()), Random(seed)
        start = Start(load_encounter(f"{game}-fair"), seed=seed, controls=bots, by_post=True)
        fight_id = service.execute(THE_GM, start)
        service.play_out(fight_id)
        party = [one.id for one in service.read.fight(fight_id).everyone if one.side == PARTY]
        for _ in range(MOST_LOOKS):
            if (fight := service.read.fight(fight_id)).outcome:
                break
            # With independent and memoryless waits, whoever looks in next is any of them alike.
            who = generator.choice(party)
            totals["looks"] += any(one.id == who and one.standing() for one in fight.everyone)
            totals[f"visits {who}"] += look_in(service, fight_id, who, habit)
        else:
            raise SystemExit(f"{game}, seed {seed}: the fight never ended.")
        first_states = {state.round: state for state in map(fight.state, range(fight.steps, -1, -1))}
        for number, state in first_states.items():
            halves = 0 if number < 1 else 1 if number == max(first_states) else 2
            totals["rounds"] += halves / 2
            for one in state.combatants():
                totals[f"rounds {one.id}"] += halves / 2 * (one.id in party and one.standing())
        totals["won"] += fight.outcome == PARTY
    return totals, party


def figures(totals: dict[str, float], party: list[str], fights: int) -> str:
    visits, rounds = (sum(totals[f"{what} {who}"] for who in party) for what in ("visits", "rounds"))
    busiest = max(totals[f"visits {who}"] / totals[f"rounds {who}"] for who in party)
    return (
        f"a round takes {visits / rounds:.2f} visits ({busiest:.2f} from the busiest)"
        f" and {totals['looks'] / rounds:.1f} looks in;"
        f" a fight takes {visits / len(party) / fights:.1f} visits"
        f" and {totals['rounds'] / fights:.1f} rounds; {totals['won']:g} of {fights} were won"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fights", type=int, default=10)
    parser.add_argument("--game", choices=GAMES, action="append")
    arguments = parser.parse_args()
    for game in arguments.game or GAMES:
        for habit in HABITS:
            print(
                f"{game}, {habit}: {figures(*count(game, habit, arguments.fights), arguments.fights)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
