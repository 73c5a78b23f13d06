"""Shows how a text would be read for a seat, by reading it and then undoing all that followed."""

from dataclasses import dataclass

import msgspec

from parsers.forums import Post
from parsers.markup import words_of_bbcode
from parsers.words import OwnWords
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import players
from pbp.referee.intake.understanding import Reader, Said
from pbp.store.messages import Medium, Message, Progress
from pbp.store.outbox import Purpose
from pbp.texts.plain import plain

_ANSWERS = (Purpose.RECEIPT, Purpose.LOOKUP, Purpose.SHRUG)


@dataclass(frozen=True)
class Trial:
    stretches: list[tuple[str, str]]
    """What each is, in words, and its text."""
    outcome: str
    answers: list[str]
    """What its sender would be told."""


def try_text(game: LoadedGame, name: str, text: str, *, in_thread: bool = False) -> Trial:
    """`game` is of no further use, since it holds what was undone."""
    store, seat, reader = game.store, game.player(name), Reader()
    said = Said(words_of_bbcode(text) if in_thread else OwnWords(text), authentic=True)
    post = Post(id="", author=seat.name, author_id=None, posted_at=game.now, words=said.words)
    with store.trial():
        message = store.messages.add(
            Message(
                uid="trial",
                medium=Medium.PASTE if in_thread else Medium.MAIL,
                at=game.now,
                raw=msgspec.json.encode(post),
                progress=Progress.DONE,
                game_id=game.id,
                seat_id=seat.id,
                text=said.words.text,
            )
        )
        understood, last_sent = players.read_ahead(game, seat, message, said, reader), store.outbox.last_id()
        last_remark = store.remarks.last_id()
        outcome = players.take(game, seat, message, said, reader)
        answers = [
            plain(r.text)
            for r in store.remarks.take(game.id)
            if r.message_id == message.id or r.id > last_remark
        ]
        answers += [
            m.body for m in store.outbox.after(last_sent) if m.seat_id == seat.id and m.purpose in _ANSWERS
        ]
    stretches = [
        (
            plain(game.say("stretch_label", kind=stretch.kind.value)),
            understood.text[slice(*stretch.span)].strip(),
        )
        for stretch in understood.reading.stretches
    ]
    return Trial(stretches, plain(game.say("trial_outcome", outcome=outcome)), answers)
