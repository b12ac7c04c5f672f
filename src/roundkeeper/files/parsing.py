"""YAML and JSON, read from the parser's events. Every scalar stays text, so `No` and `007` can be names."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from roundkeeper.engine.limits import MOST_COMBATANTS
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import hint, spelling
from roundkeeper.files.decoding import BULLETS, OPENING_QUOTES, decode, tab_readings, undo_autocorrect
from roundkeeper.files.limits import MOST_KEYS
from roundkeeper.files.problems import FileProblem, InvalidFile, Path, quoted, refusal
from roundkeeper.files.syntax import explain_syntax
from roundkeeper.files.tree import Node, TreeBuilder, folded, numbered

_NULLS = ("~", "null", "Null", "NULL")
_NAMING_KEYS = ("name", "title")
_PLAIN_TAGS = {None, "!", *(f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "bool", "map", "seq"))}
_SQUEEZED_PAIR = re.compile(r"([^\W\d][\w -]{0,80}):(\S.*)")
_MOST_ITEMS_IN_BRACKETS = 50

# The C parser predates YAML 1.2, which allows [Who is there?] and [12:30]. So these signs go through it
# disguised as characters that `decode` never lets by.
_INNER_COLON = re.compile(r"([\"'] *+:)|:(?=[^\s,\[\]{}])")
_COLON, _QUESTION_MARK = "\u202a", "\u202b"
# It also holds an anchor's name to ASCII letters and digits, so a file with another is for the pure parser.
_WIDER_ANCHOR = re.compile(r"(?:^|[:,\[{-])[ \t]*+&[\w-]*+[^\s,\[\]{}]", re.ASCII | re.MULTILINE)
# The pure parser, for its part, takes no tab for a space. One that indents is another matter.
_INNER_TABS = re.compile(r"(?<=[^\s-]) *+\t[ \t]*+")


class _Autocorrected(Exception):
    """A value begins with a curly quote or a bullet."""


def parse(data: bytes | str, file: str) -> tuple[Node, list[FileProblem]]:
    """The file's values, and its repeated keys."""
    text = decode(data, file)
    try:
        return _Reader(file, text, watchful=True).read()
    except (_Autocorrected, YAMLError):
        text = undo_autocorrect(_INNER_TABS.sub(" ", text))
    try:
        return _Reader(file, text, watchful=False).read()
    except YAMLError as error:
        return _whatever_a_tab_is(text, file, explain_syntax(error, text, file))


def _whatever_a_tab_is(text: str, file: str, problem: FileProblem) -> tuple[Node, list[FileProblem]]:
    """Tabs may be mixed with spaces, if every width at which the lines line up gives the same values."""
    sound, faults = [], []
    for reading in tab_readings(text):
        try:
            sound.append(_Reader(file, reading, watchful=False).read())
        except YAMLError as error:
            faults.append(explain_syntax(error, reading, file))
    if not sound:
        # The width that gets furthest is the writer's, and what stops it is the real mistake.
        raise InvalidFile([max(faults, key=lambda fault: fault.line or 0, default=problem)])
    if any(root.plain() != sound[0][0].plain() for root, _ in sound[1:]):
        message = (
            "Tabs and spaces are mixed, and the meaning depends on a tab's width. Indent with spaces only."
        )
        raise refusal(file, problem.line, message)
    return sound[0]


def parse_entry(text: str) -> tuple[Node, list[FileProblem]]:
    """One entry of a list, typed by itself: its dash may be kept, and on one line its braces left out."""
    line = text.strip()
    bare = ":" in line and "\n" not in line and not line.startswith(("{", "[", "-"))
    root, problems = parse(f"{{{line}}}" if bare and "," in line else text, "")
    return root.items()[0] if len(root.items()) == 1 else root, problems


def _is_unquoted(event: Any) -> bool:
    return isinstance(event, events.ScalarEvent) and not event.style


def _is_open(value: Any) -> bool:
    return isinstance(value, str) and value.count("(") > value.count(")")


