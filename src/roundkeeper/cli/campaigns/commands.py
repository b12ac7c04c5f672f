"""`roundkeeper campaign`: a party that goes from fight to fight."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.campaigns import commands
from roundkeeper.cli import play, saved
from roundkeeper.cli.arguments import EncounterArgument, JsonFlag, Words, YesFlag, argument, flag
from roundkeeper.cli.campaigns import evening
from roundkeeper.cli.campaigns.desk import Name, Who, change, open_desk
from roundkeeper.cli.campaigns.dialogue import carry_out
from roundkeeper.cli.campaigns.editing import edit_sheet
from roundkeeper.cli.campaigns.editions import edition
from roundkeeper.cli.campaigns.line_up import line_up
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import print_json, say, show, table, tell_warnings
from roundkeeper.cli.streams import agrees, tell
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import counted, listed
from roundkeeper.files import load_file, load_party
from roundkeeper.registry import find_game, game_names
from roundkeeper.service.campaigns import DeleteCampaign, FoundCampaign
from roundkeeper.service.service import THE_GM
from roundkeeper.text.campaigns import history_lines, overview, sheet_page

app = typer.Typer(no_args_is_help=True, help="`roundkeeper play ENCOUNTER --campaign NAME` plays with it.")
app.command("import", help="Store an export as a new campaign.")(saved.import_)
app.command()(edition)
app.command("line-up")(line_up)
app.command("next")(play.campaign_next)
app.command("scene")(play.campaign_scene)
app.add_typer(evening.app)

EnemyFlag = Annotated[bool, flag("--enemy", "One of the GM's own enemies, not a character.")]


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
def new(
    name: Name,
    encounter: Annotated[str, argument("ENCOUNTER", "A file, a bundled example's name, or a game's.")],
) -> None:
    """Start a campaign with the characters of an encounter or a party file, or with none yet."""
    is_game = encounter in game_names() and not Path(encounter).is_file()
    source = commands.nobody_yet(find_game(encounter)) if is_game else load_party(encounter)
    tell_warnings(source)
    with home() as service:
        campaign = service.read.campaign(service.execute(THE_GM, FoundCampaign(name, source)))
        say(f"{campaign.name} begins, with {listed(one.name for one in campaign.party) or 'nobody yet'}.")


@app.command("show")
def show_campaign(name: Name, as_json: JsonFlag = False) -> None:
    """Show the party, the GM's own enemies and what can be done between fights."""
    with open_desk(name, to_read=True) as desk:
        print_json(desk.campaign.as_json()) if as_json else say("\n".join(overview(desk.campaign)))


@app.command()
def sheet(name: Name, who: Annotated[str, argument("[WHO]", "A character.")] = "") -> None:
    """Print one character's sheet, or everyone's, a page each."""
    with open_desk(name, to_read=True) as desk:
        print("\n\f".join(sheet_page(desk.campaign, one) for one in desk.campaign.sheets_to_print(who)))


@app.command()
def history(name: Name, as_json: JsonFlag = False) -> None:
    """Tell what has happened, oldest first."""
    with open_desk(name, to_read=True) as desk:
        entries = desk.service.read.history(desk.campaign.id)
    print_json([asdict(entry) for entry in entries]) if as_json else say("\n".join(history_lines(entries)))


@app.command(context_settings={"ignore_unknown_options": True})
def do(
    name: Name,
    activity: Annotated[str, argument("ACTIVITY", "As `campaign show` lists them.")],
    words: Annotated[Words, argument("[WHO] [ANSWER]...", "Whatever is left out is asked.")] = None,
    auto: Annotated[bool, flag("--auto", "Bots answer whatever is left out.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Do something between fights: rest, let days pass, spend points, roll a check."""
    with open_desk(name) as desk:
        for line in carry_out(desk, activity, words or [], auto):
            print_json({"text": line.text, "rule": line.rule}) if as_json else say(line.text)


@app.command()
def undo(name: Name) -> None:
    """Take back the last activity, edit or other change since a fight ended."""
    say(f"Undone: {change(name, commands.UndoChange())}.")


@app.command()
def edit(
    name: Name,
    who: Who,
    pairs: Annotated[
        Words, argument("[KEY=VALUE]...", "Such as traits.str=4. No value clears the key.")
    ] = None,
    enemy: EnemyFlag = False,
) -> None:
    """Change a sheet. With no changes given, it opens in your editor."""
    with open_desk(name) as desk:
        say(edit_sheet(desk, who, pairs or [], enemy))
        for warning in desk.campaign.as_encounter().warnings:
            tell(f"warning: {warning.message}")


@app.command()
def add(
    name: Name,
    encounter: EncounterArgument,
    only: Annotated[Words, argument("[WHO]...", "All, unless named.")] = None,
    enemy: EnemyFlag = False,
) -> None:
    """Take characters, or enemies, from an encounter or a party file."""
    taking = commands.TakeSheets(load_file(encounter), "enemies" if enemy else "party", only or [])
    say(f"{change(name, taking)}.")


@app.command()
def retire(name: Name, who: Who) -> None:
    """Keep a character's sheet, but leave them out of fights."""
    say(f"{change(name, commands.SetFate(who, commands.RETIRED))}.")


@app.command()
def bring_back(name: Name, who: Who) -> None:
    """Return to the party a character who has left it, for whatever reason."""
    say(f"{change(name, commands.SetFate(who, ''))}.")


@app.command()
def move(name: Name, who: Who, place: Annotated[int, typer.Argument(help="1 is the front.")]) -> None:
    """Change the party's order."""
    with open_desk(name) as desk:
        desk.execute(commands.MoveCharacter(who, place))
        say(f"The order is {listed(one.name for one in desk.campaign.party)}.")


@app.command()
def remove(name: Name, who: Who, enemy: EnemyFlag = False, yes: YesFlag = False) -> None:
    """Delete a sheet."""
    with open_desk(name) as desk:
        who = desk.campaign.enemy(who)["name"] if enemy else desk.campaign.character(who).name
        _confirm(f"Delete {who}'s sheet from {desk.campaign.name}?", yes)
        say(f"{desk.execute(commands.DeleteSheet(who, 'enemies' if enemy else 'party'))}.")


@app.command()
def note(name: Name, words: Annotated[list[str], argument("TEXT...")]) -> None:
    """Add a line to the history."""
    change(name, commands.AddToHistory(" ".join(words)))


@app.command()
def party(name: Name) -> None:
    """Print the party as a party file."""
    with open_desk(name, to_read=True) as desk:
        say(desk.campaign.party_file().rstrip())


@app.command()
def export(name: Name) -> None:
    """Print the whole campaign, with its history and its fights, as JSON."""
    with open_desk(name, to_read=True) as desk:
        print(desk.service.read.export_campaign(desk.campaign.id))


@app.command()
def rename(name: Name, new_name: Annotated[str, argument("NEW_NAME")]) -> None:
    """Give a campaign another name."""
    change(name, commands.RenameCampaign(new_name))


@app.command()
def delete(name: Name, yes: YesFlag = False) -> None:
    """Delete a campaign's party, history and enemies. Its fights stay, as fights of no campaign."""
    with open_desk(name) as desk:
        name, characters = desk.campaign.name, counted(len(desk.campaign.roster.characters), "character")
        _confirm(f"Delete {name}, with its {characters} and its history?", yes)
        desk.execute(DeleteCampaign())
        say(f"{name} is deleted.")
