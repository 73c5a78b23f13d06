"""Queues what is to be sent, in the transaction that causes it. A message's first line is its title."""

from collections.abc import Iterable, Sequence

import msgspec
from markupsafe import Markup

from engines.attachments import Attachment
from engines.events import PUBLIC, Event
from parsers.orders.order import Order
from pbp.referee import Referee
from pbp.referee.game.addresses import medium_of
from pbp.referee.game.keys import Tag, derive_key, gm_key
from pbp.referee.game.loaded import LoadedGame
from pbp.store import Store
from pbp.store.messages import Medium, Message
from pbp.store.outbox import Outgoing, Purpose
from pbp.store.remarks import Remark
from pbp.store.seats import Seat
from pbp.texts.plain import plain, unlinked

RANKS = {purpose: rank for rank, purpose in enumerate(Purpose)}
# All answers go in the order of the mails that they answer.
RANKS |= dict.fromkeys((Purpose.LOOKUP, Purpose.SHRUG), RANKS[Purpose.RECEIPT])


def paragraphs(parts: Iterable[str]) -> Markup:
    return Markup("\n\n").join(part for part in parts if part)


def write_to(
    game: LoadedGame,
    seat: Seat,
    purpose: Purpose,
    words: str,
    *,
    answering: Message | None = None,
    picture: bytes | None = None,
    attachments: Sequence[Attachment] = (),
    answer: Order | None = None,
    review_ids: tuple[int, ...] = (),
    from_gm: bool = False,
    as_a_result: bool = False,
) -> None:
    """In private, by the way that `answering` came. With no way at all, it is kept for the GM to read out."""
    game.store.seats.count_mail(seat)
    address, tag = (
        game.address_of(seat, answering.medium if answering else None),
        Tag(seat.key, str(seat.mails)),
    )
    letter = _letter(game.referee, purpose, address, tag, unlinked(words), answering)
    letter.title = f"[{game.name}] {letter.title}"
    letter.game_id, letter.seat_id, letter.phase_id = game.id, seat.id, game.phase.id
    letter.picture, letter.attachments = picture, tuple(attachments)
    if picture and letter.medium is Medium.PM:
        text = game.show("map_as_text", seat.name)
        letter.picture_text = "" if plain(text) in letter.body else str(text)
    letter.answer, letter.review_ids, letter.from_gm = answer, review_ids, from_gm
    letter.rank = RANKS[Purpose.NOTICE if as_a_result else purpose]
    game.store.outbox.add(letter)


def write_to_gm(
    referee: Referee,
    words: str,
    *,
    review_ids: tuple[int, ...] = (),
    picture: bytes | None = None,
    attachments: Sequence[Attachment] = (),
    answering: Message | None = None,
) -> None:
    """Each GM gets a message of their own."""
    for address in referee.settings.gm_addresses:
        number = int(referee.store.memos.recall("mails to gm") or 0) + 1
        referee.store.memos.remember("mails to gm", str(number))
        letter = _letter(referee, Purpose.GM, address, Tag(gm_key(referee), str(number)), words)
        letter.conversation = answering.conversation if answering else ""
        letter.review_ids, letter.picture, letter.attachments = review_ids, picture, tuple(attachments)
        referee.store.outbox.add(letter)


def write_to_outsider(referee: Referee, address: str, words: str, answering: Message | None = None) -> None:
    """To an address that belongs to no one seat. Its tag opens nothing."""
    tag = Tag(derive_key(referee.new_secret(), address, referee.clock().isoformat()), "0")
    referee.store.outbox.add(_letter(referee, Purpose.SHRUG, address, tag, words, answering))


def redirect(store: Store, letter: Outgoing, address: str, tag: str = "") -> None:
    """For one that is still unsent. It is due at once."""
    medium = medium_of(address)
    if address != letter.recipient:
        store.outbox.update(letter, parts_sent=0, part_ids="", tried_after="", conversation="", bare=False)
    store.outbox.update(
        letter,
        medium=medium,
        recipient=address,
        tag=tag or letter.tag,
        in_reply_to=letter.in_reply_to if medium is letter.medium else "",
        retry_at=None,
        error="",
        attempts=0,
    )


def post(game: LoadedGame, purpose: Purpose, words: str) -> None:
    """Posts in the thread, with the answers that were kept for the bot's next post."""
    remarks = game.store.remarks.take(game.id)
    body = game.say(
        "post",
        words=words,
        noted=[Markup(remark.text) for remark in remarks if remark.routine],
        remarks=[Markup(remark.text) for remark in remarks if not remark.routine],
    )
    game.store.outbox.add(
        Outgoing(
            medium=Medium.POST,
            purpose=purpose,
            rank=RANKS[purpose],
            game_id=game.id,
            phase_id=game.phase.id,
            recipient=game.thread,
            title=f"[{game.name}] {game.phase.name}",
            body=str(body),
            markup=msgspec.json.encode(remarks).decode(),
            created_at=game.now,
        )
    )


