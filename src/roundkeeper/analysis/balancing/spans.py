"""Changing one value in a YAML or JSON text, and leaving every other character as it was."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events

from roundkeeper.files import to_yaml
from roundkeeper.files.locating import Models, meaning, models_under
from roundkeeper.files.problems import Path

_GAP_BEFORE_COMMENT = re.compile(" {2,}(?=#)")
_COMMENT_OR_ANCHOR = re.compile(r"(?:\n *| +)#.*|&[^\s,\[\]{}]+ ?")


@dataclass
class Span:
    """Where a value stands in the text."""

    event: Any
    start: int
    end: int
    parts: list["Span"] = field(default_factory=list)
    """A list's items, or a mapping's keys and values by turns."""

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, events.MappingStartEvent)

    @property
    def is_list(self) -> bool:
        return isinstance(self.event, events.SequenceStartEvent)

    def get(self, key: str, models: Models) -> "Span | None":
        pairs = zip(self.parts[::2], self.parts[1::2], strict=True) if self.is_mapping else ()
        wanted = meaning(models, key)
        return next((value for label, value in pairs if meaning(models, label.written) == wanted), None)

    @property
    def written(self) -> str:
        """Empty for anything but a scalar."""
        return str(getattr(self.event, "value", ""))

    def scalars(self) -> Iterator["Span"]:
        """And aliases."""
        if not self.parts and not self.is_list and not self.is_mapping:
            yield self
        for part in self.parts:
            yield from part.scalars()


def _read(event: Any, rest: Iterator[Any]) -> Span:
    span = Span(event, event.start_mark.index, event.end_mark.index)
    if isinstance(event, events.CollectionStartEvent):
        while not isinstance(inner := next(rest), events.CollectionEndEvent):
            span.parts.append(_read(inner, rest))
        # The end of a block is marked where the next thing begins, beyond any comments.
        span.end = inner.end_mark.index if event.flow_style else span.parts[-1].end
    return span


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self._is_json = re.match(r'\s*\{\s*"', text) is not None

    def root(self) -> Span:
        """Read afresh, since every edit moves what follows it."""
        stream = YAML(typ="safe", pure=True).parse(self.text)
        return _read(next(event for event in stream if isinstance(event, events.MappingStartEvent)), stream)

    def _splice(self, start: int, end: int, words: str) -> None:
        self.text = self.text[:start] + words + self.text[end:]

    def _inline(self, value: Any) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(self._pair(key, part) for key, part in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(self._inline, value)) + "]"
        return json.dumps(value, ensure_ascii=False) if self._is_json else to_yaml(value).strip()

    def _pair(self, key: str, value: Any) -> str:
        return f"{self._inline(key)}: {self._inline(value)}"

    def _line_end(self, index: int) -> int:
        """That of the line on which something ends at `index`."""
        end = self.text.find("\n", index - 1)
        return len(self.text) if end < 0 else end

    def replace(self, span: Span, value: Any) -> None:
        anchor = None if isinstance(span.event, events.AliasEvent) else span.event.anchor
        lead = f"&{anchor} " if anchor else " " * (span.start == span.end)
        words, end = lead + self._inline(value), span.end
        # A comment keeps its column.
        if gap := _GAP_BEFORE_COMMENT.match(self.text, end):
            words, end = f"{words} ".ljust(gap.end() - span.start), gap.end()
        self._splice(span.start, end, words)

    def put(self, span: Span, models: Models, path: Path, whole: Any) -> None:
        """Make the part at `path` what it is in `whole`, which is all that the span should hold."""
        step = path[0] if path else None
        same_list = span.is_list and isinstance(whole, list) and len(span.parts) == len(whole)
        both_mappings = span.is_mapping and span.parts and isinstance(whole, dict)
        if isinstance(step, int) and same_list:
            self.put(span.parts[step], models, path[1:], whole[step])
        elif isinstance(step, str) and both_mappings and step in whole:
            if inner := span.get(step, models):
                self.put(inner, models_under(models, step), path[1:], whole[step])
            else:
                self._add(span, step, whole[step])
        else:
            self.replace(span, whole)

    def _add(self, mapping: Span, key: str, value: Any) -> None:
        if mapping.event.flow_style:
            end, lead = mapping.parts[-1].end, ", "
        else:
            end, lead = self._line_end(mapping.end), "\n" + " " * mapping.parts[0].event.start_mark.column
        self._splice(end, end, lead + self._pair(key, value))

    def remove(self, items: Span, index: int) -> None:
        """An item on lines of its own becomes a comment, so that what was said of it stays."""
        item = items.parts[index]
        if not items.event.flow_style:
            dash = self.text.rindex("-", 0, item.start)
            start, end = self.text.rfind("\n", 0, dash) + 1, self._line_end(item.end)
            self._splice(start, end, re.sub(r"(?m)^", "# ", self.text[start:end]))
        elif index:
            self._splice(items.parts[index - 1].end, item.end, "")
        else:
            self._splice(item.start, items.parts[1].start, "")

    def make_list(self, item: Span) -> None:
        """Of one item, which stood in its place."""
        written = self.text[item.start : item.end]
        if item.is_mapping and not item.event.flow_style:
            self._splice(item.start, item.end, "- " + re.sub(r"\n(?=.)", "\n  ", written))
        else:
            self._splice(item.start, item.end, f"[{written}]")

    def _bare(self, item: Span) -> str:
        """Its text, without comments and anchors."""
        words, at = "", item.start
        for scalar in item.scalars():
            words += _COMMENT_OR_ANCHOR.sub("", self.text[at : scalar.start])
            words += re.sub(r"^&\S+\s*", "", self.text[scalar.start : scalar.end])
            at = scalar.end
        return words + _COMMENT_OR_ANCHOR.sub("", self.text[at : item.end])

    def repeat(self, items: Span, index: int) -> None:
        """Follow an item with another, laid out like it."""
        item = items.parts[index]
        start = item.start if items.event.flow_style else self.text.rindex("-", 0, item.start)
        indent = self.text[self.text.rfind("\n", 0, start) + 1 : start]
        if items.event.flow_style:
            self._splice(item.end, item.end, (", " if indent.strip() else f",\n{indent}") + self._bare(item))
        else:
            dash, end = _COMMENT_OR_ANCHOR.sub("", self.text[start : item.start]), self._line_end(item.end)
            self._splice(end, end, f"\n{indent}{dash}" + self._bare(item).removesuffix("\n"))
