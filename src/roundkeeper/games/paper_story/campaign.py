"""Between fights: what carries over, rests, game sessions, Coins and Items, experience and levels."""

from collections.abc import Callable

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.campaign import Activity, Camp, CampaignRules, Member, Written, ask_number
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import counted, fold, identity, slug
from roundkeeper.games.paper_story.carrying import carry_over, inventory
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.goods import StoryGoods
from roundkeeper.games.paper_story.recovery import take_rest
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import STAT_OF, STATS
from roundkeeper.games.paper_story.travel import travel

_EXPERIENCE_A_LEVEL = 100
_LEVELS_A_POWER = 5

_EXPERIENCE = Topic("experience", "Experience", "S82")
_LEVEL = Topic("level", "A new level", "S82")
_COINS = Topic("coins", "Coins", "S3")
_SHOP = Topic("shop", "Buying Items", "S77")

_AWARDED = Event("S82", "{0} gains {1} experience, and has {2}.")
_LEVEL_DUE = Event("S82", "{0} has earned a level.")
_LEVELS_UP = Event("S82", "{0} reaches level {1}, with full HP and FP, and may adjust one Technique.")
_RAISES = Event("S82", "{0} raises {1} to {2}.")
_SPECIALISES = Event("S82", "{0} gains the Specialisation {1} ({2}).")
_MILESTONE = Event("S82", "{0} gains 1 Power, and a new Technique to write on the sheet.")
_SESSION_ENDS = Event("SC29", "The game session ends. Cheer and Appeal start afresh.")
_SP_LAPSES = Event("SC29", "{0}'s {1} SP lapse.")
_PURSE = Event("S3", "{0} {1} {2:Coin|Coins}, and has {3}.")
_BUYS = Event("S77", "{0} buys {1} for {2:Coin|Coins}, and has {3}.")


def _rest(camp: Camp[Story], table: Table, _: None) -> None:
    for who in camp.party():
        take_rest(table, who)
        carry_over(camp, who)


def _end_session(camp: Camp[Story], table: Table, _: None) -> None:
    table.say(_SESSION_ENDS)
    for who in camp.party():
        if who.sp:
            table.say(_SP_LAPSES, who, who.sp)
        who.sp = who.cheers = who.appeals = 0
        carry_over(camp, who)


def _travel(camp: Camp[Story], table: Table, _: None) -> None:
    travel(camp.state, table, camp.party())
    for who in camp.party():
        carry_over(camp, who)


def _in_workshop(job: str) -> Callable[[Camp[Story], Table, Fighter], None]:
    """The workshop needs the catalogue, which a fight can do without."""

    def run(camp: Camp[Story], table: Table, who: Fighter) -> None:
        from roundkeeper.games.paper_story.workshop import work

        work(job, camp, table, who)

    return run


def _award_experience(camp: Camp[Story], table: Table, _: None) -> None:
    prompt = (
        "How much does each gain, beside any in the loot? The book suggests 5 to 20, or 20 to 40 for a boss."
    )
    award = ask_number(table, _EXPERIENCE, prompt, "experience", usual=10)
    for who in camp.party():
        who.experience += award
        carry_over(camp, who)
        table.say(_AWARDED, who, award, who.experience)
        if who.experience >= _EXPERIENCE_A_LEVEL:
            table.say(_LEVEL_DUE, who)


def _scored(scores: dict[str, int], names: list[str]) -> list[Option]:
    """The highest first, which is the one that a bot takes."""
    best_first = sorted(names, key=lambda name: -scores.get(name, 0))
    return [Option(slug(name), name, "S82", note=f"now {scores.get(name, 0)}") for name in best_first]


def _choose(table: Table, who: Fighter, prompt: str, options: list[Option]) -> str:
    question = Choice(who, _LEVEL, prompt, options)
    return question.option(table.ask(question).action).label


