"""`roundkeeper campaign`: a party that goes from fight to fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli import saved
from roundkeeper.cli.arguments import EncounterArgument, JsonFlag, YesFlag
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import print_json, say, show, table, tell, tell_warnings
from roundkeeper.cli.streams import agrees
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import counted, listed

if TYPE_CHECKING:
    from roundkeeper.cli.campaigns.desk import Desk

app = typer.Typer(
    no_args_is_help=True,
    help="Keep a party from fight to fight. `roundkeeper play ENCOUNTER --campaign NAME` plays with it.",
)
app.command("import")(saved.import_)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The campaign.", show_default=False)]
Who = Annotated[str, typer.Argument(metavar="WHO", help="A character's name.", show_default=False)]
EnemyFlag = Annotated[bool, typer.Option("--enemy", help="One of the GM's own enemies, not a character.")]


@contextmanager
def _opened(name: str, to_read: bool = False) -> Iterator["Desk"]:
    from roundkeeper.cli.campaigns.desk import Desk

    with home(to_read) as service:
        yield Desk(service, service.read.campaign_named(name).id)


def _confirm(question: str, yes: bool) -> None:
    if not yes and not agrees(question):
        raise Malformed("Nothing was deleted. Answer y, or pass --yes.")


@app.command("list")
def list_all(as_json: JsonFlag = False) -> None:
    """List the campaigns."""
    with home(to_read=True) as service:
        campaigns = service.read.campaigns()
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
    from roundkeeper.service.campaigns import FoundCampaign
    from roundkeeper.service.service import THE_GM

    source = load_party(encounter)
    tell_warnings(source)
    with home() as service:
        campaign = service.read.campaign(service.execute(THE_GM, FoundCampaign(name, source)))
        say(f"{campaign.name} begins, with {listed(one.name for one in campaign.party)}.")


@app.command("show")
def show_campaign(name: Name, as_json: JsonFlag = False) -> None:
    """Show the party, the GM's own enemies and what can be done between fights."""
    from roundkeeper.text.campaigns import overview

    with _opened(name, to_read=True) as desk:
        print_json(desk.campaign.as_json()) if as_json else say("\n".join(overview(desk.campaign)))


@app.command()
def sheet(name: Name, who: Annotated[str, typer.Argument(metavar="[WHO]", help="A character.")] = "") -> None:
    """Print one character's sheet, or everyone's, a page each."""
    from roundkeeper.text.campaigns import sheet_page

    with _opened(name, to_read=True) as desk:
        print("\n\f".join(sheet_page(desk.campaign, one) for one in desk.campaign.sheets_to_print(who)))


@app.command()
def history(name: Name, as_json: JsonFlag = False) -> None:
    """Tell what has happened, oldest first."""
    from roundkeeper.text.campaigns import history_lines

    with _opened(name, to_read=True) as desk:
        entries = desk.service.read.history(desk.campaign.id)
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

    with _opened(name) as desk:
        for line in carry_out(desk, activity, words or [], auto):
            print_json({"text": line.text, "rule": line.rule}) if as_json else say(line.text)


@app.command()
def undo(name: Name) -> None:
    """Take back the last activity, edit or other change since a fight ended."""
    from roundkeeper.campaigns.commands import UndoChange

    with _opened(name) as desk:
        say(f"Undone: {desk.execute(UndoChange())}.")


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

    with _opened(name) as desk:
        say(edit_sheet(desk, who, changes or [], enemy))
        for warning in desk.campaign.as_encounter().warnings:
            tell(f"warning: {warning.message}")


@app.command()
def add(
    name: Name,
    encounter: EncounterArgument,
    only: Annotated[list[str] | None, typer.Argument(metavar="[WHO]...", help="All, unless named.")] = None,
    enemy: EnemyFlag = False,
) -> None:
    """Take characters, or enemies, from an encounter or a party file."""
    from roundkeeper.campaigns.commands import TakeSheets
    from roundkeeper.files import load_file

    with _opened(name) as desk:
        say(f"{desk.execute(TakeSheets(load_file(encounter), 'enemies' if enemy else 'party', only or []))}.")


@app.command()
def retire(name: Name, who: Who) -> None:
    """Keep a character's sheet, but leave them out of fights."""
    from roundkeeper.campaigns.commands import RETIRED, SetFate

    with _opened(name) as desk:
        say(f"{desk.execute(SetFate(who, RETIRED))}.")


@app.command("bring-back")
def bring_back(name: Name, who: Who) -> None:
    """Return to the party a character who has left it, for whatever reason."""
    from roundkeeper.campaigns.commands import SetFate

    with _opened(name) as desk:
        say(f"{desk.execute(SetFate(who, ''))}.")


@app.command()
def move(name: Name, who: Who, place: Annotated[int, typer.Argument(help="1 is the front.")]) -> None:
    """Change the party's order."""
    from roundkeeper.campaigns.commands import MoveCharacter

    with _opened(name) as desk:
        desk.execute(MoveCharacter(who, place))
        say(f"The order is {listed(one.name for one in desk.campaign.party)}.")


@app.command()
def remove(name: Name, who: Who, enemy: EnemyFlag = False, yes: YesFlag = False) -> None:
    """Delete a sheet."""
    from roundkeeper.campaigns.commands import DeleteSheet

    with _opened(name) as desk:
        who = desk.campaign.enemy(who)["name"] if enemy else desk.campaign.character(who).name
        _confirm(f"Delete {who}'s sheet from {desk.campaign.name}?", yes)
        say(f"{desk.execute(DeleteSheet(who, 'enemies' if enemy else 'party'))}.")


@app.command()
def note(name: Name, words: Annotated[list[str], typer.Argument(metavar="TEXT...")]) -> None:
    """Add a line to the history."""
    from roundkeeper.campaigns.commands import AddToHistory

    with _opened(name) as desk:
        desk.execute(AddToHistory(" ".join(words)))


@app.command()
def party(name: Name) -> None:
    """Print the party as a party file."""
    with _opened(name, to_read=True) as desk:
        say(desk.campaign.party_file().rstrip())


@app.command("export")
def export(name: Name) -> None:
    """Print the whole campaign, with its history and its fights, as JSON."""
    with _opened(name, to_read=True) as desk:
        print(desk.service.read.export_campaign(desk.campaign.id))


@app.command()
def rename(name: Name, new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")]) -> None:
    """Give a campaign another name."""
    from roundkeeper.campaigns.commands import RenameCampaign

    with _opened(name) as desk:
        desk.execute(RenameCampaign(new_name))


@app.command()
def delete(name: Name, yes: YesFlag = False) -> None:
    """Delete a campaign's party, history and enemies. Its fights stay, as fights of no campaign."""
    from roundkeeper.service.campaigns import DeleteCampaign

    with _opened(name) as desk:
        name, characters = desk.campaign.name, counted(len(desk.campaign.roster.characters), "character")
        _confirm(f"Delete {name}, with its {characters} and its history?", yes)
        desk.execute(DeleteCampaign())
        say(f"{name} is deleted.")
