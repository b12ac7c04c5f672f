"""Every pair of traits, and random fights that go on until all of the content has been used."""

from dataclasses import replace
from itertools import combinations
from random import Random

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, Tactics, random_details
from roundkeeper.engine.codec import clone
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.move_sheets import TechniqueSheet
from roundkeeper.games.paper_story.building.quirk_text import QUIRKS
from roundkeeper.games.paper_story.building.techniques import build_technique, technique_problems
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.lines import candidates
from roundkeeper.games.paper_story.opening import owner_of
from roundkeeper.games.paper_story.techniques import land_delayed, perform
from roundkeeper.games.paper_story.terms import STAT_OF, STATUSES
from roundkeeper.games.paper_story.wording import summary
from tests.games.paper_story.scenes import encounter, foe, hero, opening, scene

EDITION = EDITIONS["1.6.1"].traits
BOOK = Catalogue(EDITIONS["1.6.1"])
SKILLED = dict.fromkeys(STAT_OF, 2)
BRACKETS = {
    "Coin Toss": "Strong | Daze",
    "Roulette": "Strong | Group | Self | Harmless | Hearty | Counter",
    "Lucky Hit": "Stun",
    "Fumble": "Exhausting",
    "Element": "Fire",
    "Variant": "Perform",
    "Tutor": "Strong",
    "Latent": "small heal",
    **dict.fromkeys(("Immune", "Resist", "Weakness"), "Fire"),
}
NEEDS_AN_EFFECT = ("Empower", "Lengthen", "Shorten", "Shared", "Split")
NEEDS_A_TRAIT = ("Lacking", "Conditional")


def written(name):
    return f"{name} ({BRACKETS[name]})" if name in BRACKETS else name


def with_what_it_needs(*names):
    extra = ["Daze x2"] * any(name in NEEDS_AN_EFFECT for name in names)
    extra += ["Homing"] * (any(name in NEEDS_A_TRAIT for name in names) and "Homing" not in names)
    return TechniqueSheet(name=" and ".join(names), traits=[*map(written, names), *extra])


def stage():
    party = [
        hero(skills=SKILLED, stats={"heart": 2, "spirit": 10}, sp=4),
        hero("Bo", wounds=20),
        hero("Cy", wounds=5),
    ]
    enemies = [foe(hp=3), foe("Burr", traits="Contact", statuses="Boosted"), foe("Bat", traits="Fly")]
    sheet = encounter(party, enemies)
    return scene(party, enemies, catalogue={"terrains": [{"name": "Dark"}]}), owner_of(
        sheet, sheet.shelves, sheet.party[0]
    )


def test_every_pair_of_traits_is_refused_or_runs():
    (start, owner), generator, ran = stage(), Random(1), 0
    for pair in combinations(EDITION, 2):
        sheet = with_what_it_needs(*pair)
        if not all(problem.warning for problem in technique_problems(sheet, owner)):
            continue
        story, technique = clone(start), replace(build_technique(sheet, owner), cost=0)
        ada, table = story.fighters["ada"], QuickTable(story, generator, Tactics(), Tactics())
        assert summary(story, ada, technique) is not None
        perform(story, table, ada, technique, generator.choice(candidates(story, ada, technique.plan)[:2]))
        for use in story.delayed:
            land_delayed(story, table, use)
        GAME.check_invariants(story)
        ran += 1
    assert ran > 2900


class Watcher(Tactics):
    """Plays at random, favouring what it has not tried, and notes what it chose."""

    def __init__(self):
        self.actions = set()
        self.traits = set()

    def answer(self, question, state, generator):
        if not question.topic.turn:
            return RandomTactics().answer(question, state, generator)
        legal = [option for option in question.options() if not option.refusal]
        untried = [option for option in legal if option.action not in self.actions]
        move = random_details(generator.choice(untried or legal), generator)
        self.actions.add(move.action)
        for technique in question.who.techniques():
            self.traits |= {trait.name for trait in technique.written if technique.key == move.action}
        return move


def random_fight(generator, traits, items, owner):
    """Its party holds whatever has not been used yet."""

    def some(names, count):
        return generator.sample(sorted(names), min(count, len(names)))

    def character(name):
        sheets = [with_what_it_needs(one) for one in some(traits or EDITION, 4)]
        return hero(
            name,
            stats={"heart": 2, "spirit": 6, "courage": 2},
            skills=SKILLED,
            specialisations="Magic (Sparks)",
            techniques=[
                one for one in sheets if all(fault.warning for fault in technique_problems(one, owner))
            ],
            traits=["Fly", *map(written, some(QUIRKS, 2))],
            aloft=generator.random() < 0.5,
            items=some(items, 2),
            badges=some(BOOK.badges, 2),
            gear=some(BOOK.gear, 1),
            sp=generator.choice([0, 6]),
        )

    enemies = [
        foe(name, {"statuses": some(STATUSES, 2)}, traits=list(map(written, some(QUIRKS, 2))))
        for name in ("Gnaw", "Rat")
    ]
    terrain = some(BOOK.terrains, 1)
    return opening(
        [character("Ada"), character("Bo"), character("Cy")],
        enemies,
        terrain=terrain,
        rules={"max_rounds": 5},
    )


def test_random_fights_use_every_trait_status_item_and_action():
    generator, watcher, owner = Random(7), Watcher(), stage()[1]
    items = {f"item:{BOOK.item_id(item.name)}": item.name for item in BOOK.offered("items")[:12]}
    unseen_statuses = set(STATUSES)
    for _ in range(200):
        unused_traits = set(EDITION) - watcher.traits
        unused_actions = {*EDITIONS["1.6.1"].actions, *items} - watcher.actions
        if not (unused_traits or unused_actions or unseen_statuses):
            break
        story = random_fight(
            generator, unused_traits, [items[key] for key in unused_actions if key in items], owner
        )
        table = QuickTable(story, generator, watcher, watcher)
        while not story.outcome:
            GAME.step(story, table)
            GAME.check_invariants(story)
            unseen_statuses -= {status.dose.name for who in story.everyone() for status in who.statuses}
        assert GAME.codec.load(GAME.codec.dump(story)) == story
    assert (unused_traits, unused_actions, unseen_statuses) == (set(), set(), set())
