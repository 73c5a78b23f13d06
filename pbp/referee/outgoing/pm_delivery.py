"""Which private messages go out next, what they look like, and what is done about those that can't."""

from datetime import timedelta

from markupsafe import Markup, escape

from pbp.forums.messages import Picture, Sent
from pbp.referee import Referee
from pbp.referee.game.addresses import account_at, medium_of
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import delivery, outbox
from pbp.referee.outgoing.delivery import FIRST_RETRY, LAST_RETRY
from pbp.store import Store
from pbp.store.messages import Medium
from pbp.store.outbox import Outgoing, Purpose
from pbp.store.seats import Seat

BACKLOG = timedelta(minutes=1)


def boards_with_pms(referee: Referee) -> set[str]:
    return {account.board for _, address in _due(referee) if (account := account_at(address))}


def next_pm(referee: Referee, board: str) -> Outgoing | None:
    due = (delivery.load(referee, [number]) for number in _due_at(referee, board))
    return next((letters[0] for letters in due if letters), None)


def join_waiting(referee: Referee, letter: Outgoing) -> Outgoing:
    """A forum may take one message a minute, so a player's backlog goes as one, in the order of its writing.

    Returns the newest, with the others as its riders. A notice, or one with files, rides with no other.
    """
    waiting = referee.store.outbox.unsent_to(letter.seat_id) if letter.seat_id else []
    waiting = sorted((one for one in waiting if _can_join(referee, one, letter)), key=lambda one: one.id)
    if letter.id not in (one.id for one in waiting) or not _is_backlog(referee, waiting, letter):
        letter.riders = ""
        return letter
    whole = (one for one in waiting if one.purpose is Purpose.NOTICE or one.picture or one.attachments)
    carrier = next(whole, waiting[-1])
    carrier.riders = " ".join(str(one.id) for one in waiting if one.id < carrier.id)
    return carrier


def _is_backlog(referee: Referee, waiting: list[Outgoing], due: Outgoing) -> bool:
    """News that came after a later notice would leave the player with the wrong deadline."""
    overtakes_news = any(one.purpose is Purpose.NEWS and one.id < due.id for one in waiting)
    return overtakes_news or referee.clock() - waiting[0].created_at >= BACKLOG


def _can_join(referee: Referee, one: Outgoing, due: Outgoing) -> bool:
    """One that asks something stays apart, so that a reply can mean only it."""
    asks = one.answer or any(not referee.store.reviews.get(number).closed_at for number in one.review_ids)
    is_due = one.retry_at is None or one.retry_at <= referee.clock()
    return one.recipient == due.recipient and is_due and not (asks or one.parts_sent or one.attempts)


def _riders(referee: Referee, letter: Outgoing) -> list[Outgoing]:
    return [referee.store.outbox.get(int(number)) for number in letter.riders.split()]


def in_doubt(referee: Referee, board: str) -> list[Outgoing]:
    """Those whose last try may have landed."""
    return [letter for letter in referee.store.outbox.pms_tried() if _is_at(letter.recipient, board)]


def mark_of(letter: Outgoing) -> str:
    """What tells it from the recipient's other messages. It needs no key: the forum vouches for replies."""
    game = f" {letter.title.partition(']')[0]}]" if letter.seat_id else ""
    return f"#{letter.tag.partition('.')[2]}{game}"


def subject_of(letter: Outgoing) -> str:
    """The mark comes first, since forums cut a subject short. A stranger's has none."""
    number = letter.tag.partition(".")[2]
    return letter.title if number == "0" else f"#{number}{'' if letter.seat_id else ':'} {letter.title}"


def recipient_of(store: Store, letter: Outgoing) -> str:
    """For the GM, to whom a user id says nothing."""
    if letter.medium is Medium.PM and letter.seat_id:
        return f"{store.seats.get(letter.seat_id).name}, by private message"
    return letter.recipient


def files_of(referee: Referee, letter: Outgoing) -> tuple[Picture, ...]:
    files = [Picture(file.name, referee.store.files.content_of(file)) for file in letter.attachments]
    return (Picture("map.png", letter.picture), *files) if letter.picture else tuple(files)


