"""A game's rules as people read them: one at a time, as JSON and as Markdown."""

import json
from dataclasses import dataclass
from typing import Any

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


def find_rules(game: AnyGame, wanted: str, edition: str = "") -> list[Rule]:
    """By id or number; else those with these words in their titles or switches; else in their text."""
    rules, key = list(game.rules_of(edition).values()), fold(wanted)
    searches = (
        lambda rule: key in (fold(rule.id), rule.id.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ") or None),
        lambda rule: key in fold(rule.title) or key in map(fold, rule.switches),
        lambda rule: not any(map(str.isdigit, key)) and key in fold(rule.text),
    )
    for search in searches:
        if found := list(filter(search, rules)):
            return found
    for other in game.editions:
        if key in map(fold, game.rules_of(other.name)):
            raise NotFound(
                f"{wanted} is a rule of edition {other.name}. Add --edition {other.name} to read it."
            )
    advice = hint(wanted, [rule.title for rule in rules])
    guess = advice if advice.startswith("Did") else f"`roundkeeper rules {game.name}` lists them."
    raise NotFound(f"{game.title} has no rule '{wanted[:40]}'. {guess}")


@dataclass(frozen=True)
class Entry:
    rule: Rule
    switches: list[Switch]

    @property
    def standing(self) -> list[str]:
        return [_SOURCES[self.rule.source], "automatic" if self.rule.automatic else "left to the GM"]

    @property
    def asides(self) -> list[tuple[str, str]]:
        asides = {"Our ruling": self.rule.ruling, "Left to the GM": self.rule.left_to_gm}
        return [(label, words) for label, words in asides.items() if words]


def rule_json(entry: Entry) -> dict[str, Any]:
    keys = ("id", "title", "text", "origin", "source", "automatic", "ruling", "left_to_gm")
    return {key: getattr(entry.rule, key) for key in keys} | {"switches": list(map(vars, entry.switches))}


def rules_markdown(game: AnyGame, entries: list[Entry], edition: str = "") -> str:
    which, flag = (f" of edition {edition}", f" --edition {edition}") if len(game.editions) > 1 else ("", "")
    made = f"Made by `roundkeeper rules {game.name}{flag} --markdown`."
    lines = [f"# {game.title}: the rules{which}", "", made, ""]
    for paragraph in filter(None, [game.credit, game.notice]):
        lines += [paragraph, ""]
    lines += ["| Id | Rule | From | Runs |", "|---|---|---|---|"]
    for entry in entries:
        rule = entry.rule
        parts = [f"**{rule.title}.** {rule.text}", *(f"*{label}:* {words}" for label, words in entry.asides)]
        parts += [f"*Switch* `{one.setting()}`. {one.meaning}".strip() for one in entry.switches]
        cells = [rule.id, "<br>".join(parts), *entry.standing]
        lines.append("| " + " | ".join(" ".join(cell.replace("|", r"\|").split()) for cell in cells) + " |")
    return "\n".join(lines)
