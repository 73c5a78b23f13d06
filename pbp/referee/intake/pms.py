"""Reads a private message on a forum: who it is from, which game it is for, and what it answers."""

import re
from dataclasses import replace
from datetime import timedelta

from parsers.forums import PrivateMessage
from parsers.limits import Unreadable
from parsers.mail import is_reply
from pbp.referee import Referee
from pbp.referee.game.keys import without_keys
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import gm_mail, newcomers, players, strangers
from pbp.referee.intake.senders import Sender, in_the_named_game, is_over, is_too_old
from pbp.referee.intake.understanding import Reader, Said
from pbp.referee.outgoing import outbox, pm_delivery
from pbp.referee.sources.private_messages import board_of, gm_accounts, pm_of, user_id
from pbp.store.messages import Message
from pbp.store.outbox import Outgoing
from pbp.store.seats import Seat

_NUMBER = re.compile(r"#(\d{1,9})[ :]")


def read(referee: Referee, message: Message, reader: Reader) -> str:
    pm = pm_of(message)
    _warn_of_onlookers(referee, message, pm)
    if pm.fault:
        raise Unreadable(pm.fault)
    text, senders = f"{_own_subject(referee, message, pm)}\n{pm.words.text}", identify(referee, message)
    if seat := newcomers.newcomer_by_pm(referee, message, pm, text, senders):
        senders = [Sender(seat, authentic=True)]
    senders = in_the_named_game(referee, text, senders)
    referee.store.messages.update(message, text=pm.words.text)
    if len(senders) != 1:
        return strangers.answer_pm(referee, message, pm, senders)
    if (seat := senders[0].seat) is None:
        referee.store.messages.update(message, sender=_gm_address(referee, message, pm))
        return gm_mail.read(referee.acting_as(message.sender), message, senders[0], pm.attachments)
    game = LoadedGame.load(referee, seat.game_id)
    if is_too_old(game, message):
        return "older than the game"
    return _take(game, seat, message, said_in(referee, message, seat, senders[0]), reader)


def identify(referee: Referee, message: Message) -> list[Sender]:
    """By user id: nobody, one sender, or one for each game that the account plays in."""
    pm = pm_of(message)
    own = referee.store.seats.with_account(board_of(message), pm.author_id or "")
    answered = _answered(referee, message, pm, message.sender)
    if answered and (seat := next((seat for seat in own if seat.id == answered.seat_id), None)):
        return [Sender(seat, not seat.account_guessed, answered)]
    live = [seat for seat in own if not is_over(referee, seat.game_id)]
    if address := _gm_address(referee, message, pm):
        answered = _answered(referee, message, pm, address)
        if answered or not live:
            return [Sender(None, True, answered)]
    return [Sender(seat, not seat.account_guessed) for seat in live or own[-1:]]


def said_in(referee: Referee, message: Message, seat: Seat, sender: Sender) -> Said:
    pm, key = pm_of(message), seat.key
    words = replace(pm.words, text=without_keys(pm.words.text, key))
    subject = without_keys(_own_subject(referee, message, pm), key)
    return Said(words, sender.authentic, subject, sender.answered, pm.attachments, pm.others)


def _take(game: LoadedGame, seat: Seat, message: Message, said: Said, reader: Reader) -> str:
    store = game.store
    store.messages.update(
        message,
        game_id=game.id,
        seat_id=seat.id,
        phase_id=game.phase.id,
        vouched=said.authentic,
        text=said.words.text,
    )
    if (
        said.authentic and not seat.confirmed
    ):  # They applied in the thread, and the address is still unproven.
        store.seats.update(seat, address="", confirmed=True)
    if said.authentic and seat.bouncing:
        for letter in store.outbox.unsent_to(seat.id):
            store.outbox.retry(letter.id)
    return players.take(game, seat, message, said, reader)


def _gm_address(referee: Referee, message: Message, pm: PrivateMessage) -> str:
    accounts = gm_accounts(referee, board_of(message))
    return next((one.address for one in accounts if user_id(referee.store, one) == pm.author_id), "")


def _answered(referee: Referee, message: Message, pm: PrivateMessage, address: str) -> Outgoing | None:
    """Only one that went to the same account, so that nobody answers another's question."""
    sent = referee.store.outbox
    if pm.replies_to and (letter := sent.with_part(address, pm.replies_to)):
        return letter
    if pm.conversation:
        return _last_asked(referee, message, address)
    number = _NUMBER.search(pm.subject)
    letters = sent.numbered(address, number[1]) if number else []
    return next((letter for letter in letters if pm_delivery.mark_of(letter) in pm.subject), None)


def _last_asked(referee: Referee, message: Message, address: str) -> Outgoing | None:
    """In a conversation: our last question that is still open, or else our last message."""
    store, by = referee.store, message.at + timedelta(seconds=message.slack) + referee.settings.clock_slack
    ours = store.outbox.latest_in_conversation(address, message.conversation, by)
    asking = (one for one in ours if any(not store.reviews.get(n).closed_at for n in one.review_ids))
    return next(asking, ours[0] if ours else None)


def _own_subject(referee: Referee, message: Message, pm: PrivateMessage) -> str:
    """A conversation's title speaks only in the message that starts it."""
    store = referee.store
    if pm.conversation and (
        store.messages.follows_another(message) or store.outbox.readers_of(pm.conversation, board_of(message))
    ):
        return ""
    return "" if is_reply(pm.subject) or _NUMBER.search(pm.subject) else pm.subject


def _warn_of_onlookers(referee: Referee, message: Message, pm: PrivateMessage) -> None:
    """Whoever is added to a conversation can read all that we have said in it."""
    store, board = referee.store, board_of(message)
    memo = f"told of onlookers in {pm.conversation} at {board}"
    if not (pm.others and pm.conversation) or store.memos.recall(memo):
        return
    for seat in map(store.seats.get, filter(None, store.outbox.readers_of(pm.conversation, board))):
        store.memos.remember(memo, "yes")
        names = [name for name in (pm.author, *pm.others) if name != seat.forum_account]
        game = store.games.name_of(seat.game_id)
        outbox.write_to_gm(referee, referee.say("gm_onlookers", game=game, name=seat.name, others=names))
