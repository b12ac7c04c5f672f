"""Feeds spoilt input to every reader of ours. Each must give a value or a clear error, and soon.

    python -m stress.parsers --tries 5000

It goes on after a fault, and prints each kind of fault once, with the input that caused it.
"""

import argparse
import io
import json
import os
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from itertools import islice
from random import Random
from unittest.mock import patch

from roundkeeper import (
    Control,
    Database,
    Fight,
    InvalidFile,
    RoundkeeperError,
    encounter_from_data,
    export_fight,
    import_fight,
    load_encounter,
)
from roundkeeper.analysis.simulation import Variation
from roundkeeper.cli.main import run
from roundkeeper.cli.table.ink import draw_hint
from roundkeeper.cli.table.printer import Printer
from roundkeeper.cli.table.screen import draw_panel
from roundkeeper.cli.table.session import Session
from roundkeeper.engine import parse_dice
from roundkeeper.files import parse_encounter
from roundkeeper.service.conversation import Quit
from roundkeeper.service.importing import Import
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start
from roundkeeper.text.commands import COMMANDS, EXAMPLES
from roundkeeper.text.completion import complete
from roundkeeper.text.hints import typing_hint
from roundkeeper.text.menu import full_label
from roundkeeper.text.posts.durations import read_duration
from stress.random_fights import ENCOUNTERS, slots

SAMPLES = sorted(ENCOUNTERS.glob("*.yaml"))
PATIENCE_SECONDS = 20
"""Of CPU time for one input, after which it counts as a hang."""
SIGNS = [
    *"[]{}():;,.-+=/|#&*!>'\"\t\n ?%\\\0\u201c\u2212\u00d7\u00b2\u0663\u9f8d\u0130\u0301",
    "\x1b[2J",
    ": ",
    "<<: ",
]
NUMBERS = [
    "0",
    "1",
    "1",
    "2",
    "2",
    "3",
    "4",
    "6",
    "10",
    "-1",
    "+3",
    "007",
    "101",
    "9999",
    "9" * 12,
    "9" * 5000,
]
WORDS = [
    "to",
    "with",
    "at",
    "for",
    "on",
    "in",
    "as",
    "gm",
    "now",
    "after",
    "me",
    "and",
    "x",
    "d",
    "x2",
    "2d6",
]
WORDS += ["K5", "a0", "b2", "zz999", "party", "hidden", "{name: x}", '"Ha!"', "[red]", "---\n"]
VALUES = [None, True, -1, 0, 1, 7, 10**30, 1.5, "", "x", "x (", "2d6", [], {}, [[]], ["x", {}], {"name": "x"}]


def spoilt_text(text, generator, vocabulary=WORDS):
    """With a few pieces dropped, repeated, or replaced by signs, numbers or other words."""
    pieces = re.findall(r"[^\W\d]+|\d+|.", text, re.DOTALL)
    for _ in range(generator.choice([1, 1, 2, 4])):
        at = generator.randrange(len(pieces) + 1)
        new = generator.choice(generator.choice([SIGNS, NUMBERS, WORDS, vocabulary, vocabulary]))
        old = "".join(pieces[at : at + generator.randint(1, 3)])
        long = generator.choice([old, new]) * generator.choice([2, 2, 30, 600])
        pieces[at : at + generator.choice([0, 1])] = generator.choice(
            ["", new, new, f" {new} ", long[:12_000]]
        )
    return "".join(pieces)


def spoilt_data(data, generator):
    """With one value dropped, or replaced by an odd one or by one from elsewhere."""
    data = deepcopy(data)
    places = list(slots(data))
    (holder, key), (other, other_key) = generator.choice(places), generator.choice(places)
    if generator.random() < 0.2:
        del holder[key]
    else:
        holder[key] = deepcopy(generator.choice([other[other_key], *generator.sample(VALUES, 2)]))
    return data


def opens(load, *arguments):
    """A file either opens as a sound fight, or is refused in our words and with lines that exist."""
    try:
        encounter = load(*arguments)
    except InvalidFile as refusal:
        lines = len(arguments[0].splitlines()) + 1 if isinstance(arguments[0], bytes) else 1
        problems = refusal.problems
        assert problems
        for problem in problems:
            assert 1 <= (problem.line or 1) <= lines, problem
            assert not re.search("Input should|invalid literal|Exceeds the limit", problem.message), problem
        raise
    game = encounter.game
    state = game.start(encounter.sheet)
    game.check_invariants(state)
    for who in state.combatants():
        game.explain(state, who.id)


