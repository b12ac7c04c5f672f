"""Whether a bot answers an attack, or keeps the AP for blows of its own."""

from typing import Final

from roundkeeper.engine.advice import Style, chance
from roundkeeper.games.dungeons_of_olde.arms import blow
from roundkeeper.games.dungeons_of_olde.catalogue import DEFENSE, FINESSE
from roundkeeper.games.dungeons_of_olde.edition import Reaction
from roundkeeper.games.dungeons_of_olde.editions import ALL_OUT, PARRY, RIPOSTE, SHIELD_BLOCK
from roundkeeper.games.dungeons_of_olde.estimates import USUAL_FINESSE, arm_with, threat, worth_of_hp
from roundkeeper.games.dungeons_of_olde.outlook import Outlook, foes_of
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

_KEPT: Final = 0.65
"""What AP are worth for being kept, since it may fall before it spends them."""
_A_BLOW: Final = 0.4
"""How much of its threat an attacker's blow is."""
_A_POINT: Final = 0.1
"""What a point on either roll does to a blow."""


def choose_reaction(
    fight: Crisis, me: Fighter, style: Style, attacker: Fighter, reactions: list[Reaction], hp_lost: int
) -> Reaction | None:
    if len(reactions) == 1 and reactions[0].key == SHIELD_BLOCK and not (me.done or me.is_bloodied()):
        return None  # It seldom saves as much as the AP would deal.
    view = Outlook(fight, me, style, foes_of(fight, me), attacker)
    purse, ap = view.purse, 0 if me.done else me.ap
    finesse, theirs = (
        me.modified(FINESSE),
        attacker.modified(FINESSE) if attacker.public() else USUAL_FINESSE,
    )
    quick = chance(float(finesse - theirs), 0.5 * float(finesse + theirs))
    feared = _A_BLOW * threat(me, attacker) * worth_of_hp(me, me) / view.unit
    feared *= 1.0 - _A_POINT * float(me.until_reset[DEFENSE])
    best, most = None, _KEPT * max(purse.buys(ap), _only_action(view))
    for reaction in reactions:
        rest = _KEPT * purse.buys(ap - reaction.cost)
        if reaction.key == SHIELD_BLOCK:
            worth = rest + quick * feared * _A_POINT * float(me.sheet.shield.rating)
        elif reaction.key == PARRY:
            worth = rest * (1.0 - 2.0 * _A_POINT) + quick * feared
        else:
            back = view.blow_with(arm_with(fight, me, me.weapon, blow(fight, me)), attacker)
            worth = rest + (back.harm(-hp_lost, 0) if reaction.key == RIPOSTE else quick * back.harm(-2, 0))
        if worth > most:
            best, most = reaction, worth
    return best


def _only_action(view: Outlook) -> float:
    """Spending any AP forfeits the All-Out Attack that one or two would buy (D23)."""
    me = view.me
    if not (me.exerted or me.done or view.arm.ranged):
        for act in view.fight.edition().attacks:
            if act.key == ALL_OUT and me.began_with < act.cost:
                return view.gain(view.blow, act, act.defense)
    return 0.0
