"""`roundkeeper campaign`: a party that goes from fight to fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.arguments import EncounterArgument, JsonFlag, YesFlag
from roundkeeper.cli.output import print_json, say, show, table, tell, tell_warnings
from roundkeeper.cli.streams import agrees
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import counted, listed

if TYPE_CHECKING:
    from roundkeeper.live.campaigns.campaign import Campaign

app = typer.Typer(
    no_args_is_help=True,
    help="Keep a party from fight to fight. `roundkeeper play ENCOUNTER --campaign NAME` plays with it.",
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The campaign.", show_default=False)]
Who = Annotated[str, typer.Argument(metavar="WHO", help="A character's name.", show_default=False)]
EnemyFlag = Annotated[bool, typer.Option("--enemy", help="One of the GM's own enemies, not a character.")]


@contextmanager
def _opened(name: str, to_read: bool = False) -> Iterator["Campaign"]:
    from roundkeeper.live.campaigns.campaign import Campaign
    from roundkeeper.store.database import Database

    with Database.at_home_to_read() if to_read else Database.at_home() as database:
        yield Campaign.named(database, name)


def _confirm(question: str, yes: bool) -> None:
    if not yes and not agrees(question):
        raise Malformed("Nothing was deleted. Answer y, or pass --yes.")


@app.command("list")
def list_all(as_json: JsonFlag = False) -> None:
    """List the campaigns."""
    from roundkeeper.store.campaigns import list_campaigns
    from roundkeeper.store.database import Database

    with Database.at_home_to_read() as database:
        campaigns = list_campaigns(database)
    if as_json:
        print_json([{"name": one.name, "game": one.game, "updated": one.updated} for one in campaigns])
    elif campaigns:
        show(table(["Campaign", "Game"], [(one.name, one.game) for one in campaigns]))
    else:
        say("There are no campaigns. `roundkeeper play ENCOUNTER --campaign NAME` starts one.")


@app.command()
def new(name: Name, encounter: EncounterArgument) -> None:
    """Start a campaign with the characters of an encounter or a party file."""
    from roundkeeper.files import load_party
    from roundkeeper.live.campaigns.campaign import Campaign
    from roundkeeper.store.database import Database

    source = load_party(encounter)
    tell_warnings(source)
    with Database.at_home() as database:
        campaign = Campaign.create(database, name, source)
        say(f"{campaign.name} begins, with {listed(one.name for one in campaign.party)}.")


@app.command("show")
def show_campaign(name: Name, as_json: JsonFlag = False) -> None:
    """Show the party, the GM's own enemies and what can be done between fights."""
    from roundkeeper.cli.campaigns.text import overview

    with _opened(name, to_read=True) as campaign:
        print_json(campaign.as_json()) if as_json else say("\n".join(overview(campaign)))


@app.command()
def sheet(name: Name, who: Annotated[str, typer.Argument(metavar="[WHO]", help="A character.")] = "") -> None:
    """Print one character's sheet, or everyone's, a page each."""
    from roundkeeper.cli.campaigns.text import sheet_page

    with _opened(name, to_read=True) as campaign:
        wanted = [campaign.character(who)] if who else campaign.party
        pages = [
            sheet_page(campaign, one) for one in campaign.profiles(in_full=True) if one.character in wanted
        ]
    print("\n\f".join(pages))


@app.command()
def history(name: Name, as_json: JsonFlag = False) -> None:
    """Tell what has happened, oldest first."""
    from roundkeeper.cli.campaigns.text import history_lines

    with _opened(name, to_read=True) as campaign:
        entries = campaign.history()
    print_json([asdict(entry) for entry in entries]) if as_json else say("\n".join(history_lines(entries)))