def words_of(referee: Referee, letter: Outgoing, *, attaches: bool) -> str:
    """One that was written as a mail has only its plain text."""
    words = outbox.paragraphs(
        Markup(one.markup) or escape(one.body) for one in (*_riders(referee, letter), letter)
    )
    if attaches:
        return str(words)
    names = [file.name for file in letter.attachments]
    left_out = referee.say("files_left_out", names=names) if names else ""
    return str(outbox.paragraphs([words, Markup(letter.picture_text), left_out]))


def conversation_for(referee: Referee, letter: Outgoing) -> str:
    """On forums that have them. What a reply would answer decides which messages can share one."""
    store = referee.store
    asks_the_gm = letter.purpose is Purpose.GM and (letter.review_ids or store.letters.carried_by(letter.tag))
    if letter.parts_sent or asks_the_gm:
        return letter.conversation
    if letter.conversation and not store.outbox.relays_in(letter.recipient, letter.conversation):
        return letter.conversation
    return store.outbox.last_conversation_like(letter)


def note_part(referee: Referee, letter: Outgoing, sent: Sent, *, is_last: bool) -> None:
    store = referee.store
    with store.transaction():
        store.outbox.note_try(
            letter,
            parts_sent=letter.parts_sent + 1,
            part_ids=f"{letter.part_ids} {sent.id}".strip(),
            conversation=sent.conversation,
            tried_after="",
        )
        if not is_last:
            return
        delivery.note_sent(referee, letter, sent.link)
        for rider in _riders(referee, letter):
            store.outbox.note_try(rider, conversation=sent.conversation)
            delivery.note_sent(referee, rider, sent.link)
        seat = store.seats.get(letter.seat_id) if letter.seat_id else None
        if seat and seat.bouncing and _usual_medium(referee, seat) is Medium.PM:
            store.seats.update(seat, bouncing=False)
            for other in store.outbox.unsent_to(seat.id):
                store.outbox.retry(other.id)


def note_refused(referee: Referee, letter: Outgoing, error: str, wait: timedelta) -> None:
    """Others can be sent. This one goes by mail if it can, and else is tried now and then."""
    store = referee.store
    with store.transaction():
        if not store.outbox.is_still_wanted(letter) or delivery.give_up_on(referee, letter):
            return
        seat = store.seats.get(letter.seat_id) if letter.seat_id else None
        if seat and seat.address and seat.confirmed and not seat.bouncing and referee.settings.address:
            outbox.redirect(store, letter, seat.address)
            return
        delivery.note_failed(referee, letter, error, max(wait, FIRST_RETRY * 2 ** min(letter.attempts, 20)))
        if seat and not seat.bouncing:
            store.seats.update(seat, bouncing=True)
            game = store.games.name_of(seat.game_id)
            outbox.write_to_gm(referee, referee.say("gm_pm_refused", game=game, name=seat.name, error=error))


def put_off_all(referee: Referee, board: str, error: str, wait: timedelta) -> None:
    referee.store.outbox.put_off(_due_at(referee, board), error, referee.clock() + min(wait, LAST_RETRY))


def retry_all(referee: Referee, board: str) -> None:
    """Those that were put off untried."""
    for letter in referee.store.outbox.failed():
        if _is_at(letter.recipient, board) and not letter.attempts:
            referee.store.outbox.retry(letter.id)


def _usual_medium(referee: Referee, seat: Seat) -> Medium:
    return medium_of(LoadedGame.load(referee, seat.game_id).address_of(seat))


def _due(referee: Referee) -> list[tuple[int, str]]:
    now = referee.clock()
    return referee.store.outbox.pms_due(now, now + 2 * LAST_RETRY)


def _due_at(referee: Referee, board: str) -> list[int]:
    return [number for number, address in _due(referee) if _is_at(address, board)]


def _is_at(address: str, board: str) -> bool:
    account = account_at(address)
    return account is not None and account.board == board
