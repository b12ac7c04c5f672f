"""What a fight, a scene or an activity leaves on a character's sheet."""

from collections import Counter

from roundkeeper.engine.campaign import Camp, Member
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.state import Fighter, Story

_OF_ONE_FIGHT = ("statuses", "power_up")


def inventory(names: list[str]) -> list[str]:
    return [name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items()]


def _write_badges(member: Member, who: Fighter) -> None:
    worn, owned = (
        Counter(one.name for one in pieces if one.kind == "Badge")
        for pieces in (who.sheet.gear, who.sheet.wardrobe)
    )
    member.write("badges", list(worn.elements()), usual=[])
    member.write("spare_badges", list((owned - worn).elements()), usual=[])


def carry_over(camp: Camp[Story], who: Fighter) -> None:
    from roundkeeper.games.paper_story.opening import built, coins_of

    member, shelves = camp.members[who.id], camp.encounter.shelves
    if who.changed_gear:
        _write_badges(member, who)
    written = camp.encounter.member_model(PARTY).model_validate(member.sheet)
    own = built(camp.encounter, shelves, written)[0]
    member.write_loss("wounds", who.hp, who.sheet.max_hp, own.max_hp)
    member.write_loss("fp_spent", who.fp, who.sheet.max_fp, own.max_fp)
    member.write("knocked_out", who.knocked_out, usual=False)
    member.write("items", inventory([item.name for item in who.items]), usual=[])
    if "coins" in member.sheet or who.coins != coins_of(shelves, written):
        member.write("coins", min(who.coins, LARGEST_NUMBER))
    member.write("experience", min(who.experience, LARGEST_NUMBER), usual=0)
    member.write("sp", who.sp, usual=0)
    tries = {
        "cheers": who.cheers,
        "appeals": who.appeals,
        "first_aids": who.first_aids,
        "crafts": who.reworks,
    }
    member.write("since_rest", {key: count for key, count in tries.items() if count}, usual={})
    for key in _OF_ONE_FIGHT:
        member.write(key, None)