class _Reader(TreeBuilder):
    def __init__(self, file: str, text: str, watchful: bool) -> None:
        super().__init__(file)
        disguised = _INNER_COLON.sub(lambda colon: colon[1] or _COLON, text).replace("?", _QUESTION_MARK)
        self._events: Iterator[Any] = YAML(typ="safe", pure=bool(_WIDER_ANCHOR.search(text))).parse(disguised)
        self._anchors: dict[str, Node] = {}
        self._watchful = watchful

    def read(self) -> tuple[Node, list[FileProblem]]:
        root = Node(None, self.file, 1)
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                document = self._value(event, ())
                if document.value is not None and root.value is not None:
                    raise refusal(
                        self.file, document.line, "A second document begins here. Remove the '---'."
                    )
                root = root if document.value is None else document
        root.pop("$schema")  # How a JSON file names its schema to an editor.
        return root, self.problems

    def _value(self, event: Any, path: Path, literal: bool = False) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            return self._alias(event.anchor, line, len(path))
        if event.tag not in _PLAIN_TAGS:
            raise refusal(self.file, line, "A value cannot begin with '!'. If it is text, put it in quotes.")
        if isinstance(event, events.ScalarEvent):
            node = self.node(self._scalar(event, literal), line, len(path))
        else:
            node = self.node(None, line, len(path))
            read = self._list if isinstance(event, events.SequenceStartEvent) else self._mapping
            node.value = read(path, bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, name: str, line: int, depth: int) -> Node:
        if name not in self._anchors:
            advice = (
                hint(name, list(self._anchors)[:20]) if self._anchors else "If it is text, put it in quotes."
            )
            raise refusal(
                self.file, line, f"No complete value above is marked {quoted('&' + name)}. {advice}"
            )
        return self.copy(self._anchors[name], line, depth)

    def _scalar(self, event: Any, literal: bool) -> str | None:
        text: str = event.value.replace(_COLON, ":").replace(_QUESTION_MARK, "?")
        if event.style:
            return text
        if self._watchful and text and text[0] in OPENING_QUOTES + BULLETS:
            raise _Autocorrected
        return None if not text or (text in _NULLS and not literal) else text

    def _list(self, path: Path, in_brackets: bool) -> list[Node]:
        of_combatants = len(path) == 1 and folded(str(path[0])) in (PARTY, ENEMIES)
        items: list[Node] = []
        may_join = False
        while not isinstance(event := next(self._events), events.SequenceEndEvent):
            item = self._value(event, (*path, len(items)))
            if item.value is None:
                continue
            unquoted = in_brackets and _is_unquoted(event)
            if not (may_join and unquoted and _rejoin(items[-1], item.value)):
                items.append(item)
            may_join = unquoted
            if of_combatants:
                self.within(len(items), MOST_COMBATANTS, "combatants", item.line)
        return numbered(items)

    def _mapping(self, path: Path, in_braces: bool) -> dict[str, Node]:
        pairs: list[tuple[str, Node]] = []
        bases: list[Node] = []
        while not isinstance(event := next(self._events), events.MappingEndEvent):
            label = self._value(event, (*path, ""), literal=True)
            if not isinstance(label.value, str):
                raise refusal(self.file, label.line, "A key belongs here: a word or two, and then a colon.")
            key = label.value
            # After a bare `name:`, Null is someone's name. After JSON's quoted key it is no value.
            names = _is_unquoted(event) and folded(key) in _NAMING_KEYS
            child = self._value(next(self._events), (*path, key), literal=names)
            child.line = label.line
            if key == "<<" and not event.style:
                bases += child.items()
            elif in_braces and child.value is None and not event.style:
                _add_lone_word(pairs, key, child)
            else:
                pairs.append((key, child))
        return self._merge(self.mapping(pairs, path), bases)

    def _merge(self, own: dict[str, Node], bases: list[Node]) -> dict[str, Node]:
        taken = {spelling(key) for key in own} if bases else set()
        for base in bases:
            if not isinstance(base.value, dict):
                raise refusal(self.file, base.line, "'<<' takes an alias of a mapping, like '<<: *guard'.")
            own |= {key: child for key, child in base.value.items() if spelling(key) not in taken}
            taken.update(spelling(key) for key in base.value)
            self.within(len(own), MOST_KEYS, "keys in one mapping", base.line)
        return own


def _rejoin(earlier: Node, rest: Any) -> bool:
    """YAML splits an unquoted [Weakness (Fire, +2)] at the comma."""
    if (
        isinstance(rest, str)
        and _is_open(earlier.value)
        and earlier.value.count(",") < _MOST_ITEMS_IN_BRACKETS
    ):
        earlier.value += f", {rest}"
        return True
    return False


def _add_lone_word(pairs: list[tuple[str, Node]], word: str, empty: Node) -> None:
    """Between braces, YAML takes `hp:9`, and the end of `traits: Weakness (Fire, +2)`, for bare keys."""
    if pairs and _rejoin(pairs[-1][1], word):
        return
    if squeezed := _SQUEEZED_PAIR.fullmatch(word):
        word, empty.value = squeezed.groups()
    pairs.append((word, empty))
