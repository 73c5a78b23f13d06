"""Stores what was found in the bot's inbox on a forum, raw."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

import msgspec

from parsers.forums import PrivateMessage
from parsers.forums.post import NO_WORDS
from pbp.forums.changes import Revision
from pbp.forums.messages import InboxRead
from pbp.referee import Referee, sources
from pbp.referee.game.addresses import Account, account_at
from pbp.referee.sources import sending
from pbp.store import Store
from pbp.store.messages import Medium, Message


def receive(referee: Referee, board: str, read: InboxRead) -> None:
    """The messages and the cursor that passes them are committed together."""
    store = referee.store
    with store.transaction():
        for pm in read.messages:
            if not store.messages.has(_uid(board, pm.id)):
                store.messages.add(_stored(board, pm))
        for first, revision in _revisions(store, board, read):
            _add_revision(store, first, revision)
        sources.note(store, sources.inbox_at(board), cursor=read.cursor)
        if read.warning:
            words = referee.say("gm_inbox_filling", board=board, warning=read.warning)
            sending.raise_alarm(referee, sources.room_at(board), read.warning, words)
        else:
            sending.lower(referee, sources.room_at(board))


def to_recheck(referee: Referee, board: str) -> list[str]:
    """The ids of those that were sent in phases which have now closed."""
    uids = referee.store.messages.pms_of_closed_phases(board, referee.clock())
    return [uid.rpartition(" ")[2] for uid in uids]


def pm_of(message: Message) -> PrivateMessage:
    return msgspec.json.decode(message.raw, type=PrivateMessage)


def board_of(message: Message) -> str:
    return message.uid.split(" ")[1]


def gm_accounts(referee: Referee, board: str) -> list[Account]:
    accounts = map(account_at, referee.settings.gm_addresses)
    return [account for account in accounts if account and account.board == board]


def user_id(store: Store, account: Account) -> str:
    """Empty for a name that has not been looked up yet. Once it has, a change of name changes nothing."""
    return account.user if account.user.isdecimal() else store.memos.recall(f"id of {account.address}")


def note_user_id(store: Store, account: Account, found: str) -> None:
    store.memos.remember(f"id of {account.address}", found)


def _stored(board: str, pm: PrivateMessage) -> Message:
    return Message(
        uid=_uid(board, pm.id),
        medium=Medium.PM,
        at=pm.posted_at,
        slack=pm.time_slack,
        raw=msgspec.json.encode(pm),
        sender=Account(pm.author_id or "", board).address,
        link=pm.link,
        conversation=pm.conversation,
    )


def _revisions(store: Store, board: str, read: InboxRead) -> Iterator[tuple[Message, Revision]]:
    for now in read.again:
        if (first := store.messages.with_uid(_uid(board, now.id))) and pm_of(first).words != now.words:
            yield first, Revision(pm_of(first), now, whole_text=now.words.text)
    for pm_id in read.withdrawn:
        if first := store.messages.with_uid(_uid(board, pm_id)):
            yield first, Revision(pm_of(first), replace(pm_of(first), words=NO_WORDS), deleted=True)


def _add_revision(store: Store, first: Message, revision: Revision) -> None:
    """It takes the time of what it revises, so that the phase waits for it."""
    uid = f"{first.uid} changed to {sha256(revision.whole_text.encode()).hexdigest()[:16]}"
    if not store.messages.has(uid):
        raw = msgspec.json.encode(revision)
        store.messages.add(
            Message(uid=uid, medium=Medium.PRIVATE_EDIT, at=first.at, raw=raw, game_id=first.game_id)
        )


def _uid(board: str, pm_id: str) -> str:
    return f"pm {board} {pm_id}"
