"""Edition 1.6.2's reworked traits beside every other, and random fights until all that it has is used."""

from dataclasses import replace
from random import Random

from roundkeeper.bots.tactics import random_details, random_move
from roundkeeper.engine.codec import clone
from roundkeeper.engine.log import write_entry
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.building.move_sheets import TechniqueSheet
from roundkeeper.games.paper_story.building.techniques import build_all, technique_problems
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.lines import candidates
from roundkeeper.games.paper_story.opening import owner_of
from roundkeeper.games.paper_story.techniques import perform
from roundkeeper.games.paper_story.terms import STAT_OF, STATUSES
from roundkeeper.games.paper_story.wording import summary
from tests.games.paper_story.revised import RULES, opening, scene
from tests.games.paper_story.scenes import encounter, foe, hero

EDITION = EDITIONS["1.6.2"]
LISTED = GAME.rules_of("1.6.2")
SKILLED = dict.fromkeys(STAT_OF, 3)
REWORKED = ("Split", "Versatile", "Counter", "Bestow", "Drip-Feed", "Safe", "Minion", "Repeat")
BRACKETS = {
    "Coin Toss": "Strong | Daze",
    "Roulette": "Strong | Group | Self | Harmless | Hearty | Counter",
    "Lucky Hit": "Stun",
    "Fumble": "Exhausting",
    "Element": "Fire",
    "Variant": "Perform",
    "Tutor": "Strong",
    "Split": "Hearty, first | Burst, Confuse, Strike 1",
    "Versatile": "Group | Launch",
    "Counter": "Duration, Secure",
    "Bestow": "Contact (Spikes)",
}


def technique(*names):
    needs_effect = any(EDITION[name].with_secondary for name in names)
    needs_trait = any(name in ("Lacking", "Conditional") for name in names) and "Homing" not in names
    written = [f"{name} ({BRACKETS[name]})" if name in BRACKETS else name for name in names]
    return TechniqueSheet(
        name=" and ".join(names), traits=[*written, *["Daze x2"] * needs_effect, *["Homing"] * needs_trait]
    )


class RandomTable(Table):
    """It favours the actions that it has not tried, and holds all that is said and asked to the reference."""

    def __init__(self, seed):
        super().__init__(True)
        self.generator = Random(seed)
        self.actions, self.traits = set(), set()

    def roll(self, who, count, sides, why):
        return [self.generator.randint(1, sides) for _ in range(count)]

    def say(self, event, a=None, b=None, c=None, d=None, e=None, f=None):
        assert write_entry(event, (a, b, c, d, e, f)).line.rule in LISTED

    def ask(self, question):
        options = question.offered()
        cited = {
            question.topic.rule,
            *(one.rule for one in options),
            *(one.refusal.rule for one in options if one.refusal),
        }
        assert cited <= LISTED.keys(), question.prompt()
        assert len({(one.action, one.target) for one in options}) == len(options)
        question.check(question.suggest())
        if not question.topic.turn:
            return question.check(random_move(options, self.generator))
        legal = [option for option in options if not option.refusal]
        untried = [option for option in legal if option.action not in self.actions]
        move = random_details(self.generator.choice(untried or legal), self.generator)
        self.actions.add(move.action)
        self.traits |= {
            trait.name for one in question.who.techniques() if one.key == move.action for trait in one.written
        }
        return move


PARTY = [
    hero(skills=SKILLED, stats={"heart": 2, "spirit": 10}, sp=4),
    hero("Bo", wounds=20),
    hero("Cy", wounds=5),
]
ENEMIES = [foe(hp=3), foe("Burr", traits="Contact", statuses="Boosted"), foe("Bat", traits="Fly")]


def an_owner():
    sheet = encounter(PARTY, ENEMIES, rules=RULES)
    return owner_of(sheet, sheet.shelves, sheet.party[0])


def is_sound(sheet, owner):
    return all(problem.warning for problem in technique_problems(sheet, owner))


def test_each_reworked_trait_beside_every_other_is_refused_or_runs():
    start, owner = scene(PARTY, ENEMIES, catalogue={"terrains": [{"name": "Dark"}]}), an_owner()
    table, ran = RandomTable(1), 0
    for sheet in (technique(one, other) for one in REWORKED for other in EDITION.traits if one != other):
        for built in build_all([sheet], owner)[-1:] if is_sound(sheet, owner) else []:
            story = clone(start)
            ada = story.fighters["ada"]
            assert summary(story, ada, built) is not None
            perform(story, table, ada, replace(built, cost=0), candidates(story, ada, built.plan)[0])
            GAME.check_invariants(story)
            ran += 1
    assert ran > 600


def random_fight(generator, traits, owner):
    shelves = encounter(rules=RULES).shelves

    def some(names, count):
        return generator.sample(sorted(names), min(count, len(names)))

    def character(name):
        sheets = [technique(one) for one in some(traits or EDITION.traits, 4)]
        return hero(
            name,
            stats={"heart": 2, "spirit": 6, "courage": 2},
            skills=SKILLED,
            specialisations="Magic (Sparks)",
            techniques=[one for one in sheets if is_sound(one, owner)],
            traits=[
                "Fly",
                *some(["Mirage", "Clone", "Devotion (Fire)", "Legless", "Carrier", "Latent (Mushroom)"], 2),
            ],
            aloft=generator.random() < 0.5,
            items=some(shelves.items, 2),
            badges=some(shelves.badges, 1),
            spare_badges=some(shelves.badges, 2),
            sp=generator.choice([0, 6, 10]),
        )

    enemies = [foe(name, {"strikes": [2, 2], "statuses": some(STATUSES, 2)}) for name in ("Gnaw", "Rat")]
    return opening(
        [character(name) for name in ("Ada", "Bo", "Cy")], enemies, rules=RULES | {"max_rounds": 5}
    )


def play_out(story, table):
    while not story.outcome:
        GAME.step(story, table)
        GAME.check_invariants(story)
    assert GAME.codec.load(GAME.codec.dump(story)) == story


def test_random_fights_use_every_trait_and_action():
    table, owner = RandomTable(7), an_owner()
    for _ in range(100):
        unused = set(EDITION.traits) - table.traits, set(EDITION.actions) - table.actions
        if not any(unused):
            break
        play_out(random_fight(table.generator, unused[0], owner), table)
    assert unused == (set(), set())
