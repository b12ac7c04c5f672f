"""A game's rules as people read them: in the terminal, as JSON and as Markdown."""

import json
from dataclasses import dataclass
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding

from roundkeeper.cli.table.ink import DOT, KEY, QUIET, STRONG, ink, joined
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.rules import Rule
from roundkeeper.engine.words import fold, hint
from roundkeeper.files import Encounter

_SOURCES = {"core": "the book's combat chapter", "book": "the book", "ruling": "our ruling"}


@dataclass(frozen=True)
class Switch:
    key: str
    value: Any
    choices: list[str]
    meaning: str

    def setting(self) -> str:
        value = self.value if isinstance(self.value, str) else json.dumps(self.value)
        # A whole catalogue can be a switch, and its entries are no reading matter.
        return self.key if self.value in (None, {}, []) or len(value) > 60 else f"{self.key}: {value}"


def switches(game: AnyGame, rule: Rule, encounter: Encounter | None = None) -> list[Switch]:
    """Those under `rules:` that change a rule, as the encounter sets them or else by default."""
    field = game.encounter_model().model_fields.get("rules") if rule.switches else None
    if field is None:
        return []
    sheet: Any = encounter and encounter.sheet
    rules = sheet.rules if sheet else field.get_default(call_default_factory=True)
    type(rules).model_rebuild()
    fields = {info.alias or name: (name, info) for name, info in type(rules).model_fields.items()}
    found, meanings = [], type(rules).descriptions()
    for key in rule.switches:
        name, info = fields[key]
        choices = [one for one in getattr(info.annotation, "__args__", ()) if isinstance(one, str)]
        value = rules.model_dump(mode="json", include={name})[name]
        found.append(Switch(key, value, choices, " ".join(meanings.get(key, "").split())))
    return found


def find_rules(game: AnyGame, wanted: str) -> list[Rule]:
    """By id or number; else those with these words in their titles or switches; else in their text."""
    rules, key = list(game.rules.values()), fold(wanted)
    searches = (
        lambda rule: key in (fold(rule.id), rule.id.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ") or None),
        lambda rule: key in fold(rule.title) or key in map(fold, rule.switches),
        lambda rule: not any(map(str.isdigit, key)) and key in fold(rule.text),
    )
    for search in searches:
        if found := list(filter(search, rules)):
            return found
    advice = hint(wanted, [rule.title for rule in rules])
    guess = advice if advice.startswith("Did") else f"`roundkeeper rules {game.name}` lists them."
    raise NotFound(f"{game.title} has no rule '{wanted[:40]}'. {guess}")


def _standing(rule: Rule) -> list[str]:
    return [_SOURCES[rule.source], "automatic" if rule.automatic else "left to the GM"]


def _asides(rule: Rule) -> list[tuple[str, str]]:
    return [pair for pair in (("Our ruling", rule.ruling), ("Left to the GM", rule.left_to_gm)) if pair[1]]


def draw_rule(game: AnyGame, rule: Rule, encounter: Encounter | None = None) -> RenderableType:
    title = joined([ink(rule.id, KEY), ink(rule.title, STRONG), ink(f" {DOT.join(_standing(rule))}", QUIET)])
    body = [ink(rule.text), *(ink(f"{label}: ", "yellow") + ink(words) for label, words in _asides(rule))]
    for switch in switches(game, rule, encounter):
        body.append(
            joined([ink("Switch", QUIET), ink(switch.setting(), "cyan"), ink(f" {switch.meaning}", QUIET)])
        )
    return Group(title, Padding(Group(*body), (0, 0, 0, 4)))


def rule_json(game: AnyGame, rule: Rule, encounter: Encounter | None = None) -> dict[str, Any]:
    return {
        "id": rule.id,
        "title": rule.title,
        "text": rule.text,
        "origin": rule.origin,
        "source": rule.source,
        "automatic": rule.automatic,
        "ruling": rule.ruling,
        "left_to_gm": rule.left_to_gm,
        "switches": [vars(switch) for switch in switches(game, rule, encounter)],
    }


def rules_markdown(game: AnyGame, rules: list[Rule], encounter: Encounter | None = None) -> str:
    lines = [f"# {game.title}: the rules", "", f"Made by `roundkeeper rules {game.name} --markdown`.", ""]
    for paragraph in filter(None, [game.credit, game.notice]):
        lines += [paragraph, ""]
    lines += ["| Id | Rule | From | Runs |", "|---|---|---|---|"]
    for rule in rules:
        parts = [f"**{rule.title}.** {rule.text}", *(f"*{label}:* {words}" for label, words in _asides(rule))]
        parts += [
            f"*Switch* `{one.setting()}`. {one.meaning}".strip() for one in switches(game, rule, encounter)
        ]
        cells = [rule.id, "<br>".join(parts), *_standing(rule)]
        lines.append("| " + " | ".join(" ".join(cell.replace("|", r"\|").split()) for cell in cells) + " |")
    return "\n".join(lines)
