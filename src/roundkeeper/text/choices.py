"""From words to one of a question's options."""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from roundkeeper.engine.errors import Illegal, Malformed, RoundkeeperError
from roundkeeper.engine.options import Option
from roundkeeper.engine.squares import read_square_name
from roundkeeper.engine.words import identity
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.live.wording import option_of
from roundkeeper.text.details import read_details, targets
from roundkeeper.text.intents import Answers, Draft
from roundkeeper.text.lines import number, quoted, skip
from roundkeeper.text.menu import available, by_action, full_label, menu
from roundkeeper.text.names import LONGEST_PHRASE, Fit, ambiguous, fit, folded
from roundkeeper.text.scene import AnswerScene

VERY_LABEL, LABEL, ALIAS, KIND, PART = range(5)
"""How an action was named, best first: `bolt!` is the very label of Bolt!, and only a spelling of Bolt."""


class Reading(NamedTuple):
    """One way in which the first words name an action."""

    how: int
    length: int
    options: list[Option]


def readings(question: OpenQuestion, words: list[str]) -> list[Reading]:
    """Best first: whole names before parts of names, and then the longest."""
    by_name: dict[tuple[str, str], list[Option]] = {}
    for option in question.options:
        by_name.setdefault((option.action, option.label), []).append(option)
    phrases = tuple(" ".join(words[: end + 1]) for end in range(min(len(words), LONGEST_PHRASE)))
    found = [
        Reading(how, length, options)
        for (action, label), options in by_name.items()
        for how, length in _ways_named(phrases, label, (action, *options[0].aliases), options[0].kind)
    ]
    return sorted(found, key=lambda one: (one.how >= PART, -one.length, one.how))


def namings(question: OpenQuestion, words: list[str]) -> list[Reading]:
    """The readings that take a whole name, and not just a part of one."""
    return [one for one in readings(question, words) if one.how < PART]


def best_readings(question: OpenQuestion, words: list[str]) -> list[Reading]:
    """More than one, if the words name several actions equally well."""
    found = readings(question, words)
    return [one for one in found if (one.how, one.length) == (found[0].how, found[0].length)]


@lru_cache(maxsize=1024)
def _ways_named(
    phrases: tuple[str, ...], label: str, aliases: tuple[str, ...], kind: str
) -> list[tuple[int, int]]:
    """Cached, because each key that is pressed has the line read several times over."""
    found, names = [], (label, *aliases)
    for length, typed in enumerate(phrases, 1):
        if (how := _how_named(typed, label, aliases, kind)) is not None:
            found.append((how, length))
        elif not any(fit(typed, one) < Fit.NONE or folded(one).startswith(folded(typed)) for one in names):
            break
    return found


def _how_named(typed: str, label: str, aliases: tuple[str, ...], kind: str) -> int | None:
    label_fit = fit(typed, label)
    alias_fit = min(fit(typed, alias) for alias in aliases)
    if label_fit == Fit.EXACT and identity(typed) == identity(label):
        return VERY_LABEL
    if Fit.EXACT in (label_fit, alias_fit):
        return LABEL if label_fit == Fit.EXACT else ALIAS
    if fit(typed, kind) == Fit.EXACT:
        return KIND
    if label_fit == Fit.NONE and not any(one.startswith(typed.lower()) for one in aliases[1:]):
        return None
    # `b` is Brace sooner than Mend the Break.
    return PART if label.casefold().startswith(typed.casefold()) else PART + min(label_fit, Fit.BEGINNINGS)


def read_choice(
    scene: AnswerScene, question: OpenQuestion, words: list[str], narration: str = ""
) -> Answers | Draft | None:
    """None if the words do not begin to answer the question."""
    draft = Draft(question, [], narration=narration)
    options = available(question.options)
    only = options[0] if len(options) == 1 else None
    if not words and not (narration and only and only.text_prompt):
        return Answers({question.id: replace(question.suggestion or Reply(), narration=narration)})
    if only is not None and (not words or (number(words[0]) is not None and (only.amount or only.allotment))):
        return read_details(scene, replace(draft, options=options), words)
    if (position := number(words[0])) is not None:
        entries = menu(question)
        if not 1 <= position <= len(entries):
            raise Malformed(f"There is no option {position}. Pick 1 to {len(entries)}.")
        entry = entries[position - 1]
        if len(entries) < len(options):  # With its unavailable targets, so that naming one gets the reason.
            entry = [option for option in question.options if option.action == entry[0].action]
        return read_details(scene, replace(draft, options=entry), words[1:])
    for said in (words, skip(words, "use", "cast", "take", "i")):
        if found := readings(question, said):
            return _best_reading(scene, draft, said, found)
    return _without_action(scene, draft, words)


def _best_reading(
    scene: AnswerScene, draft: Draft, words: list[str], found: list[Reading]
) -> Answers | Draft:
    """Once a reading has failed, a worse one is tried only if it explains more words or is as much a name.

    So `attack boo` can be an Attack booster, but `attack Wick` never uses one on an ally.
    """
    best, errors = found[0], list[RoundkeeperError]()
    for (how, length), group in groupby(found, lambda one: (one.how, one.length)):
        synonym = length == best.length and how == ALIAS
        if errors and not synonym and length <= best.length:
            continue
        results, rest = [], words[length:]
        for _, _, options in group:
            try:
                results.append((options, read_details(scene, replace(draft, options=options), rest)))
            except RoundkeeperError as error:
                errors.append(error)
        if len(results) > 1:
            raise ambiguous(words[:length], [options[0].label for options, _ in results])
        if results:
            return results[0][1]
    raise next((error for error in errors if isinstance(error, Illegal)), errors[0])


def _without_action(scene: AnswerScene, draft: Draft, words: list[str]) -> Answers | Draft | None:
    """A square, a target or a ruling alone, where only one action could take it."""
    question, groups = draft.question, by_action(available(draft.question.options))
    words = skip(words, "to")
    if len(groups) == 1 and (groups[0][0].text_prompt or groups[0][0].allotment):
        return read_details(scene, replace(draft, options=groups[0]), words)
    if len(words) == 1 and read_square_name(words[0]) is not None:
        movers = [group for group in groups if group[0].destinations and not group[0].target]
        if movers and not scene.tokens.matching(words):
            return read_details(scene, replace(draft, options=movers[0]), words)
    aimed = [group for group in groups if targets(scene, group).leading(words)]
    if len(aimed) == 1 and not question.turn:
        return read_details(scene, replace(draft, options=aimed[0]), words)
    if aimed:
        example = (option_of(question.options, question.suggestion or Reply()) or aimed[0][0]).action
        labels = [group[0].label for group in sorted(aimed, key=lambda group: group[0].action != example)]
        raise Malformed(f"Say what to do as well, such as {quoted([labels[0].lower(), *words])}.")
    return None


def spoken(question: OpenQuestion) -> list[str]:
    """The words that start an answer."""
    options = available(question.options)
    labels = [option.label if question.turn else full_label(option).replace(":", "") for option in options]
    return list(dict.fromkeys([*labels, *(alias for option in options for alias in option.aliases)]))
