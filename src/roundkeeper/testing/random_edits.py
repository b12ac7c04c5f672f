"""Edits that a meddling GM might make. A game may refuse any of them, but must not break."""

from random import Random

from roundkeeper.bots.tactics import pick
from roundkeeper.engine.state import ENEMIES
from roundkeeper.engine.views import SquareBoard
from roundkeeper.fight import Fight
from roundkeeper.live.records import Edit, EditKind

_PLAIN: list[EditKind] = ["remove", "hide", "reveal", "show-numbers", "hide-numbers", "extra-turn"]
_FOR_SEVERAL: list[EditKind] = ["damage", "heal", "temporary", "show-health", "hide", "reveal"]


def random_edit(fight: Fight, generator: Random) -> Edit:
    state, editor = fight.state(), fight.game.editor
    who = pick(state.combatants(), generator)
    small = generator.randint(0, 4)
    side, _, member = pick(list(fight.encounter.sheet.members()), generator)
    edits = [Edit(kind, who.id) for kind in _PLAIN]
    edits += [Edit("reveal", other.id) for other in state.combatants() if other.hidden]
    edits.append(Edit("add", side="enemies" if side == ENEMIES else "party", sheet=member.as_written()))
    for owner in (who, who, who, None):
        values = list(editor.keyed_values(state, owner).values())
        if values:
            value = pick(values, generator)
            number = pick([value.low, value.current + 1, value.current - 1, small], generator)
            edits.append(Edit("set", owner.id if owner else "", value.key, max(number, -small)))
    board = fight.view().board
    if isinstance(board, SquareBoard):
        square = (generator.randrange(board.width), generator.randrange(board.height))
        edits.append(Edit("move", pick(board.tokens, generator).id, square=square))
    else:
        edits.append(Edit("move", who.id, value=small))
    for _ in range(2 if editor.effects(state) else 0):
        edits.append(
            Edit("apply", who.id, pick(editor.effects(state), generator), small, generator.randint(0, 3))
        )
    for card in fight.view().cards:
        edits += [Edit("end-effect", card.id, badge.effect) for badge in card.badges[:1] if badge.effect]
    others = tuple(one.id for one in state.combatants() if not one.removed and generator.random() < 0.3)
    edits.append(Edit(pick(_FOR_SEVERAL, generator), who.id, value=small, others=others))
    adjusted = dict.fromkeys(list(editor.keyed_values(state, who))[small::5][:1], small - 2)
    edits.append(Edit("condition", who.id, "Bewitched", turns=small, adjustments=adjusted))
    if editor.checks(state):
        edits.append(Edit("check", who.id, pick(editor.checks(state), generator), small, others=others))
    if clues := fight.view().clues:
        text = pick([f"A hunch ({small})", *(clue.text for clue in clues.cards)], generator)
        edits += [Edit("clue", name=text), Edit("keep-clue", name=text, value=small % 2)]
    return pick(edits, generator)