def _gain_level(camp: Camp[Story], table: Table, who: Fighter) -> None:
    from roundkeeper.games.paper_story.tweaks import tweak_techniques

    member, sheet = camp.members[who.id], who.sheet

    def raise_score(key: str, scores: dict[str, int], name: str) -> None:
        member.write(key, member.sheet.get(key, {}) | {name.lower(): scores.get(name, 0) + 1})
        table.say(_RAISES, who, name, scores.get(name, 0) + 1)

    table.say(_LEVELS_UP, who, sheet.level + 1)
    stat = _choose(table, who, "Which Stat gains a point?", _scored(sheet.stats, list(STATS)))
    raise_score("stats", sheet.stats, stat)
    family = [skill for skill, its_stat in STAT_OF.items() if its_stat == stat]
    first = _choose(table, who, f"Which Skill of {stat} gains a point?", _scored(sheet.skills, family))
    raise_score("skills", sheet.skills, first)
    others = _scored(sheet.skills, [skill for skill in family if skill != first])
    niche = Option("specialisation", "A Specialisation", "S82", note="in any Skill")
    second = _choose(table, who, "And which other, or a Specialisation?", [*others, niche])
    if second == niche.label:
        _specialise(member, table, who)
    else:
        raise_score("skills", sheet.skills, second)
    member.write("level", sheet.level + 1)
    member.write("experience", who.experience - _EXPERIENCE_A_LEVEL, usual=0)
    member.write("wounds", None)
    member.write("fp_spent", None)
    if (sheet.level + 1) % _LEVELS_A_POWER == 0:
        # A sheet that does not state its Power has it worked out from its level.
        member.write("power", sheet.power + 1 if "power" in member.sheet else None)
        table.say(_MILESTONE, who)
    tweak_techniques(camp, table, who)


def _specialise(member: Member, table: Table, who: Fighter) -> None:
    options = [Option(slug(skill), skill, "S2", text_prompt="Its name") for skill in STAT_OF]
    question = Choice(who, _LEVEL, "In which Skill, and what is it?", options)
    answer = table.ask(question)
    skill = question.option(answer.action).label
    known = who.sheet.specialisations.get(skill, ())
    if not fold(answer.text) or identity(answer.text) in map(identity, known):
        raise Illegal("S2", f"Name a Specialisation in {skill} that {who.name} does not have yet.")
    written = member.sheet.get("specialisations", {})
    member.write("specialisations", written | {skill: [*written.get(skill, ()), answer.text]})
    table.say(_SPECIALISES, who, skill, answer.text)


def _count_coins(camp: Camp[Story], table: Table, who: Fighter) -> None:
    def option(action: str, most: int, reason: str) -> Option:
        refusal = None if most else Refusal("S3", reason)
        amount = Amount(1, most, min(10, most), "Coins", "S3") if most else None
        return Option(action, action.title(), "S3", refusal=refusal, amount=amount)

    options = [
        option("gain", LARGEST_NUMBER - who.coins, "A sheet holds no more."),
        option("spend", who.coins, f"{who.name} has no Coins."),
    ]
    change = table.ask(Choice(None, _COINS, f"{who.name} has {counted(who.coins, 'Coin')}.", options))
    who.coins += change.amount if change.action == "gain" else -change.amount
    carry_over(camp, who)
    table.say(_PURSE, who, f"{change.action}s", change.amount, who.coins)


