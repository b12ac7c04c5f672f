"""The whole catalogue of each edition."""

from itertools import cycle
from random import Random

import pytest

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.engine.views import GM
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.terms import STAT_OF
from tests.games.paper_story.scenes import foe, hero, opening, problems
from tests.games.paper_story.test_everything import Watcher
from tests.games.paper_story.test_species import CHOICES

WARES = ("items", "gear", "badges", "star_powers")
BOTH = pytest.mark.parametrize("edition", EDITIONS)


def asks_the_gm(entry):
    return any(getattr(one, "text", "") for one in (entry, *getattr(entry, "actions", ())))


@pytest.mark.parametrize(("edition", "counts"), [("1.6.1", [15, 71, 24]), ("1.6.2", [16, 73, 18])])
def test_it_is_whole_and_nine_entries_in_ten_run_by_themselves(edition, counts):
    book = Catalogue(EDITIONS[edition])
    assert [len(book.offered(shelf)) for shelf in ("power_ups", "species", "subspecies")] == counts
    assert [len(book.offered(shelf)) for shelf in WARES] == [43 + counts[0], 10, 72, 8]
    entries = [book.power_ups.get(one.name, one) for shelf in WARES for one in book.offered(shelf)]
    assert sum(map(asks_the_gm, entries)) <= len(entries) / 10


@BOTH
def test_an_earlier_name_is_the_same_thing(edition):
    old, new = opening([hero(items="small heal, mushroom")], rules={"edition": edition}).fighters["ada"].items
    assert (old.name, new.name, old.plan.payload.hp) == ("small heal", "Mushroom", new.plan.payload.hp)


def test_an_entry_of_another_edition_says_so():
    first, second = (Catalogue(one).species for one in EDITIONS.values())
    later = next(name for name in second if name not in first)
    assert "is in edition 1.6.2" in problems([hero(species=later)])[0].message


def test_a_state_holds_only_what_its_fight_can_use():
    stored = str(GAME.codec.dump(opening([hero(species="Koopa", items="Mushroom")])))
    assert ("Mushroom" in stored, "Life Shroom" in stored, "Goomba" in stored) == (True, False, False)


def equipped(name, generator, book, wanted, species):
    def some(shelf, count):
        names = sorted(one for its_shelf, one in wanted if its_shelf == shelf)
        names = names or [one.name for one in book.offered(shelf)]
        return generator.sample(names, min(count, len(names)))

    return hero(
        name,
        species=next(species),
        choices=CHOICES,
        does="Strong",
        stats={"heart": 4, "spirit": 10, "courage": 4},
        skills=dict.fromkeys(STAT_OF, 3),
        wounds=generator.choice([0, 8, 16, 19]),
        fp_spent=5,
        sp=40,
        items=some("items", 4),
        gear=some("gear", 1),
        badges=some("badges", 3),
        star_powers=[*some("star_powers", 1), "Refresh", "Lullaby", "Star Storm"],
    )


def used_up(book, member, sheet, actions):
    """What is worn counts once each Technique that it gives has been used."""
    for item in book.offered("items"):
        if f"item:{book.item_id(item.name)}" in actions:
            yield "items", item.name
    keys = {one.plan.name: one.key for one in reversed(sheet.techniques)}
    for shelf in WARES[1:]:
        for entry in map(getattr(book, shelf).get, member[shelf]):
            given = [entry] if shelf == "star_powers" else [*entry.techniques, *entry.actions]
            if all(keys[one.name] in actions for one in given):
                yield shelf, entry.name


@pytest.mark.parametrize(("edition", "seed"), [("1.6.1", 1), ("1.6.2", 2)])
def test_random_fights_use_every_entry(edition, seed):
    book, generator, watcher = Catalogue(EDITIONS[edition]), Random(seed), Watcher()
    wanted = {(shelf, one.name) for shelf in WARES for one in book.offered(shelf)}
    species = cycle(book.species)
    for fights in range(200):
        if not wanted and 3 * fights >= len(book.species):
            break
        party = [equipped(name, generator, book, wanted, species) for name in ("Ada", "Bo", "Cy")]
        enemies = [
            foe(bite={"tags": generator.choice(["Fire", "Water", "Blast", "Shock"])}, fp=3),
            foe("Bat", traits=generator.choice(["Fly", "Contact", "Sinker"]), hp=4),
        ]
        story = opening(party, enemies, rules={"edition": edition, "max_rounds": 6})
        sheets = {who.name: who.sheet for who in story.everyone()}
        table = QuickTable(story, generator, watcher, watcher)
        while not story.outcome:
            GAME.step(story, table)
            GAME.check_invariants(story)
        GAME.aftermath(story, table)
        assert GAME.view(story, GM).cards
        assert GAME.codec.load(GAME.codec.dump(story)) == story
        for member in party:
            wanted -= set(used_up(book, member, sheets[member["name"]], watcher.actions))
    assert wanted == set()
