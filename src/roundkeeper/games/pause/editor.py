"""The Coordinator's edits to a Pause."""

from dataclasses import replace
from typing import Any, Final

from roundkeeper.engine.editor import Editor, Value, attribute, no_room, refuse, sheet_field
from roundkeeper.engine.events import Event
from roundkeeper.engine.roster import Recruit
from roundkeeper.engine.squares import Square
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.breaks import close_if_mended
from roundkeeper.games.pause.checks import roll_check
from roundkeeper.games.pause.clues import every_clue, hand_out, recount, set_kept
from roundkeeper.games.pause.dice import SIDES
from roundkeeper.games.pause.health import (
    CRITICAL_BOXES,
    WOUND_WORDS,
    WOUNDS,
    crit_wound,
    critical_box,
    fall,
    full_health,
)
from roundkeeper.games.pause.lock_out import lock_out, lock_out_if_spent, release
from roundkeeper.games.pause.movement import find_room, taken_squares
from roundkeeper.games.pause.powers import HIGHEST_RANK
from roundkeeper.games.pause.recovery import revive
from roundkeeper.games.pause.rounds import end_if_overrun, end_turn
from roundkeeper.games.pause.scenes import leave_if_decided
from roundkeeper.games.pause.state import BREAK_ID, INITIATIVE, TRAITS, Fighter, Pause

_MOST_TIME: Final = 1000
_NO_ROOM: Final = "There is no room left on the map."

_REVIVED: Final = Event("GM", "{0} stands again[[, with {1} PT]].")


def _time(pause: Pause, owner: Any, name: str, key: str, label: str) -> Value:
    """Dice that the Coordinator adds or takes away enter or leave play."""

    def store(time: int) -> None:
        pause.dice_in_play += time - getattr(owner, name)
        setattr(owner, name, time)

    return Value(key, label, getattr(owner, name), store, high=_MOST_TIME)


def _rank(fighter: Fighter, domain: str) -> Value:
    def store(rank: int) -> None:
        ranks = fighter.sheet.domains | {domain: rank}
        fighter.sheet = replace(
            fighter.sheet, domains={name: owned for name, owned in ranks.items() if owned}
        )

    return Value(domain.lower(), domain, fighter.sheet.domains.get(domain, 0), store, high=HIGHEST_RANK)


def _initiative(pause: Pause, fighter: Fighter) -> Value:
    """Someone who has yet to act takes the place that the new number earns, after any who tie with it."""

    def store(initiative: int) -> None:
        fighter.initiative = initiative
        if fighter.id in pause.yet_to_act:
            pause.yet_to_act.remove(fighter.id)
            slower = (
                place
                for place, other in enumerate(pause.yet_to_act)
                if pause.fighters[other].initiative < initiative
            )
            pause.yet_to_act.insert(next(slower, len(pause.yet_to_act)), fighter.id)

    return Value("initiative", "initiative", fighter.initiative, store, high=SIDES)


def _aberration_values(fighter: Fighter) -> list[Value]:
    if not fighter.sheet.aberration_rank:
        return []
    rank = sheet_field(fighter, "aberration_rank", "aberration", "Aberration rank", 1, HIGHEST_RANK)
    returns = attribute(fighter, "returns_in_round", "returns", "the round of its return (0 for never)")
    return [rank, returns] if fighter.fallen else [rank]


