"""A turn: what Statuses do as it starts, its action, and the clocks as it ends."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import SOMETHING_ELSE
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import actions, clocks, costs, defence, spells, star_power
from roundkeeper.games.paper_story.boons import after_item
from roundkeeper.games.paper_story.bots import choose_move
from roundkeeper.games.paper_story.compulsions import acts_confused, attack_on, obeys_charmer
from roundkeeper.games.paper_story.edition import Action, edition_of
from roundkeeper.games.paper_story.items import use_item
from roundkeeper.games.paper_story.menu import turn_options
from roundkeeper.games.paper_story.revised.doubles import keep_up_mirages
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.statuses import takes_hold
from roundkeeper.games.paper_story.styles import STYLES
from roundkeeper.games.paper_story.techniques import perform
from roundkeeper.games.paper_story.terms import EXHAUSTED, HUSTLED, PROVOKED, STUNNED
from roundkeeper.games.paper_story.topics import TURN

_EXHAUSTED: Final = Event("S44", "{0} is Exhausted, and takes no action.")
_LOSES_TURN: Final = Event("S67", "{0} loses the turn.")
_ONLY_STEADY: Final = Event("S67", "{0} can only Steady.")
_PROVOKED: Final = Event("S67", "{0} must attack {1}.")
_READIES: Final = Event("S27", "{0} gets ready.")


def _ready(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    who.readied = (*who.readied, move.target)
    table.say(_READIES, who)
    return False


ACTIONS: Final[dict[str, Action]] = {
    "guard": defence.guard,
    "steady": actions.steady,
    "swap": actions.swap,
    "quick-swap": actions.quick_swap,
    "flee": actions.flee,
    "first-aid": actions.first_aid,
    "assist": actions.assist,
    "take-off": actions.take_off,
    "land": actions.land,
    "trait": actions.use_personal_trait,
    "wait": actions.wait,
    "cheer": star_power.cheer,
    "cheer-sp": star_power.cheer,
    "appeal": star_power.appeal,
    "give-sp": star_power.pass_sp,
    "take-sp": star_power.pass_sp,
    "second-wind": star_power.second_wind,
    "improvise": star_power.improvise,
    "spell": spells.cast,
    "specialised-spell": spells.cast,
    "ready": _ready,
    SOMETHING_ELSE: actions.something_else,
}
# These run out by themselves, or are the GM's to refuse.
_REPEATABLE: Final = ("ready", "take-sp", "design", SOMETHING_ELSE)


class TurnQuestion(Question):
    def __init__(self, story: Story, who: Fighter) -> None:
        super().__init__(who, TURN)
        self.story = story
        self.fighter = who

    def prompt(self) -> str:
        story, name = self.story, self.fighter.name
        if story.stage == SURPRISE:
            return f"{name} has a First Strike."
        return f"{name} is Hustled, and acts again." if story.actions_taken else f"What does {name} do?"

    def options(self) -> list[Option]:
        return turn_options(self.story, self.fighter)

    def suggest(self) -> Move:
        return choose_move(self.story, self.fighter)

    def suggest_as(self, style: str) -> Move:
        return choose_move(self.story, self.fighter, STYLES[style])


def open_turn(story: Story, who: Fighter) -> None:
    story.current, story.choosing = who.id, True
    story.actions_taken, story.free_actions, story.compelled = 0, (), ""


def begin_turn(story: Story, table: Table, who: Fighter) -> None:
    open_turn(story, who)
    who.reeling = who.sidelined = False
    if who.braced:
        who.braced, who.defended, who.block, who.guard_defense = False, False, 0, 0
    if who.knocked_out:
        fallen_action = edition_of(story).fallen_action
        acted = fallen_action is not None and fallen_action(story, table, who)
        story.choosing = not acted and actions.get_back_up(story, table, who)
        who.missed_turn = who.knocked_out and not acted
        return
    if who.mirages:
        keep_up_mirages(story, table, who)
    if who.drips:
        clocks.feed_drips(story, table, who)
    if who.perks or story.terrains:
        clocks.start_of_turn(story, table, who)
    if who.statuses and not _is_left_to_choose(story, table, who):
        story.choosing = False


def _is_left_to_choose(story: Story, table: Table, who: Fighter) -> bool:
    who.reeling = takes_hold(story, table, who, who.status(STUNNED))
    if who.level(EXHAUSTED):
        table.say(_EXHAUSTED, who)
        return False
    if who.is_reeling():
        who.sidelined = True
        table.say(_ONLY_STEADY if who.is_player() else _LOSES_TURN, who)
        return who.is_player()
    if obeys_charmer(story, table, who) or acts_confused(story, table, who):
        return False
    provoked = who.status(PROVOKED)
    foe = None if provoked is None else story.fighters.get(provoked.source)
    if foe is not None and attack_on(story, who, foe) is not None and takes_hold(story, table, who, provoked):
        story.compelled = foe.id
        table.say(_PROVOKED, who, foe)
    return True


def recheck_compulsion(story: Story) -> None:
    """The GM may have taken away the foe, or the way to it."""
    if story.compelled:
        who, foe = story.fighters[story.current], story.fighters[story.compelled]
        if not who.standing() or attack_on(story, who, foe) is None:
            story.compelled, story.choosing = "", story.choosing and story.stage != SURPRISE


def carry_out(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    """Gives whether it used up the action."""
    action = edition_of(story).actions.get(move.action)
    return _use(story, table, who, move) if action is None else action(story, table, who, move)


def act(story: Story, table: Table, who: Fighter) -> None:
    move = table.ask(TurnQuestion(story, who))
    if carry_out(story, table, who, move):
        story.actions += 1
        story.actions_taken += 1
        story.choosing = story.actions_taken <= _extra_actions(story, who)
    elif move.action not in _REPEATABLE and not move.action.startswith("item:"):
        story.free_actions = (*story.free_actions, move.action)
        if story.compelled and move.action != "steady":
            story.compelled = ""  # The GM has barred the attack that it had to make.


def _extra_actions(story: Story, who: Fighter) -> int:
    if not who.statuses or story.stage == SURPRISE or story.compelled or who.level(EXHAUSTED):
        return 0
    return who.settled_level(HUSTLED)


def _use(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    aim = story.fighters[move.target] if move.target else who
    for technique in who.techniques() + who.sheet.latent:
        if technique.key == move.action:
            allowed = costs.is_allowed(story, table, who, technique)
            if allowed:
                perform(story, table, who, technique, aim)
            return allowed and not technique.free
    item, held = next(item for item in who.items if item.key == move.action), len(who.items)
    use_item(story, table, who, item, aim)
    return not who.perks or after_item(story, table, who, item, len(who.items) < held)
