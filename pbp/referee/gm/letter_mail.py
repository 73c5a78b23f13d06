"""Mails players' letters to the GM."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from markupsafe import Markup

from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.intake import letters
from pbp.store.letters import Letter
from pbp.texts.moments import when

GATHER = timedelta(minutes=30)
"""The least time between two mails of letters."""
TO_A_MAIL = 25


def send_letters(referee: Referee) -> None:
    store, now = referee.store, referee.clock()
    if not store.letters.any_untold():
        return
    last = store.memos.recall("told of letters")
    if last and timedelta() <= now - datetime.fromisoformat(last) < GATHER:
        return
    with store.transaction():
        store.memos.remember("told of letters", now.isoformat())
        waiting = store.letters.untold()
        for start in range(0, len(waiting), TO_A_MAIL):
            batch = waiting[start : start + TO_A_MAIL]
            words = referee.say(
                "gm_letters",
                items=[_item(referee, letter) for letter in batch],
                numbers=[letter.id for letter in batch],
                games=list(dict.fromkeys(store.games.name_of(letter.game_id) for letter in batch)),
                desk_url=referee.settings.desk_url,
            )
            letters.write_to_gm_about(referee, batch, words)


def describe(referee: Referee, letter: Letter) -> Markup:
    store, game = referee.store, referee.store.games.get(letter.game_id)
    return referee.say(
        "letter",
        number=letter.id,
        game=game.name,
        name=store.seats.get(letter.seat_id).name,
        at=when(letter.at, ZoneInfo(game.time_zone)),
        link=store.messages.get(letter.message_id).link if letter.in_thread else "",
        text=letter.text,
        verified=letter.verified,
        who_reads=letters.who_reads(referee, letter),
    )


def _item(referee: Referee, letter: Letter) -> Markup:
    """A game that can't be loaded must not keep the others' letters from the GM."""
    try:
        return describe(referee, letter)
    except Exception as fault:
        log_fault(f"letter {letter.id} could not be shown", fault)
        return referee.say("not_shown", label="", command="letters", number=letter.id)
