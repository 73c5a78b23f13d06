"""Reads and sends the bot's private messages on one forum."""

from datetime import datetime, timedelta

from pbp import boards
from pbp.forums import messages
from pbp.forums.board import Board
from pbp.forums.trouble import (
    Flooded,
    MessageRefused,
    PicturesRefused,
    RecipientTrouble,
    SenderTrouble,
    UnknownUser,
)
from pbp.referee import Referee, sources
from pbp.referee.game.addresses import account_at
from pbp.referee.outgoing import delivery, pm_delivery
from pbp.referee.sources import private_messages
from pbp.store.outbox import Outgoing


def read(referee: Referee, board: Board, where: str, *, closing: bool) -> bool:
    """Stores all that is new. Returns whether there was any. A closing read looks for edits too."""
    store, name, began, found = referee.store, sources.inbox_at(where), referee.clock(), closing
    boards.start_reading(referee, board, where)
    recheck = private_messages.to_recheck(referee, where) if closing else []
    while True:
        new = board.read_messages(store.sources.named(name).cursor, recheck)
        private_messages.receive(referee, where, new)
        found |= bool(new.messages)
        if new.complete:
            sources.note_success(
                referee, name, read_from=began, **({"reread_from": began} if closing else {})
            )
            return found


def send_next(referee: Referee, board: Board, where: str, letter: Outgoing) -> None:
    """Takes one step towards sending it."""
    boards.start_reading(referee, board, where)
    if doubtful := pm_delivery.in_doubt(referee, where):  # First, since the board drops old copies.
        _look_for(referee, board, doubtful[0])
    else:
        letter = pm_delivery.join_waiting(referee, letter)
        _send_next_part(referee, board, letter)
    if letter.sent_at:
        if referee.store.sources.named(sources.sending_at(where)).failing_since:
            pm_delivery.retry_all(referee, where)
        sources.note_success(referee, sources.sending_at(where))


def _look_for(referee: Referee, board: Board, letter: Outgoing) -> None:
    """Finds out whether its last try landed."""
    part, is_last = _next_part(referee, board, letter)
    known, since = (
        referee.store.outbox.part_ids_to(letter.recipient),
        datetime.fromisoformat(letter.tried_after),
    )
    if sent := board.find_message(part, since, known):
        pm_delivery.note_part(referee, letter, sent, is_last=is_last)
    else:
        referee.store.outbox.note_try(letter, tried_after="")


def _send_next_part(referee: Referee, board: Board, letter: Outgoing) -> None:
    """Trouble with this message or its recipient is dealt with. Any other is raised."""
    try:
        part, is_last = _next_part(referee, board, letter)
        if letter.riders and not is_last:  # Half sent, they would be neither gone nor free to go alone.
            letter = referee.store.outbox.get(int(letter.riders.split()[0]))
            letter.riders = ""
            part, is_last = _next_part(referee, board, letter)
        sent = _try(referee, board, letter, part)
    except SenderTrouble:
        raise
    except MessageRefused as refusal:
        wait = timedelta(seconds=refusal.retry_after)
        if isinstance(refusal, RecipientTrouble) or letter.bare:
            pm_delivery.note_refused(referee, letter, str(refusal), wait)
            return
        referee.store.outbox.note_try(letter, bare=True)
        if not isinstance(refusal, PicturesRefused):  # It may be flood control, in words that we don't know.
            delivery.note_failed(referee, letter, str(refusal), wait)
    else:
        if sent:
            pm_delivery.note_part(referee, letter, sent, is_last=is_last)


def _try(referee: Referee, board: Board, letter: Outgoing, part: messages.Outgoing) -> messages.Sent | None:
    """Each try is noted first, so that after any doubt the part is looked for before another."""
    outbox = referee.store.outbox
    if not outbox.is_still_wanted(letter):
        return None  # the GM has just rolled it back, or given the seat to another
    outbox.note_try(letter, tried_after=referee.clock().isoformat(), riders=letter.riders)
    try:
        return board.send_message(part)
    except (Flooded, MessageRefused):
        outbox.note_try(letter, tried_after="")
        raise


def _next_part(referee: Referee, board: Board, letter: Outgoing) -> tuple[messages.Outgoing, bool]:
    """Also whether it is the last, with which the files go."""
    account = account_at(letter.recipient)
    assert account
    if not (to := private_messages.user_id(referee.store, account)):
        raise UnknownUser(f"the board has no member called {account.user}")
    files = () if letter.bare else pm_delivery.files_of(referee, letter)
    files = files if files and board.can_attach() else ()
    words = pm_delivery.words_of(referee, letter, attaches=bool(files))
    subject, conversation = pm_delivery.subject_of(letter), pm_delivery.conversation_for(referee, letter)
    name = referee.store.seats.get(letter.seat_id).forum_account if letter.seat_id else account.user
    parts = board.message_parts(words, links=not letter.bare)
    part, *rest = (
        parts[letter.parts_sent :] or parts[-1:]
    )  # The forum's limits may have changed since the first.
    return messages.Outgoing(to, subject, part, () if rest else files, conversation, name=name), not rest