def files(generator):
    while True:
        path = generator.choice(SAMPLES)
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        written = load_encounter(path).sheet.as_written()
        for _ in range(5):
            at = generator.randrange(len(lines))
            data = "".join([*lines[:at], spoilt_text(lines[at], generator), *lines[at + 1 :]]).encode()
            yield opens, parse_encounter, data.replace(b"\0", generator.choice([b"\0", b"\xff", b"\xe9"]))
            yield opens, parse_encounter, json.dumps(spoilt_data(written, generator), indent=1).encode()


def phrases(generator):
    """What a sheet says in a line of text: trait lists, Statuses, scores, dice, Items."""
    while True:
        written = load_encounter(generator.choice(SAMPLES)).sheet.as_written()
        texts = [holder[key] for holder, key in slots(written) if isinstance(holder[key], str)]
        for _ in range(10):
            data = deepcopy(written)
            data |= {side: [generator.choice(data[side])] for side in ("party", "enemies")}
            places = [
                (holder, key)
                for holder, key in slots(data)
                if isinstance(holder[key], str) and key not in ("game", "name", "title", "text", "notes")
            ]
            if places:
                holder, key = generator.choice(places)
                holder[key] = spoilt_text(holder[key], generator, texts)
                yield opens, encounter_from_data, data


def dice(generator):
    """And the other small notations."""

    def reads_back(text):
        parsed = parse_dice(text)
        assert parse_dice(str(parsed)) == parsed

    encounter = load_encounter(SAMPLES[0])

    def varies(text):
        variation = Variation.parse(text)
        variation.apply(encounter.sheet.as_written(), type(encounter.sheet), variation.values[-1])

    notations = {
        reads_back: ["2d6-1", "9+2d6", "D8 + 1", "2d8-1d4", "100d1000", "2d8!-1", "4d6!kh3", "2d%dl"],
        read_duration: ["36h", "2 days", "1d 12h", "off"],
        varies: ["min_ap=1,2", "enemies.*.count=1..4", "party[0].health=10..30:5", "Adder.at=[1, 2],{x: 1}"],
    }
    while True:
        for reader, samples in notations.items():
            yield reader, spoilt_text(generator.choice(samples), generator)


def _line(scene, generator):
    """Near enough to sense that many get past the parser, and change the fight."""
    names = [card.name for card in scene.view.cards] + list(scene.marks.values())
    options = [option for question in scene.questions for option in question.options]
    results = [result for question in scene.questions for result in question.results]
    command = generator.choice(COMMANDS)
    nouns = [noun for noun in command.vocabulary(scene) if noun not in names] or WORDS
    by_placeholder = {"WHO": names, "N": NUMBERS, "K": ["b", "c", "k"], "TARGET": NUMBERS}
    usage = re.sub(r"\|\S+|[\[\]+]", "", command.usage)
    lines = [
        re.sub("[A-Z]+", lambda word: generator.choice(by_placeholder.get(word[0], nouns)), usage),
        generator.choice(EXAMPLES.get(command.name) or [command.name]),
        " ".join(generator.choices([*NUMBERS[:9], *results, "-", "/"], k=generator.randint(0, 4))),
        " ".join(
            [full_label(generator.choice(options)), generator.choice(["", *NUMBERS[:6]])] if options else []
        ),
    ]
    line = generator.choices(lines, [4, 1, 3, 3])[0]
    return spoilt_text(line, generator, [*names, *nouns, *results]) if generator.random() < 0.5 else line


def typed(generator):
    """At a real table: each line is completed, hinted at and obeyed, in a window of any size."""

    def type_in(session, printer, columns, rows, line):
        prompt = session.prompt()
        fresh = generator.randrange(9)
        draw_panel(prompt.scene, prompt.odds.known, prompt.unfinished, columns, rows, fresh, False)
        so_far = line[: generator.randrange(len(line) + 1)]
        complete(prompt.scene, so_far, prompt.unfinished)
        draw_hint(typing_hint(prompt.scene, prompt.odds.known, prompt.unfinished, so_far), columns)
        with patch.object(printer, "complain", wraps=printer.complain) as complaint, suppress(Quit):
            session.obey(line)
        session.fight.game.check_invariants(session.fight.state())
        if complaint.called:
            raise RoundkeeperError

    while True:
        controls = {"@party": Control(dice=generator.choice(["manual", "auto"]))}
        fight = Fight.start(
            load_encounter(generator.choice(SAMPLES)), seed=generator.randrange(1000), controls=controls
        )
        printer = Printer(as_json=True)
        session = Session(Service(fight.database), fight.id, printer)
        for _ in range(80):
            line = _line(session.prompt().scene, generator)
            yield type_in, session, printer, generator.randint(10, 200), generator.randint(3, 60), line
            # Bots would soon finish it, and a crowd only takes time.
            if (session.fight.finished and generator.random() < 0.3) or len(session.fight.view().cards) > 40:
                break


