"""Puts an encounter together from its own file, its party file and its house-rules file."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from roundkeeper.engine.encounter_sheets import AnyEncounter
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import closest, fold, identity, listed
from roundkeeper.files.encounter import Encounter
from roundkeeper.files.locating import models_under
from roundkeeper.files.merging import merge_under
from roundkeeper.files.parsing import parse
from roundkeeper.files.pictures import PictureFile, include_pictures, pictures_named, portraits
from roundkeeper.files.problems import FileProblem, InvalidFile, Path, quoted
from roundkeeper.files.sources import Finder
from roundkeeper.files.tree import Node, tree_of
from roundkeeper.files.validating import invalid, validate
from roundkeeper.registry import find_game, game_names

_HEADINGS = ("game", "title", "notes")
_RULES = "rules"


class Assembly:
    def __init__(self, root: Node, problems: list[FileProblem], find: Finder) -> None:
        self.root = root
        self.problems = problems
        self.find = find
        self.pictures: dict[str, PictureFile] = {}
        self.game = self._game()
        self.model = self.game.encounter_model()
        self._party_keys = [*_HEADINGS, PARTY, *filter(self.model.key_for, self.model.party_brings)]

    def is_party(self) -> bool:
        """Whether it holds nothing more than a party file may."""
        only_party_keys = all(self.model.key_for(key) in (None, *self._party_keys) for key in self.root.value)
        return only_party_keys and not any(closest(key, [ENEMIES]) for key in list(self.root.value)[:20])

    def finish_either(self) -> Encounter:
        return self.finish(party_only=self.is_party())

    def gathered(self) -> dict[str, Any]:
        """Its values and those of the files that it names, unchecked."""
        self._include_rules(self.root, self.find)
        self._include_party()
        self.problems += include_pictures(pictures_named(self.root), self.find, self.pictures)
        values: dict[str, Any] = self.root.plain()
        return values

    def bring(self, definitions: Mapping[str, Any] | None) -> "Assembly":
        """Put house rules and catalogues that come with a party under the encounter's own."""
        if definitions:
            self._include_rules(self.root, self.find)
            brought, problems = tree_of(definitions, "the party")
            merge_under(self.root, brought, (self.model,))
            self.problems += problems
        return self

    def finish(self, party: list[dict[str, Any]] | None = None, party_only: bool = False) -> Encounter:
        if party is None and {fold(key) for key in self.root.value} - set(_HEADINGS) == {_RULES}:
            advice = "Name it under 'rules:' in an encounter, and open that."
            raise self._stop(self.root, (PARTY,), f"This has house rules, but no 'party'. {advice}")
        self._include_rules(self.root, self.find)
        # A party that is to be replaced matters only for where it stood.
        if party is None or self.root.get("party_at") is None:
            self._include_party()
        if party is not None:
            self._replace_party(party)
        return self._checked(self.model.party_problems if party_only else self.model.problems, party_only)

    def finish_rules(self) -> Encounter:
        """With nothing checked but its house rules."""
        self._include_rules(self.root, self.find)
        return self._checked(
            lambda sheet: (one for one in sheet.problems() if one.path[:1] == (_RULES,)), True
        )

    def _checked(
        self, cross_check: Callable[[AnyEncounter], Iterable[Problem]], party_only: bool
    ) -> Encounter:
        self.problems += include_pictures(pictures_named(self.root), self.find, self.pictures)
        sheet, warnings = validate(self.root, self.model, cross_check, self.problems)
        sheet.game = self.game.name
        return Encounter(self.game, sheet, warnings, self.root.file, party_only, self.pictures)

    def _stop(self, node: Node, path: Path, message: str) -> InvalidFile:
        return invalid([*self.problems, node.problem(path, message)], self.root.file)

    def _game(self) -> AnyGame:
        root = self.root
        choices = f"Begin with a line like 'game: {game_names()[0]}'. The games are {listed(game_names())}."
        if not isinstance(root.value, dict):
            what = "This file is empty." if root.value is None else "This is not an encounter or a party."
            raise self._stop(root, (), f"{what} {choices}")
        if (kind := root.get("format")) is not None and str(kind.value).startswith("roundkeeper-"):
            raise self._stop(kind, (), "This is an export, not an encounter. 'roundkeeper import' reads it.")
        name = root.get("game")
        if name is None or not isinstance(name.value, str):
            misspelt = closest("game", list(root.value)[:100]) if root.key("game") is None else None
            if misspelt is not None and misspelt != "name":
                message = f"There is no key {quoted(misspelt)} here. Did you mean 'game'?"
                raise self._stop(root.value[misspelt], (misspelt,), message)
            raise self._stop(name or root, ("game",), f"This does not say which game it is for. {choices}")
        try:
            return find_game(name.value.removesuffix("."))
        except RoundkeeperError as error:
            raise self._stop(name, ("game",), str(error)) from None

    def _open(self, name: Node, path: Path, find: Finder) -> tuple[Node, Finder] | None:
        """The file that a value names; if it cannot be read, that is one more problem."""
        try:
            if not isinstance(name.value, str):
                raise RoundkeeperError("This should be the name of a file.")
            source = find(name.value.strip())
            root, problems = parse(source.data, source.name)
        except InvalidFile as error:
            self.problems += error.problems
            return None
        except RoundkeeperError as error:
            self.problems.append(name.problem(path, str(error)))
            return None
        self.problems += problems
        game = root.pop("game")
        if game is not None and (not isinstance(game.value, str) or fold(game.value) != fold(self.game.name)):
            message = (
                f"This file is for {quoted(str(game.plain()))}, but the encounter is for {self.game.name}."
            )
            self.problems.append(game.problem(("game",), message))
            return None
        for heading in _HEADINGS:
            root.pop(heading)
        return root, source.find

    def _include_rules(self, holder: Node, find: Finder) -> None:
        inline = holder.get(_RULES)
        if inline is None or self.model.key_for(_RULES) is None:
            return
        name = inline.pop("file")
        if isinstance(inline.value, str):
            name, inline = inline, Node({}, inline.file, inline.line)
            holder.put(_RULES, inline)
        opened = None if name is None else self._open(name, (_RULES,), find)
        if opened is None:
            return
        rules = opened[0]
        if rules.key(_RULES) is not None and len(rules.value) == 1:
            rules = rules.get(_RULES) or Node({}, rules.file)
        if (further := rules.pop("file")) is not None:
            self.problems.append(further.problem((_RULES,), "A house-rules file cannot name another."))
        if isinstance(rules.value, dict):
            merge_under(inline, rules, models_under((self.model,), _RULES))
        elif rules.value is not None:
            self.problems.append(rules.problem((_RULES,), "A house-rules file holds keys with values."))

    def _include_party(self) -> None:
        name = self.root.get(PARTY)
        if name is None or not isinstance(name.value, str):
            return
        opened = self._open(name, (PARTY,), self.find)
        members = None if opened is None else self._unpack_party(*opened)
        if members is None:
            # An empty party lets the rest be checked; whatever is said of it repeats the problem above.
            name.value = []
            try:
                self.finish()
            except InvalidFile as error:
                rest = [problem for problem in error.problems if problem.path[:1] != (PARTY,)]
                self.problems += rest
            raise invalid(self.problems, self.root.file)
        if self.root.get("party_at") is not None:
            for member in members.items():
                member.pop("at")
        self.root.put(PARTY, members)

    def _unpack_party(self, file: Node, find: Finder) -> Node | None:
        """The characters of a party file. What they bring with them goes under the encounter's own."""
        members = file if isinstance(file.value, list) else file.pop(PARTY)
        if members is None or isinstance(members.value, str):
            message = "A party file lists its characters under 'party:'."
            self.problems.append((members or file).problem((PARTY,), message))
            return None
        self.problems += include_pictures(portraits(members, PARTY), find, self.pictures)
        if members is not file:
            self._include_rules(file, find)
            for key in [key for key in file.value if self.model.key_for(key) not in self._party_keys]:
                message = (
                    f"There is no key {quoted(key)} in a party file. It holds {listed(self._party_keys)}."
                )
                self.problems.append(file.value.pop(key).problem((key,), message))
            merge_under(self.root, file, (self.model,))
        return members

    def _replace_party(self, party: list[dict[str, Any]]) -> None:
        members, problems = tree_of(party, "the party", (PARTY,))
        self.problems += problems
        written = self.root.get(PARTY)
        places = [] if written is None else written.items()
        names = {_name(member) for member in members.items()}
        by_name = {_name(place): place for place in places}
        for position, member in enumerate(members.items()):
            member.pop("at")
            place = by_name.get(_name(member))
            if place is None and position < len(places) and _name(places[position]) not in names:
                place = places[position]
            at = None if place is None else place.get("at")
            if at is not None and isinstance(member.value, dict):
                member.put("at", at)
        self.root.put(PARTY, members)


def _name(member: Node) -> str:
    name = member.get("name")
    return "" if name is None else identity(str(name.value))