class PauseEditor(Editor[Pause, Fighter]):
    soaks = True

    def health_words(self) -> dict[str, int]:
        return WOUNDS | {word: WOUNDS[short] for word, short in WOUND_WORDS.items()}

    def show_damage(self, who: Fighter, amount: int) -> None:
        who.damage_seen += amount

    def values(self, state: Pause, who: Fighter | None) -> list[Value]:
        if who is None:
            return self._table_values(state)
        full = full_health(who)

        def set_health(left: int) -> None:
            who.damage = full - left

        domains = dict.fromkeys(power.domain for power in state.catalogue.powers.values())
        return [
            *([] if who.fallen or who.locked_out else [_time(state, who, "personal_time", "pt", "PT")]),
            Value("health", "health (in half-boxes)", full - who.damage, set_health, high=full),
            attribute(who, "damage", "wounds", "wounds (in half-boxes)", high=full),
            *(sheet_field(who, name, short.lower(), short, 1, 20) for short, name in TRAITS.items()),
            sheet_field(who, "target_number", "tn", "TN to hit", 1, SIDES),
            sheet_field(who, "starting_time", "starting-pt", "starting PT", 1, 100),
            sheet_field(who, "melee_damage", "melee", "melee damage (in half-boxes)"),
            sheet_field(who, "ranged_damage", "ranged", "ranged damage (in half-boxes)"),
            sheet_field(who, "ranged_surcharge", "ranged-surcharge", "extra PT to shoot at it", high=20),
            sheet_field(who, "extra_boxes", "extra-boxes", "extra health boxes", high=100),
            sheet_field(who, "domain_points", "domain-points", "Domain points"),
            *(_rank(who, domain) for domain in domains),
            *_aberration_values(who),
            _initiative(state, who),
        ]

    def _table_values(self, state: Pause) -> list[Value]:
        the_break, clues = state.the_break, len(state.the_break.clues)
        counting = sum(clue.counts for clue in every_clue(state))

        def set_found(found: int) -> None:
            the_break.hidden = not found

        return [
            _time(state, state, "external_time", "et", "External Time"),
            attribute(
                the_break, "successes", "mended", "the successes at mending", high=the_break.successes_needed
            ),
            attribute(the_break, "successes_needed", "successes", "the successes needed", low=1),
            attribute(the_break, "target_number", "break-tn", "the Break's TN", 1, SIDES),
            attribute(the_break, "clues_found", "clues", "the clues found", high=clues),
            attribute(the_break, "clues_needed", "needs-clues", "the clues needed", high=counting),
            Value("break-found", "whether the Break is found", int(not the_break.hidden), set_found, high=1),
        ]

    def add(self, state: Pause, encounter: Any, recruit: Recruit) -> Fighter:
        from roundkeeper.games.pause.opening import add_fighter

        return add_fighter(state, encounter, recruit)

    def enter(self, state: Pause, table: Table, who: Fighter) -> None:
        """A newcomer shares in this round's recovery, and rolls initiative in the next."""
        who.at = find_room(state, who.at, who)
        if state.grid is not None and not state.grid.is_floor(who.at):
            raise refuse(_NO_ROOM)

    def leave(self, state: Pause, table: Table, who: Fighter) -> None:
        """It keeps any place that it has in the order, which is skipped unless it is back by then."""
        if state.current == who.id:
            end_turn(state)

    def place(self, state: Pause, token: str, square: Square) -> None:
        if state.grid is None:
            return super().place(state, token, square)
        mover, things = state.fighters.get(token, Fighter()), state.things | state.places
        if not state.grid.fits(square, [] if token in things else taken_squares(state, mover), mover.span):
            raise no_room(square, mover)
        (state.the_break if token == BREAK_ID else things.get(token, mover)).at = square
        return None

    def grant_turn(self, state: Pause, table: Table, who: Fighter) -> None:
        if state.phase == INITIATIVE:
            raise refuse("Roll initiative first.")
        if not who.standing():
            raise refuse(f"{who.name} is out of the fight.")
        state.yet_to_act.insert(0, who.id)

    def in_turn(self, state: Pause) -> list[str]:
        return [state.current]

    def effects(self, state: Pause) -> list[str]:
        return ["Braced", "Locked Out", "Tool mode", "Crit wound"]

    def apply_effect(
        self, state: Pause, table: Table, who: Fighter, name: str, level: int, turns: int
    ) -> None:
        if not who.standing():
            raise refuse(f"{who.name} is out of the fight.")
        if name == "Braced":
            who.braced = True
        elif name == "Crit wound":
            crit_wound(state, table, Fighter(), who)
        elif name == "Tool mode" and who.sheet.anchor:
            who.tool_mode = True
        elif name == "Locked Out" and who.can_be_locked_out():
            lock_out(state, table, who)
        elif name == "Tool mode":
            raise refuse(f"{who.name} has no Anchor to turn into tools.")
        else:
            raise refuse(f"{who.name} is immune to Lock Out.")

    def end_effect(self, state: Pause, table: Table, who: Fighter, name: str) -> None:
        if name == "Braced" and who.braced:
            who.braced = False
        elif name == "Tool mode" and who.tool_mode:
            who.tool_mode = False
        elif name == "Locked Out" and who.locked_out:
            if not who.held_time:  # Nobody can be in the Pause on 0 PT.
                who.held_time = 1
                state.dice_in_play += 1
            release(table, who)
        else:
            raise refuse(f"{who.name} is not under that effect.")

    def give_clue(self, state: Pause, table: Table, text: str) -> None:
        hand_out(state, table, text)

    def keep_clue(self, state: Pause, text: str, keep: bool) -> None:
        set_kept(state, text, keep)

    def checks(self, state: Pause) -> list[str]:
        return list(TRAITS)

    def call_check(self, state: Pause, table: Table, who: Fighter, name: str, target: int, dice: int) -> None:
        if target > SIDES:
            raise refuse(f"A target number is at most {SIDES}.")
        roll_check(state, table, who, name, target, dice)

    def settle(self, state: Pause, table: Table) -> None:
        for fighter in state.fighters.values():
            fighter.damage = min(fighter.damage, full_health(fighter))
            if critical_box(state, fighter) < CRITICAL_BOXES:
                fighter.lock_out_tests = 0
            if not state.outcome:
                self._settle_fighter(state, table, fighter)
        recount(state)
        close_if_mended(state, table)
        end_if_overrun(state, table)
        leave_if_decided(state)

    def _settle_fighter(self, state: Pause, table: Table, fighter: Fighter) -> None:
        out_of_health = fighter.damage == full_health(fighter)
        if out_of_health and not fighter.fallen:
            fall(state, table, fighter)
        elif fighter.fallen and not out_of_health:
            if not revive(state, fighter):
                raise refuse(_NO_ROOM)
            if fighter.can_be_locked_out():
                fighter.personal_time = 1
                state.dice_in_play += 1
            table.say(_REVIVED, fighter, fighter.personal_time)
        lock_out_if_spent(state, table, fighter)
