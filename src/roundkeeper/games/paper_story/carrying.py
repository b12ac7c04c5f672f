"""What a fight, a scene or an activity leaves on a character's sheet."""

from collections import Counter

from roundkeeper.engine.campaign import Camp, Member
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.state import Fighter, Story

_OF_ONE_FIGHT = ("statuses", "power_up")


def inventory(names: list[str]) -> list[str]:
    return [name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items()]


def _usual_coins(camp: Camp[Story], member: Member) -> int:
    from roundkeeper.games.paper_story.opening import coins_of

    return coins_of(camp.encounter.shelves, camp.encounter.member_model(PARTY).model_validate(member.sheet))


def carry_over(camp: Camp[Story], who: Fighter) -> None:
    member = camp.members[who.id]
    member.write("wounds", who.sheet.max_hp - who.hp, usual=0)
    member.write("fp_spent", who.sheet.max_fp - who.fp, usual=0)
    member.write("knocked_out", who.knocked_out, usual=False)
    member.write("items", inventory([item.name for item in who.items]), usual=[])
    if "coins" in member.sheet or who.coins != _usual_coins(camp, member):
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
    if who.changed_gear:
        worn, owned = (
            Counter(one.name for one in pieces if one.kind == "Badge")
            for pieces in (who.sheet.gear, who.sheet.wardrobe)
        )
        member.write("badges", list(worn.elements()), usual=[])
        member.write("spare_badges", list((owned - worn).elements()), usual=[])
    for key in _OF_ONE_FIGHT:
        member.write(key, None)