def _buy_items(camp: Camp[Story], table: Table, who: Fighter) -> None:
    from roundkeeper.games.paper_story.belongings import slots

    sheet = camp.encounter.member_model(PARTY).model_validate(camp.members[who.id].sheet)
    room = slots(camp.encounter.shelves, sheet).left()
    if room < 1:
        raise Illegal("SC5", f"{who.name} has no slot free.")
    priced = {item.name: item for item in camp.encounter.shelves.offered("items") if item.coins}
    wares = {key: priced[name] for name, key in ids_for(priced).items()}
    options = []
    for key, item in wares.items():
        most = min(who.coins // item.coins, room)
        option = Option(key, item.name, "S77", cost=counted(item.coins, "Coin"))
        option.aliases = camp.encounter.shelves.items.aliases(item.name)
        if most:
            option.amount = Amount(1, most, 1, "Items", "S77")
        else:
            option.refusal = Refusal("S77", f"That takes {option.cost}.")
        options.append(option)
    prompt = f"{who.name} has {counted(who.coins, 'Coin')}. What do they buy?"
    order = table.ask(Choice(who, _SHOP, prompt, [*options, Option("nothing", "Nothing", "S77")]))
    if order.action in wares:
        item, member = wares[order.action], camp.members[who.id]
        who.coins -= order.amount * item.coins
        member.write("coins", who.coins)
        member.write("items", inventory([*(one.name for one in who.items), *[item.name] * order.amount]))
        table.say(_BUYS, who, inventory([item.name] * order.amount), order.amount * item.coins, who.coins)


def _is_in_party(member: Member) -> bool:
    return not member.fate


def _has_items(member: Member) -> bool:
    return not member.fate and bool(member.sheet.get("items"))


class StoryCampaign(CampaignRules[Story, Fighter]):
    goods = StoryGoods()
    activities = (
        Activity("rest", "Rest", "S63", "Ten minutes end a knockout, and refill HP and FP.", _rest),
        Activity("experience", "Award experience", "S82", "Each 100 gives a level.", _award_experience),
        Activity(
            "level",
            "Gain a level",
            "S82",
            "A Stat point, two in that Stat's Skills or one and a Specialisation, and a Technique's tweak.",
            _gain_level,
            lambda member: not member.fate and member.sheet.get("experience", 0) >= _EXPERIENCE_A_LEVEL,
            for_players=True,
        ),
        Activity("coins", "Coins", "S3", "Gain or spend some.", _count_coins, _is_in_party),
        Activity("buy", "Buy Items", "S77", "At the catalogue's prices.", _buy_items, _is_in_party),
        Activity("travel", "Travel", "SC31", "Everyone rolls, for complications and finds.", _travel),
        Activity("end-session", "End the game session", "SC29", "Star Power returns to 0.", _end_session),
        Activity(
            "badges",
            "Change Badges",
            "SC39",
            "Put them on or take them off, within BP.",
            _in_workshop("badges"),
            lambda member: not member.fate and any(map(member.sheet.get, ("badges", "spare_badges"))),
            for_players=True,
        ),
        Activity(
            "craft",
            "Craft",
            "SC33",
            "Make an Item, a Power-Up, a Badge or Gear from materials.",
            _in_workshop("craft"),
            _is_in_party,
            for_players=True,
        ),
        Activity(
            "mix",
            "Mix Items",
            "SC36",
            "Merge two Items or enhance one, or follow a known recipe.",
            _in_workshop("mix"),
            _has_items,
            for_players=True,
        ),
        Activity(
            "preserve",
            "Preserve a Power-Up",
            "SC32",
            "One that was found wilts, but for a Great check of Crafts or Magic.",
            _in_workshop("preserve"),
            _has_items,
        ),
    )

    def carry_over(self, camp: Camp[Story], who: Fighter) -> None:
        carry_over(camp, who)

    def reword(self, written: Written, old: str, new: str) -> Written:
        from roundkeeper.games.paper_story.building.rewording import reword

        reworded: Written = reword(written, EDITIONS[old], EDITIONS[new])
        return reworded

    def facts(self, camp: Camp[Story], who: Fighter) -> list[Fact]:
        written = camp.members[who.id].sheet
        recipes, work = written.get("recipes"), written.get("project")
        return [
            *([Fact("Recipes", ", ".join(recipes))] if recipes else []),
            *(
                [Fact("Unfinished work", f"{work['name']}, at {work.get('progress', 0)} Coins")]
                if work
                else []
            ),
            Fact("Coins", str(who.coins)),
            Fact("Experience", f"{who.experience} of {_EXPERIENCE_A_LEVEL}"),
        ]


CAMPAIGN = StoryCampaign()
