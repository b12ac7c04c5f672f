"""Activities that are planned ahead, between encounters. Bots can do them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from roundkeeper.campaigns.activities import attempt, find_activity
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.engine.errors import Illegal, Malformed, NotFound
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.words import fold, listed, meant, plain_digits
from roundkeeper.live.records import Reply

REST = "rest"

Kept = TypeVar("Kept", bound=Campaign)

_NUMBER = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class Rest:
    activity: str
    """Its key."""
    label: str
    action: str = ""
    amount: int | None = None
    """With `action`, the answer to its first question."""
    limits: Amount | None = field(default=None, compare=False)


def rest_names(campaign: Campaign) -> list[str]:
    keys = [one.key for one in campaign.activities]
    return list(dict.fromkeys([REST] * bool(campaign.game.campaign.usual_rest()) + keys))


def names_a_rest(campaign: Campaign, word: str) -> bool:
    return bool(meant(word.partition("=")[0], [REST, *rest_names(campaign)]))


def rests_on_offer(campaign: Campaign) -> str:
    if names := rest_names(campaign):
        return f"Between encounters {campaign.game.title} has {listed(names)}."
    return f"{campaign.game.title} has nothing to do between encounters."


def read_rests(campaign: Campaign, word: str) -> list[Rest]:
    """An activity's key, perhaps with a number as in `days=7`; or `rest`, for the game's usual one."""
    name, has_number, number = (part.strip() for part in plain_digits(word).partition("="))
    if not meant(name, rest_names(campaign)):
        raise NotFound(f"There is no activity '{name[:80]}'. {rests_on_offer(campaign)}")
    if has_number and not _NUMBER.fullmatch(number):
        raise Malformed(f"Give a whole number after '{name[:80]}=', not '{number[:40]}'.")
    *first, last = campaign.game.campaign.usual_rest() if fold(name) == REST else [name]
    amount = int(number) if has_number else None
    return [*(_planned(campaign, key, None) for key in first), _planned(campaign, last, amount)]


def _planned(campaign: Campaign, key: str, amount: int | None) -> Rest:
    activity = find_activity(campaign, key)
    option, is_a_choice = (None, False) if activity.open_to else _first_answer(campaign, activity.key)
    if option is None or option.amount is None:
        if amount is not None:
            raise Malformed(f"'{activity.key}' takes no number here.")
        return Rest(activity.key, activity.label)
    amount, unit = option.move(amount).amount, option.amount.unit
    details = [f"{amount} {unit.removesuffix('s') if amount == 1 else unit}"]
    details += [option.label.lower()] * is_a_choice
    return Rest(
        activity.key, f"{activity.label} ({', '.join(details)})", option.action, amount, option.amount
    )


def _first_answer(campaign: Campaign, key: str) -> tuple[Option | None, bool]:
    """The option that a bot would take, and whether there are others. Nobody is kept from it by a fight."""
    question = attempt(replace(campaign, fights=[]), key).question
    if question is None or question.who or question.suggestion is None:
        return None, False
    taken = next(one for one in question.options if one.action == question.suggestion.action)
    return taken, len(question.options) > 1


def after_rests(campaign: Kept, rests: Sequence[Rest]) -> Kept:
    for rest in rests if campaign.party else ():
        campaign = _rested(campaign, rest)
    return campaign


def _rested(campaign: Kept, rest: Rest) -> Kept:
    """With bots to answer. An activity for one character is done once by each whom the rules allow."""
    for_one = find_activity(campaign, rest.activity).open_to is not None
    replies = [Reply(rest.action, amount=rest.amount)] if rest.action else []
    for name in [one.name for one in campaign.party] if for_one else [""]:
        with suppress(Illegal):
            done = attempt(campaign, rest.activity, name, replies, auto=True)
            campaign = replace(campaign, roster=done.amendment().roster, revision=campaign.revision + 1)
    return campaign
