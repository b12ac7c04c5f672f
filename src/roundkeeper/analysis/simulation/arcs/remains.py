"""What a character has, in the numbers that its card shows between fights."""

from dataclasses import dataclass, replace

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.records import Character
from roundkeeper.engine.state import HEALTH_KEYS
from roundkeeper.engine.views import GM
from roundkeeper.engine.words import slug


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    is_pool: bool = False
    """Like health, it is worth telling even when it has not changed."""
    is_item: bool = False


@dataclass(frozen=True)
class Remains:
    standing: bool
    amounts: dict[Measure, int]
    limits: dict[Measure, int]


def remains_of(campaign: Campaign, character: Character) -> Remains:
    camp, _ = replace(campaign, roster=replace(campaign.roster, characters=[character])).camp()
    who = next(one for one in camp.state.combatants() if one.id in camp.members)
    card = next(one for one in campaign.game.view(camp.state, GM).cards if one.id == who.id)
    goods, amounts, limits = campaign.game.campaign.goods, {}, {}
    for track in card.tracks:
        has_limit = track.style in ("bar", "boxes")
        measure = Measure(track.key, track.label, has_limit or track.key in HEALTH_KEYS)
        amounts[measure], limits[measure] = track.value, track.high * has_limit
    for key, label in goods.counted.items():
        amounts[Measure(key, label)] = goods.amount(camp.encounter, camp.encounter.party[0], key)
    for fact in card.sheet:
        # A fact like `Starting PT` may only repeat a track.
        is_repeat = any(fact.label.endswith(one.label) and fact.text == str(one.value) for one in card.tracks)
        if fact.text.isdecimal() and not is_repeat:
            amounts.setdefault(Measure(slug(fact.label), fact.label), int(fact.text))
    stock = who.stock()
    amounts |= {Measure(name, name, is_item=True): stock.count(name) for name in stock}
    return Remains(who.standing(), amounts, limits)
