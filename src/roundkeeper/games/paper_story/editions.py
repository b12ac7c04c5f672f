"""The editions: 1.6.1 in full, and 1.6.2 as its differences."""

from typing import Final

from roundkeeper.engine.editions import revise
from roundkeeper.games.paper_story import (
    actions,
    checks,
    defence,
    exceptional,
    initiative,
    items,
    menu,
    plans,
    power,
    spells,
    turn,
)
from roundkeeper.games.paper_story.edition import EDITIONS, FIRST_EDITION, Action, Section, StoryEdition
from roundkeeper.games.paper_story.records import INNATE
from roundkeeper.games.paper_story.revised import actions as revised_actions
from roundkeeper.games.paper_story.revised import damage as revised_damage
from roundkeeper.games.paper_story.revised import defence as revised_defence
from roundkeeper.games.paper_story.revised import doubles, magic, tattle, wardrobe
from roundkeeper.games.paper_story.revised import exceptional as revised_exceptional
from roundkeeper.games.paper_story.revised import initiative as revised_initiative
from roundkeeper.games.paper_story.revised import items as revised_items
from roundkeeper.games.paper_story.revised import star_power as revised_star_power
from roundkeeper.games.paper_story.trait_rule import revise_traits
from roundkeeper.games.paper_story.traits import (
    ailments,
    approach,
    chance,
    control,
    drawbacks,
    force,
    revised_effects,
    revised_strikes,
    support,
    targets,
)

_FAMILIES: Final = (
    approach.RULES,
    targets.RULES,
    force.RULES,
    chance.RULES,
    ailments.RULES,
    support.RULES,
    control.RULES,
    drawbacks.RULES,
)

FIRST: Final = StoryEdition(
    name=FIRST_EDITION,
    summary="The edition of November 2023, with the errata of December 2024.",
    revisions=(),
    traits={rule.name: rule for family in _FAMILIES for rule in family},
    catalogue=("1.6.1",),
    refunds=lambda level: level,
    forms_refund_apart=False,
    finish_plan=power.with_minimum,
    join_traits=plans.side_by_side,
    gear_refunds={"Basic": 1, "Super": 2, "Ultra": 4},
    taught_to=(),
    efficient_with_badges=False,
    lends_latent=False,
    strikes=power.ordinary_strikes,
    fall_off=power.fall_off,
    resist_beats_weakness=False,
    contact_when_unhurt=False,
    to_stay_aloft=lambda lost: 1,
    steadies_once=False,
    minion_crowding=1,
    first_strikers=initiative.all_who_rolled_great,
    strikes_first=initiative.STRIKES_FIRST,
    first_strike_refusal=initiative.refuse_any_cost,
    shape_first_strike=None,
    actions=turn.ACTIONS,
    menu=menu.SECTIONS,
    fallen_action=None,
    cooldown_needs_turns=False,
    accepts_escape=actions.has_passed,
    first_aid_revives=False,
    first_aid_harm=actions.half_power,
    item_skill=items.skill_for,
    roll_for_item=items.roll_for,
    block_name="Block",
    dodge_note="Great avoids one attacker, and each further Grade another",
    dodge=defence.dodge_attackers,
    superguard_ends_turn=True,
    spend_earnings=exceptional.spend_earnings,
    cheer_earns=False,
    may_lower=False,
    shares_try_again=False,
    magic_unit="die",
    most_magic=checks.magic_dice,
    unlock_magic=checks.unlock_dice,
    spell_limits=spells.limits,
)

_REVISED_ACTIONS: Final[dict[str, Action]] = {
    "guard": revised_defence.defend,
    "quick-swap": revised_actions.quick_swap,
    "second-wind": revised_star_power.second_wind,
    "design": revised_star_power.design,
    "improvised": revised_star_power.use_improvised,
    "restricted-spell": spells.cast,
    "restricted-specialised-spell": spells.cast,
    "enhance": magic.enhance,
    "tattle": tattle.tattle,
    "equip": wardrobe.equip,
    "mirage": doubles.mirage,
    "clone": doubles.clone,
}
_REVISED_MENU: Final[dict[str, Section]] = {
    "defence": revised_defence.options,
    "swaps": revised_actions.swaps,
    "spending": revised_star_power.options,
    "magic": magic.options,
    "traits": doubles.options,
    "tattle": tattle.options,
    "equipment": wardrobe.options,
}

SECOND: Final = revise(
    FIRST,
    "1.6.2",
    "The edition of September 2025 changes First Strikes, damage, Star Power, defence and many prices.",
    traits=revise_traits(
        FIRST.traits, revised_strikes.CHANGED | revised_effects.CHANGED, revised_effects.ADDED
    ),
    catalogue=("1.6.1", "1.6.2"),
    refunds=lambda level: 3 + level // 2,  # S102
    forms_refund_apart=True,
    finish_plan=revised_damage.touching,
    join_traits=plans.within_caps,
    gear_refunds={"Basic": 1, "Super": 3, "Ultra": 6},  # S103
    taught_to=(INNATE,),  # S169
    efficient_with_badges=True,  # S165
    lends_latent=True,  # S166
    strikes=revised_damage.solid_strikes,
    fall_off=revised_damage.fall_off,
    resist_beats_weakness=True,  # S155
    contact_when_unhurt=True,  # S156
    to_stay_aloft=revised_damage.to_stay_aloft,
    steadies_once=True,  # S144
    minion_crowding=0,  # S137
    first_strikers=revised_initiative.striking_parties,
    strikes_first=revised_initiative.STRIKES_FIRST,
    first_strike_refusal=revised_initiative.first_strike_refusal,
    shape_first_strike=revised_initiative.shape_first_strike,
    actions={key: action for key, action in FIRST.actions.items() if key != "improvise"} | _REVISED_ACTIONS,
    menu=FIRST.menu | _REVISED_MENU,
    fallen_action=revised_star_power.wind_while_down,
    cooldown_needs_turns=True,  # S131
    accepts_escape=revised_actions.accepts_escape,
    first_aid_revives=True,  # S148
    first_aid_harm=revised_actions.first_aid_harm,
    item_skill=revised_items.skill_for,
    roll_for_item=revised_items.roll_for,
    block_name="Guard",  # S83
    dodge_note="Great avoids one Strike, and each further Grade another",
    dodge=revised_defence.dodge_strikes,
    superguard_ends_turn=False,  # S142
    spend_earnings=revised_exceptional.spend_earnings,
    cheer_earns=True,  # S95
    may_lower=True,  # S94
    shares_try_again=True,  # S96
    magic_unit="step",
    most_magic=magic.most_steps,
    unlock_magic=magic.unlock,
    spell_limits=magic.limits,
)

EDITIONS.update({edition.name: edition for edition in (FIRST, SECOND)})
