"""The round: players' turns, enemies' declarations, one defence roll each, and the attacks in order."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import call_reserves, enforce_round_cap
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import boons, clocks, initiative, turn
from roundkeeper.games.paper_story.defence import defend
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.lines import join_line
from roundkeeper.games.paper_story.state import INITIATIVE, ROUNDS, SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.techniques import deliver, land_delayed
from roundkeeper.games.paper_story.terms import SP_USE
from roundkeeper.games.paper_story.uses import Use

_ROUND: Final = Event("S21", "Round {0}", heading=True)
_COMES: Final = Event("S46", "{0}'s {1} comes at {2}.")
_LAPSES: Final = Event("S46", "{0}'s {1} comes to nothing.")
_WINS: Final = Event("S28", "{0} the fight.", heading=True)
_WINNERS: Final = {PARTY: "The party wins", ENEMIES: "The enemies win"}
_NOBODY_WINS: Final = Event("S28", "Nobody is left standing. It is a draw.", heading=True)


def step(story: Story, table: Table) -> None:
    who = story.fighters[story.current] if story.choosing else None
    if who is not None and who.standing():
        turn.act(story, table, who)
    elif story.stage == INITIATIVE:
        boons.open_fight(story, table)
        if story.settings.initiative:
            initiative.roll_initiative(story, table)
        story.stage = SURPRISE
    else:
        _close_turn(story, table)
        if story.stage == SURPRISE:
            _go_on_with_surprise(story, table)
        elif not (story.casualties and look_for_winner(story, table)):
            _go_on_with_round(story, table)
    if story.casualties:
        look_for_winner(story, table)


def _close_turn(story: Story, table: Table) -> None:
    if not story.current:
        return
    who = story.fighters[story.current]
    if who.side != PARTY and who.id not in story.unfinished:
        story.unfinished.append(who.id)
    elif who.side == PARTY and story.stage == ROUNDS:
        clocks.end_of_turn(story, table, who)
    story.current, story.choosing, story.compelled = "", False, ""


def _out_of_order(story: Story) -> Fighter | None:
    while story.next_up:
        who = story.fighters[story.next_up.pop(0)]
        if who.standing():
            return who
    return None


def _go_on_with_surprise(story: Story, table: Table) -> None:
    striker = _out_of_order(story)
    ambush = initiative.next_ambush(story, table) if striker is None else None
    if striker is not None:
        turn.open_turn(story, striker)
        story.choosing = not striker.is_helpless()
    elif ambush is not None:
        turn.open_turn(story, ambush[0])
        ambush[0].had_turn, story.compelled = True, ambush[1].id
    elif story.unfinished:
        _resolve_enemies(story, table)
    else:
        if story.settings.initiative:
            initiative.settle_lines(story, table)
        for who in story.everyone():
            clocks.forget_defences(who)
        story.stage = ROUNDS
        _begin_round(story, table)


def _begin_round(story: Story, table: Table) -> None:
    story.round += 1
    table.say(_ROUND, story.round)
    for who in story.fighters.values():
        who.had_turn = who.missed_turn = False


def next_in_line(story: Story) -> Fighter | None:
    """The frontmost who has not had a turn, so that swaps neither add turns nor lose them."""
    for group in story.groups:
        for member in group.members:
            who = story.fighters[member]
            if not who.had_turn:
                if not who.knocked_out or who.has("Resilient") or _has_wind(story, who):
                    return who
                who.had_turn = who.missed_turn = True
    return None


def _has_wind(story: Story, who: Fighter) -> bool:
    return who.sp >= SP_USE and edition_of(story).fallen_action is not None


def _go_on_with_round(story: Story, table: Table) -> None:
    who = _out_of_order(story) if story.next_up else None
    if who is None:
        who = next_in_line(story)
        if who is not None:
            who.had_turn = True
    if who is not None:
        turn.begin_turn(story, table, who)
    elif story.unfinished:
        _resolve_enemies(story, table)
    else:
        _end_round(story, table)


def _resolve_enemies(story: Story, table: Table) -> None:
    """The defence rolls are one step, and then each attack is one."""
    if story.declared and not story.declared[-1].defended:
        live = [use for use in story.declared if not use.defended and story.fighters[use.user].standing()]
        for use in story.declared:
            use.defended = True
        boons.offer_trades(story, table, live)
        defend(story, table, live)
        return
    enemy = story.fighters[story.unfinished[0]]
    story.current = enemy.id
    for index, use in enumerate(story.declared):
        if use.user == enemy.id:
            _resolve(story, table, enemy, story.declared.pop(index))
            break
    if not any(use.user == enemy.id for use in story.declared):
        del story.unfinished[0]
        if story.stage == ROUNDS and not (story.casualties and look_for_winner(story, table)):
            clocks.end_of_turn(story, table, enemy)
    story.current = ""


def _resolve(story: Story, table: Table, enemy: Fighter, use: Use) -> None:
    if enemy.standing() and any(
        use.plan.on_fallen or story.fighters[hit.target].standing() for hit in use.hits
    ):
        if table.listening and use.plan.hostile():
            aimed_at = [story.fighters[hit.target] for hit in use.hits]
            table.say(_COMES, enemy, use.plan.name, [who for who in aimed_at if who.standing()])
        deliver(story, table, use)
    elif enemy.present():
        table.say(_LAPSES, enemy, use.plan.name)


def _end_round(story: Story, table: Table) -> None:
    for index, use in enumerate(story.delayed):
        if use.due <= story.round:
            land_delayed(story, table, story.delayed.pop(index))
            return
    clocks.end_of_round(story, table)
    enforce_round_cap(story, table, story.settings.max_rounds, "S28")
    if not story.outcome:
        _begin_round(story, table)


def _last_camp(story: Story) -> str | None:
    """The only camp with anyone standing; empty if there is none, and None if there are several."""
    camp = ""
    for group in story.groups:
        for member in group.members:
            who = story.fighters[member]
            if who.standing():
                if camp and who.camp != camp:
                    return None
                camp = who.camp
                break
    return camp


def look_for_winner(story: Story, table: Table) -> bool:
    story.casualties = False
    if story.outcome or _last_camp(story) is None or story.scene:
        return bool(story.outcome)
    for side in (ENEMIES, PARTY):
        last = _last_camp(story)
        # The winners' own reserves change nothing, and asking about them would give them away.
        rivals = [who for who in story.fighters.values() if who.hidden and who.camp != last]
        if last is not None and any(who.side == side for who in rivals):
            for who in call_reserves(story, table, side):
                join_line(story, story.fighters[who.id])
    camp = _last_camp(story)
    if camp:
        story.outcome = outcome_for(story, camp)
        table.say(_WINS, _WINNERS.get(story.outcome) or f"{story.outcome} wins")
    elif camp is not None:
        story.outcome = DRAW
        table.say(_NOBODY_WINS)
    return bool(story.outcome)


def outcome_for(story: Story, camp: str) -> str:
    """A camp wins under its own name only if its side has another."""
    everyone = list(story.fighters.values())
    side = PARTY if any(who.camp == camp and who.side == PARTY for who in everyone) else ENEMIES
    rivals = any(who.side == side and who.camp != camp and not who.hidden for who in everyone)
    return camp if rivals else side