@app.command(context_settings={"ignore_unknown_options": True})
def do(
    name: Name,
    activity: Annotated[str, typer.Argument(metavar="ACTIVITY", help="As `campaign show` lists them.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHO] [ANSWER]...", help="Whatever is left out is asked.", show_default=False
        ),
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Bots answer whatever is left out.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Do something between fights: rest, let days pass, spend points, roll a check."""
    from roundkeeper.cli.campaigns.dialogue import carry_out

    with _opened(name) as campaign:
        for line in carry_out(campaign, activity, words or [], auto):
            print_json({"text": line.text, "rule": line.rule}) if as_json else say(line.text)


@app.command()
def undo(name: Name) -> None:
    """Take back the last activity, edit or other change since a fight ended."""
    with _opened(name) as campaign:
        say(f"Undone: {campaign.undo()}.")


@app.command()
def edit(
    name: Name,
    who: Who,
    changes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="Such as traits.str=4. No value clears the key."),
    ] = None,
    enemy: EnemyFlag = False,
) -> None:
    """Change a sheet. With no changes given, it opens in your editor."""
    from roundkeeper.cli.campaigns.editing import edit_sheet

    with _opened(name) as campaign:
        say(edit_sheet(campaign, who, changes or [], enemy))
        for warning in campaign.as_encounter().warnings:
            tell(f"warning: {warning.message}")


@app.command()
def add(
    name: Name,
    encounter: EncounterArgument,
    only: Annotated[list[str] | None, typer.Argument(metavar="[WHO]...", help="All, unless named.")] = None,
    enemy: EnemyFlag = False,
) -> None:
    """Take characters, or enemies, from an encounter or a party file."""
    from roundkeeper.files import load_file

    source = load_file(encounter)
    with _opened(name) as campaign:
        if enemy:
            names = [one["name"] for one in campaign.add_enemies(source, only)]
        else:
            names = [one.name for one in campaign.add_characters(source, only)]
        say(f"Added to {campaign.name}: {listed(names)}.")


@app.command()
def retire(name: Name, who: Who) -> None:
    """Keep a character's sheet, but leave them out of fights."""
    from roundkeeper.live.campaigns.campaign import RETIRED

    with _opened(name) as campaign:
        campaign.set_fate(who, RETIRED)
        say(f"{campaign.character(who).name} leaves the party.")


@app.command("bring-back")
def bring_back(name: Name, who: Who) -> None:
    """Return to the party a character who has left it, for whatever reason."""
    with _opened(name) as campaign:
        campaign.set_fate(who, "")
        say(f"{campaign.character(who).name} is back in the party.")


@app.command()
def move(name: Name, who: Who, place: Annotated[int, typer.Argument(help="1 is the front.")]) -> None:
    """Change the party's order."""
    with _opened(name) as campaign:
        campaign.move_character(who, place)
        say(f"The order is {listed(one.name for one in campaign.party)}.")


@app.command()
def remove(name: Name, who: Who, enemy: EnemyFlag = False, yes: YesFlag = False) -> None:
    """Delete a sheet."""
    with _opened(name) as campaign:
        who = campaign.enemy(who)["name"] if enemy else campaign.character(who).name
        _confirm(f"Delete {who}'s sheet from {campaign.name}?", yes)
        campaign.remove_enemy(who) if enemy else campaign.remove_character(who)
        say(f"{who} is deleted.")


@app.command()
def note(name: Name, words: Annotated[list[str], typer.Argument(metavar="TEXT...")]) -> None:
    """Add a line to the history."""
    with _opened(name) as campaign:
        campaign.note(" ".join(words))


@app.command()
def party(name: Name) -> None:
    """Print the party as a party file."""
    with _opened(name, to_read=True) as campaign:
        say(campaign.party_file().rstrip())


@app.command("export")
def export(name: Name) -> None:
    """Print the whole campaign, with its history and its fights, as JSON."""
    import json

    from roundkeeper.live.campaigns.archive import export_campaign

    with _opened(name, to_read=True) as campaign:
        print_json(json.loads(export_campaign(campaign)))


@app.command("import")
def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="What `campaign export` printed.")],
    name: Annotated[str, typer.Option("--name", help="Another name for it.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Store an exported campaign as a new one."""
    from roundkeeper.cli.saved import read_export
    from roundkeeper.live.campaigns.archive import import_campaign
    from roundkeeper.store.database import Database

    data = read_export(file)
    with Database.at_home() as database:
        campaign = import_campaign(database, data, name)
        fights = counted(len(campaign.rows.fights()), "fight")
    print_json({"campaign": campaign.name}) if as_json else say(f"Imported {campaign.name}, with {fights}.")


@app.command()
def rename(name: Name, new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")]) -> None:
    """Give a campaign another name."""
    with _opened(name) as campaign:
        campaign.rename(new_name)


@app.command()
def delete(name: Name, yes: YesFlag = False) -> None:
    """Delete a campaign's party, history and enemies. Its fights stay, as fights of no campaign."""
    with _opened(name) as campaign:
        characters = counted(len(campaign.roster.characters), "character")
        _confirm(f"Delete {campaign.name}, with its {characters} and its history?", yes)
        campaign.delete()
        say(f"{campaign.name} is deleted.")