def _played_a_little(fight):
    for _ in range(3):
        for question in fight.questions()[:1]:
            fight.answer(question.id)
    fight.view(), fight.log(), fight.undo(), fight.redo()


def imports(generator):
    """What is let in must also play."""

    def fight_from(data):
        with Database() as database:
            _played_a_little(import_fight(database, data))

    def campaign_from(data):
        with Database() as database:
            service = Service(database)
            campaign = service.read.campaign(service.execute(THE_GM, Import(data, only="campaign")).campaign)
            campaign.profiles(in_full=True), campaign.enemy_cards(), service.read.export_campaign(campaign.id)

    while True:
        source = generator.choice([path for path in SAMPLES if "everything" not in path.name])
        with Database() as database:
            controls = {"@party": Control(dice="manual")}
            service = Service(database)
            start = Start(source, campaign="Saga", seed=generator.randrange(1000), controls=controls)
            fight = Fight(database, service.execute(THE_GM, start))
            _played_a_little(fight)
            exports = {
                fight_from: export_fight(fight),
                campaign_from: service.read.export_campaign("1"),
            }
        for _ in range(5):
            for reader, text in exports.items():
                yield reader, json.dumps(spoilt_data(json.loads(text), generator))
            yield fight_from, spoilt_text(exports[fight_from], generator)


def arguments(generator):
    """The commands that read words of their own. None of them opens a connection or writes a file."""

    def exits_clearly(words):
        status = run(words)
        assert status in (0, 2), status
        if status:
            raise RoundkeeperError

    while True:
        source = generator.choice(SAMPLES)
        encounter = load_encounter(source)
        game, first = encounter.game, encounter.sheet.party[0]
        keys = list(type(first).model_fields)
        with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ROUNDKEEPER_HOME=home):
            run(["campaign", "new", "Saga", str(source)])
            run(["play", str(source), "--by-post", "--seed", "1"])
            for _ in range(30):
                activity = generator.choice(game.campaign.activities).key
                start, rest = generator.choice(
                    [
                        (["odds"], "2d6 + 1"),
                        (["odds", game.name], " ".join(f"--{one.name} 2" for one in game.odds_parameters)),
                        (["rules", game.name], generator.choice(list(game.rules_of()))),
                        (["campaign", "do", "Saga", activity], f"{first.name} 1 2"),
                        (["campaign", "do", "Saga", activity, "--auto"], "1"),
                        (["campaign", "edit", "Saga", first.name], f"{generator.choice(keys)}=[1,2] at.x=3"),
                        (["post", "queue", "1", first.name], "attack"),
                        (["post", "deadline", "1"], "2 days"),
                        (["log"], "1"),
                    ]
                )
                yield (
                    exits_clearly,
                    [*start, *spoilt_text(rest, generator, keys).replace("\0", "").split(" ")],
                )


READERS = {reader.__name__: reader for reader in (typed, dice, phrases, files, imports, arguments)}


@contextmanager
def _in_good_time():
    def give_up(*_):
        raise KeyboardInterrupt("It hangs.")  # Unlike an Exception, nothing on the way takes this for damage.

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def fuzz(name, tries, seed=0):
    """Gives how many inputs were `read` and `refused`, the slowest's seconds, and a report of each fault."""
    counts, slowest, faults = Counter(), 0.0, {}
    inputs, nowhere = READERS[name](Random(f"{name}/{seed}")), io.StringIO()
    with redirect_stdout(nowhere), redirect_stderr(nowhere), patch.object(sys, "stdin", io.StringIO()):
        for number, (reader, *given) in enumerate(islice(inputs, tries)):
            began = time.process_time()
            try:
                with _in_good_time():
                    reader(*given)
                counts["read"] += 1
            except RoundkeeperError:
                counts["refused"] += 1
            except (Exception, KeyboardInterrupt) as error:
                if isinstance(error, KeyboardInterrupt) and not error.args:
                    raise
                place = traceback.extract_tb(error.__traceback__)[-1]
                report = f"Input {number} of seed {seed}: {given[-1]!r:.3000}\n{traceback.format_exc(-6)}"
                faults.setdefault((place.filename, place.lineno), report)
            slowest = max(slowest, time.process_time() - began)
            nowhere.seek(0), nowhere.truncate()
        inputs.close()
    return counts, slowest, list(faults.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=list(READERS), help=", ".join(READERS))
    parser.add_argument("--tries", type=int, default=5000, help="for each reader")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    sound = True
    for name in given.readers:
        counts, slowest, faults = fuzz(name, given.tries, given.seed)
        print(*faults, sep="\n", end="")
        print(f"{name}: {dict(counts)}, {len(faults)} kinds of fault, slowest {slowest:.1f} s", flush=True)
        sound &= not faults
    sys.exit(not sound)
