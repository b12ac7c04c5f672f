"""A YAML parser's complaints, in the words of whoever typed the file."""

import re

from roundkeeper.files.problems import FileProblem

_NO_SPACE_AFTER_COLON = re.compile(r"\s*(?:- +)?([^\W\d][\w -]{0,80}):(?=\S)")
_NO_SPACE_AFTER_DASH = re.compile(r"\s*-[^\W\d]")
_NO_COLON = re.compile(r"\s*(?:- +)?[^\W\d][^:#]*(#.*)?")
_SECOND_COLON = re.compile(r"[^:#]*: [^:#]*:(\s|$)")
_QUOTE_IT = "Put the whole text in quotes."
_ADD_A_COLON = "This line needs a colon after its key, like 'name: Mara'. A comment begins with '#'."
_INDENTATION = (
    "This line does not line up with those above it. Keys that belong together start in one column."
)


def explain_syntax(error: Exception, text: str, file: str) -> FileProblem:
    lines = text.split("\n")
    found, began = (getattr(error, name, None) for name in ("problem_mark", "context_mark"))
    at = min(found.line if found else 0, len(lines) - 1)
    start = min(began.line, at) if began else at
    complaint = f"{getattr(error, 'context', '')} {getattr(error, 'problem', error)}"
    line, message = _explain(complaint, lines, start, at)
    return FileProblem(file, line + 1, (), message)


def _explain(complaint: str, lines: list[str], start: int, at: int) -> tuple[int, str]:
    """The line to blame, from 0, and why. The parser began a value on `start` and gave up on `at`."""
    if "escape" in complaint or "hexdecimal" in complaint:
        return at, "A backslash has a special meaning between double quotes. Use single quotes, or '/'."
    if "quoted scalar" in complaint:
        return start, "A quote on this line is never closed."
    if "flow" in complaint:
        return start, _unclosed(complaint, start, at)
    if "cannot start any token" in complaint or "alias" in complaint or "anchor" in complaint:
        return at, f"A value here begins with a sign that YAML reserves, such as @, %, * or &. {_QUOTE_IT}"
    if "mapping values" in complaint and _SECOND_COLON.match(lines[at]):
        return at, f"This line has a second ': '. {_QUOTE_IT} If it is another key, give it its own line."
    return _explain_block(complaint, lines, start, at)


def _unclosed(complaint: str, start: int, at: int) -> str:
    bracket = "'['" if "sequence" in complaint else "'{'" if "mapping" in complaint else "bracket"
    where = "in it" if at == start else f"by line {at + 1}"
    return f"A {bracket} on this line is not closed, or a comma or quotes are missing {where}."


def _explain_block(complaint: str, lines: list[str], start: int, at: int) -> tuple[int, str]:
    # A line with no key runs on into the next one, which is where the parser notices.
    above = next((index for index in range(at - 1, -1, -1) if lines[index].strip()[:1] not in ("", "#")), at)
    suspects = [start] if "simple key" in complaint else [above] if "mapping values" in complaint else [at]
    for index in suspects:
        if squeezed := _NO_SPACE_AFTER_COLON.match(lines[index]):
            return index, f"Put a space after '{squeezed[1]}:'."
        if _NO_SPACE_AFTER_DASH.match(lines[index]):
            return index, "Put a space after the '-'."
        if "simple key" in complaint or (index != at and _NO_COLON.fullmatch(lines[index])):
            return index, _ADD_A_COLON
    if re.search(r""": +("[^"]*"|'[^']*'|\[[^\]]*\]) *[^\s#]""", lines[at][:2000]):
        return at, f"There is more on this line after the closing quote or bracket. {_QUOTE_IT}"
    if "block" in complaint or "mapping values" in complaint or "document" in complaint:
        return at, _INDENTATION
    return at, "This line is not YAML or JSON. Check its quotes, brackets and indentation."
