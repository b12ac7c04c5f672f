"""One order for all the copies of an enemy."""

from dataclasses import dataclass, field, replace

from roundkeeper.engine.editor import refuse
from roundkeeper.live.change import Change, FightCommand, Occasion, cause_of, play_on
from roundkeeper.live.commands.answers import open_question
from roundkeeper.live.copies import copies_of
from roundkeeper.live.free_text import tidy_text
from roundkeeper.live.records import Ordered, Reply
from roundkeeper.live.replies import read_reply
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.wording import answer_words


@dataclass(frozen=True)
class OrderCopies(FightCommand):
    """GM: answer an enemy's turn for it and all its copies, for the rest of the round."""

    question: str
    reply: Reply = field(default_factory=Reply)
    """Those who cannot reach its target close in first. An empty one has bots play them for the round."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        pending = open_question(fight, self.question, occasion.viewer)
        reply = self.reply
        position = fight.position
        question, copies = pending.question, copies_of(fight.table.state, pending.who)
        if question is None or not pending.topic.turn or pending.who is None or not copies:
            raise refuse("One order is for copies of an enemy, on the turn of one of them.")
        order, words = replace(reply, text=tidy_text(reply.text), narration=""), "as bots would"
        is_out_of_reach = False
        if reply.action:
            option = question.option(reply.action, reply.target)
            order = replace(order, target=option.target)
            is_out_of_reach = bool(option.target and option.refusal)
            words = answer_words([option], order)
        is_on_itself = order.target == pending.who.id
        ordered = {
            who.id: Ordered(replace(order, target=who.id) if is_on_itself else order, fight.rounds)
            for who in copies
        }
        if not is_out_of_reach:
            given = fight.table.answers | {pending.key: read_reply(fight.table, pending, reply)}
            position = position.with_answers(given, checked=True)
            ordered[pending.who.id] = Ordered(order, fight.rounds, True, step=position.step.clock)
        cause = replace(cause_of(f"{words} (every {pending.who.base_name})"), ordered=ordered)
        return play_on(fight, position, replace(cause, question=self.question, reply=reply), occasion)
