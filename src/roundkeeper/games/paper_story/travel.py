"""A leg of a journey (SC31)."""

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug
from roundkeeper.games.paper_story import damage, star_power
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.tasks import MOST_GRADES, roll_task
from roundkeeper.games.paper_story.terms import GREAT, STAT_OF, grade_name

_USUAL_SKILL = "Athletics"
_USUAL_COINS = 5

_WAY = Topic("travel", "Travel", "SC31")
_SPARE = Topic("travel-spare", "A traveller's further check", "SC31")
_UPSHOT = Topic("travel-upshot", "What a journey brings", "SC31", judged=True)

_SETS_OUT = Event("SC31", "The party travels. It takes {0}, at {1}.", show={1: grade_name})
_GETS_THROUGH = Event("SC31", "{0} gets through with ease.")
_FALLS_SHORT = Event("SC31", "{0} falls short.")
_HELPS = Event("SC31", "{0} helps {1} through.")
_NO_HELP = Event("SC31", "{0} cannot help {1}.")
_FINDS_NOTHING = Event("SC31", "{0} finds nothing.")
_FINDS = Event("SC31", "{0} finds {1:Coin|Coins}.")
_LOSES = Event("SC31", "{0} loses {1:Coin|Coins} on the way.")
_BEFALLS = Event("SC31", "On the way, for {0}: {1}")


def travel(story: Story, table: Table, party: list[Fighter]) -> None:
    """The knocked out are carried."""
    skills = sorted(STAT_OF, key=lambda skill: skill != _USUAL_SKILL)
    grades = Amount(1, MOST_GRADES, GREAT, "Grades", "SC31")
    options = [Option(slug(skill), skill, "SC31", amount=grades) for skill in skills]
    question = Choice(None, _WAY, "Which Skill does the way take?", options)
    way = table.ask(question)
    skill, need = question.option(way.action).label, way.amount
    table.say(_SETS_OUT, skill, need)

    def gets_through(who: Fighter) -> bool:
        passed = roll_task(story, table, who, skill, need).passed
        table.say(_GETS_THROUGH if passed else _FALLS_SHORT, who)
        return passed

    walkers = [who for who in party if who.standing()]
    results = list(zip(walkers, table.each(walkers, gets_through), strict=True))
    behind = {who.id: who for who, passed in results if not passed}
    for who in (who for who, passed in results if passed):
        _check_again(story, table, who, skill, need, behind)
    for who in behind.values():
        _complicate(story, table, who)


def _check_again(
    story: Story, table: Table, who: Fighter, skill: str, need: int, behind: dict[str, Fighter]
) -> None:
    options = [
        *(Option("help", "Help", "SC31", one.id, one.name, note=skill) for one in behind.values()),
        Option("nothing", "Nothing more", "SC31", aliases=["no"]),
        Option("search", "Search", "SC31", note="Notice, for Items or Coins"),
        Option("appeal", "Appeal", "S57", note="Perform, for SP"),
    ]
    move = table.ask(Choice(who, _SPARE, f"{who.name} may make one more check.", options))
    if move.action == "appeal":
        star_power.appeal(story, table, who, move)
    elif move.action == "search":
        _search(story, table, who)
    elif move.action == "help" and roll_task(story, table, who, skill, need).passed:
        table.say(_HELPS, who, behind.pop(move.target))
    elif move.action == "help":
        table.say(_NO_HELP, who, behind[move.target])


def _coins(label: str, most: int) -> list[Option]:
    amount = Amount(1, most, min(most, _USUAL_COINS), "Coins", "SC31")
    return [Option("coins", label, "SC31", amount=amount)] if most > 0 else []


def _ask_gm(table: Table, who: Fighter, prompt: str, options: list[Option]) -> Move:
    other = Option("other", "Something else", "SC31", text_prompt="What is it?")
    move = table.ask(Choice(None, _UPSHOT, prompt, [*options, other]))
    if move.text:
        table.say(_BEFALLS, who, move.text)
    return move


def _search(story: Story, table: Table, who: Fighter) -> None:
    roll = roll_task(story, table, who, "Notice")
    if not roll.passed:
        table.say(_FINDS_NOTHING, who)
        return
    prompt = f"{who.name}'s search is {grade_name(roll.grade)}. What is found?"
    move = _ask_gm(table, who, prompt, _coins("Coins", LARGEST_NUMBER - who.coins))
    if move.action == "coins":
        who.coins += move.amount
        table.say(_FINDS, who, move.amount)


def _complicate(story: Story, table: Table, who: Fighter) -> None:
    hurt = Option("damage", "Damage", "SC31", amount=Amount(1, LARGEST_NUMBER, 1, "HP", "SC31"))
    prompt = f"{who.name} gets through, but with what complication?"
    move = _ask_gm(table, who, prompt, [hurt, *_coins("Lost Coins", who.coins)])
    if move.action == "damage":
        damage.deal(story, table, None, who, move.amount, damage.UNPREVENTABLE)
    elif move.action == "coins":
        who.coins -= move.amount
        table.say(_LOSES, who, move.amount)