def take_back(game: LoadedGame, posts: Sequence[Outgoing]) -> None:
    """Withdraws posts that are unsent, and keeps their answers for the bot's next one."""
    carried = [one for post in posts for one in msgspec.json.decode(post.markup, type=list[Remark])]
    for one in (*carried, *game.store.remarks.take(game.id)):
        game.store.remarks.put(one)
    for post in posts:
        game.store.outbox.update(post, withdrawn=True)


def remark(
    game: LoadedGame, name: str, words: str, *, routine: bool = False, about: Message | None = None
) -> None:
    """It takes the place of an answer about the same message that has not been posted yet."""
    message_id = about.id if about else None
    game.store.remarks.put(
        Remark(game_id=game.id, seat=name, text=str(words), routine=routine, message_id=message_id)
    )
    game.wake()


def tell_all(
    game: LoadedGame,
    words: str,
    purpose: Purpose = Purpose.NEWS,
    *,
    privately_too: bool = False,
    attachments: Sequence[Attachment] = (),
) -> None:
    """Public words go in the thread, or to each player where there is none. Files go only in private."""
    if game.thread:
        post(game, purpose, words)
    if privately_too or attachments or not game.thread:
        for seat in game.seats():
            if seat.confirmed and game.can_reach(seat):
                write_to(game, seat, purpose, words, attachments=attachments)


def announce_deadline(game: LoadedGame, macro: str, reason: str = "", *, privately_too: bool = True) -> None:
    """Tells everyone how the clock now stands."""
    words = game.say(macro, phase=game.phase.name, deadline=with_reason(game, reason))
    tell_all(game, words, privately_too=privately_too)
    closed = game.closes_at is not None and game.closes_at <= game.now
    game.store.phases.update(game.phase, told_deadline=game.phase.deadline, told_late=closed)


def with_reason(game: LoadedGame, reason: str) -> Markup:
    """The deadline, after the GM's own words if there are any."""
    quoted = game.say("gm_writes", text=reason.strip()) if reason.strip() else ""
    return paragraphs([quoted, deadline_line(game)])


def deadline_line(game: LoadedGame) -> Markup:
    """What every message to a player ends with."""
    phase, closes_at = game.phase, game.closes_at
    return game.say(
        "deadline",
        phase=phase.name,
        deadline=game.when(phase.deadline),
        over=game.over,
        paused=game.record.paused_at is not None,
        closed=closes_at is not None and closes_at <= game.now,
    )


def news(game: LoadedGame, words: str) -> Markup:
    return game.say("news", phase=game.phase.name, words=words, deadline=deadline_line(game))


def publish(game: LoadedGame, events: Sequence[Event], *, by_gm: bool) -> None:
    """Sends events that happen between deadlines, each to its audience alone.

    What the GM does in public can void orders, so those who don't follow the thread hear of it too. In a
    game of turns they do with their next notice.
    """
    if not events or game.present is None:
        return  # they have ended the game, and its last notice tells them
    for audience in dict.fromkeys(event.to for event in events if event.answer is None):
        words = paragraphs(game.tell(e.note) for e in events if e.to == audience and e.answer is None)
        files = attached_for(events, audience)
        if isinstance(audience, str):
            write_to(game, game.seat(audience), Purpose.RELAY, news(game, words), attachments=files)
        elif audience is PUBLIC:
            tell_all(
                game, news(game, words), privately_too=by_gm and not game.phase.turn_of, attachments=files
            )
            game.store.phases.update(game.phase, news=str(paragraphs([Markup(game.phase.news), words])))
        else:
            write_to_gm(game.referee, game.say("gm_news", game=game.name, words=words), attachments=files)
    relay_answerable(game, events)


def attached_for(events: Sequence[Event], *audiences: object) -> list[Attachment]:
    return [file for e in events if e.to in audiences and e.answer is None for file in e.attachments]


def relay_answerable(game: LoadedGame, events: Sequence[Event]) -> None:
    """Each is sent by itself, so that a reply can mean only one of them."""
    for event in events:
        if event.answer and isinstance(event.to, str):
            words = game.say("answerable", words=game.tell(event.note), deadline=deadline_line(game))
            write_to(
                game,
                game.seat(event.to),
                Purpose.RELAY,
                words,
                answer=event.answer,
                attachments=event.attachments,
            )


def _letter(
    referee: Referee, purpose: Purpose, address: str, tag: Tag, words: str, answering: Message | None = None
) -> Outgoing:
    text, medium = plain(words), medium_of(address)
    asked = answering if answering and answering.medium is medium else None
    return Outgoing(
        medium=medium,
        purpose=purpose,
        rank=RANKS[purpose],
        recipient=address,
        tag=str(tag),
        title=text.partition("\n")[0],
        body=text,
        markup=str(words) if medium is Medium.PM else "",
        in_reply_to=asked.link if asked else "",
        conversation=asked.conversation if asked else "",
        created_at=referee.clock(),
    )
