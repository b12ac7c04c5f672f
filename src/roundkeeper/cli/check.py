"""`roundkeeper check`: read a file, and show everyone in it as the rules understand them."""

from dataclasses import asdict, replace
from itertools import groupby
from typing import Annotated, Any

from rich.console import RenderableType

from roundkeeper.cli.arguments import JsonFlag, argument, option
from roundkeeper.cli.output import print_json, show, tell_warnings, text
from roundkeeper.cli.table.cards import draw_sheet
from roundkeeper.engine.game import Explanation
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.views import GM, Card, Fact
from roundkeeper.engine.words import listed
from roundkeeper.files import Encounter, load_file, to_yaml
from roundkeeper.files.house_rules import load_house_rules


def _combatant_json(card: Card, explanation: Explanation) -> dict[str, Any]:
    return {
        "name": card.name,
        "id": card.id,
        "side": card.side,
        "hidden": card.hidden,
        "tracks": {track.key: track.value for track in card.tracks},
        "badges": [badge.text for badge in card.badges],
        "facts": [asdict(fact) for fact in [*card.sheet, *explanation.facts]],
    } | explanation.data


def _dice_facts(member: Any) -> list[Fact]:
    rolled = [f"{path[-1]} {dice}" for path, dice in member.unrolled().items()]
    return [Fact("Rolled", f"{listed(rolled)}, shown here at the average")] if rolled else []


def _with_party_of(campaign: str, file: str) -> Encounter:
    # Imported here, so that checking a file alone does not load all that playing needs.
    from roundkeeper.campaigns.casting import cast
    from roundkeeper.cli.opening import home

    with home(to_read=True) as service:
        return cast(service.read.campaign_named(campaign), file)


def check(
    file: Annotated[
        str,
        argument("FILE", "An encounter, a party or house-rules file, or an example."),
    ],
    campaign: Annotated[str | None, option("NAME", "Take the party from this campaign.")] = None,
    as_json: JsonFlag = False,
) -> None:
    if suited := load_house_rules(file):
        _show_house_rules(suited, as_json)
        return
    encounter = load_file(file) if campaign is None else _with_party_of(campaign, file)
    game = encounter.game
    state = game.start(encounter.sheet)
    sheets = [(card, game.explain(state, card.id)) for card in game.view(state, GM).cards]
    dice = {one.id: _dice_facts(one.sheet) for one in roll_call(encounter.sheet)}
    sheets = [(replace(card, sheet=dice.get(card.id, []) + card.sheet), more) for card, more in sheets]
    if as_json:
        tell_warnings(encounter)
        combatants = [_combatant_json(*sheet) for sheet in sheets]
        about = {"game": game.name, "title": encounter.sheet.title, "party_only": encounter.party_only}
        print_json(about | {"combatants": combatants, "warnings": [*map(str, encounter.warnings)]}, indent=2)
        return
    _show(sheets, f"{'A party' if encounter.party_only else encounter.sheet.title} ({game.title})")
    _conclude(encounter)


def _conclude(encounter: Encounter) -> None:
    tell_warnings(encounter)
    if not encounter.warnings:
        show(text("No problems found.", "green"))


def _show_house_rules(suited: list[Encounter], as_json: bool) -> None:
    """A file that names no game may suit several."""
    first = suited[0]
    rules = first.sheet.as_written().get("rules", {})
    if as_json:
        tell_warnings(first)
        games = [one.game.name for one in suited]
        print_json({"games": games, "rules": rules, "warnings": [*map(str, first.warnings)]}, indent=2)
        return
    title = f"House rules ({listed([one.game.title for one in suited])})"
    show(text(title, "bold underline"), text(""), *map(text, to_yaml(rules).split("\n")))
    _conclude(first)


def _show(sheets: list[tuple[Card, Explanation]], title: str) -> None:
    """Copies that are alike in all but their numbers are shown once."""
    parts: list[RenderableType] = [text(title, "bold underline"), text("")]
    for _, group in groupby(
        sheets, lambda one: (replace(one[0], id="", name=one[0].name.rstrip("0123456789")), one[1])
    ):
        copies = list(group)
        card, explanation = copies[0]
        last = f" to {copies[-1][0].name.rpartition(' ')[2]}" if len(copies) > 1 else ""
        parts += [draw_sheet(replace(card, name=card.name + last), explanation), text("")]
    show(*parts)
