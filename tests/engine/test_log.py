from roundkeeper.engine.events import Event
from roundkeeper.engine.log import write_entry
from roundkeeper.engine.state import ENEMIES, Combatant

HURT = Event("X1", "{0} loses {1:point|points}[[, leaving {2}]].", detail="[[Armor {2}.]]")


def read(who):
    entry = write_entry(HURT, [who, 1, 4])
    return entry.line.text, entry.public and entry.public.text + entry.public.detail


def test_players_are_not_told_an_enemys_numbers_until_they_are_revealed():
    assert read(Combatant(name="Ogre", side=ENEMIES)) == (
        "Ogre loses 1 point, leaving 4.",
        "Ogre loses 1 point.",
    )
    assert (
        read(Combatant(name="Ogre", side=ENEMIES, revealed=True))[1]
        == "Ogre loses 1 point, leaving 4.Armor 4."
    )


def test_players_hear_nothing_of_the_hidden():
    assert read(Combatant(name="Ogre", hidden=True))[1] is None


def test_a_name_is_never_read_as_a_template():
    assert read(Combatant(name="{2} [[x]]", side=ENEMIES))[1] == "{2} [[x]] loses 1 point."
