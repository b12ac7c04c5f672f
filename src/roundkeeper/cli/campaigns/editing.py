"""Changing a campaign's sheet by keys and values, or in the user's editor."""

import os
import shlex
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import WriteSheet
from roundkeeper.campaigns.sheets import changes
from roundkeeper.cli.campaigns.desk import Desk
from roundkeeper.cli.streams import agrees, tell
from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.campaign import Written
from roundkeeper.engine.encounter_sheets import MemberSheet
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files import InvalidFile, to_yaml
from roundkeeper.files.parsing import parse, parse_entry
from roundkeeper.live.errors import Stale


def edit_sheet(desk: Desk, who: str, assignments: list[str], enemy: bool) -> str:
    """Gives a line that tells what changed."""
    campaign, side = desk.campaign, ENEMIES if enemy else PARTY

    def own(kept: Campaign) -> Written:
        return kept.enemy(who) if enemy else kept.free_character(who).sheet

    before = own(campaign)

    def sheets(kept: Campaign) -> list[Written]:
        return kept.roster.enemies if enemy else [one.sheet for one in kept.roster.characters]

    def save(sheet: Written) -> str:
        """An editor may be open for long. Only a change to this sheet is in the way, and only once."""
        nonlocal before
        latest = desk.campaign
        seen, before = before, own(latest)
        if meanwhile := changes(latest.game, seen, before, side):
            raise Stale(f"The sheet has just changed. {meanwhile[0].text} Saving yours again replaces it.")
        desk.execute(WriteSheet(sheet, who, "enemies" if enemy else "party", latest.revision))
        after = sheets(desk.campaign)[sheets(latest).index(before)]
        return next((line.text for line in changes(latest.game, before, after, side)), "Nothing has changed.")

    if assignments:
        model = campaign.game.encounter_model().member_model(side)
        return save(_assigned(before, assignments, model))
    if not sys.stdin.isatty():
        raise Malformed("Say what to change, like notes=Limps. An editor needs a terminal.")
    with TemporaryDirectory() as folder:
        path = Path(folder, "sheet.yaml")
        path.touch(0o600)
        path.write_text(to_yaml(before), encoding="utf-8")
        while True:
            _run_editor(path)
            try:
                root, problems = parse(path.read_bytes(), path.name)
                if problems:
                    raise InvalidFile(problems)
                return save(root.plain() or before)
            except RoundkeeperError as error:
                tell(error)
                if not agrees("Edit it again?", usually=True):
                    raise Malformed("The sheet is as it was.") from None


def editor_command(editor: str, windows: bool) -> list[str]:
    """On Windows a backslash is no escape, and a program such as `code` is found only as `code.cmd`."""
    words = [editor] if shutil.which(editor) else shlex.split(editor, posix=not windows)
    program, *arguments = [word.strip('"') for word in words] if windows else words
    return [shutil.which(program) or program, *arguments]


def _run_editor(path: Path) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        subprocess.run([*editor_command(editor, windows=os.name == "nt"), str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise Malformed(f"The editor '{editor}' failed, so the sheet is as it was. Set EDITOR.") from None


def _assigned(sheet: Written, assignments: list[str], model: type[MemberSheet]) -> Written:
    sheet = deepcopy(sheet)
    for assignment in assignments:
        path, equals, value = assignment.partition("=")
        if not equals or not path:
            raise Malformed(f"Write a change as KEY=VALUE, not '{assignment[:40]}'.")
        first, *rest = path.split(".")
        holder, key = sheet, model.key_for(first) or first
        for step in rest:
            holder = holder.setdefault(key, {})
            if not isinstance(holder, dict):
                raise Malformed(f"'{key}' has no keys within it. Give its whole value.")
            key = ByName([(known, known) for known in holder], [(step, step)]).find(step) or step
        if value.strip():
            holder[key] = _read_value(value)
        else:
            holder.pop(key, None)
    return sheet


def _read_value(text: str) -> object:
    """Text as it is, since sheets read numbers and lists from that; YAML only if it is in brackets."""
    if not text.lstrip().startswith(("[", "{")):
        return text
    root, problems = parse_entry(f"value: {text}")
    if problems:
        raise InvalidFile(problems)
    return root.plain()["value"]
