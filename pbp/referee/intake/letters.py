"""Letters: players' words for the GM in person, and the GM's answers."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from parsers.decisions import says_close
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game import log
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import allowances, outbox
from pbp.store.letters import Letter
from pbp.store.messages import Message
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat, Standing
from pbp.texts.plain import plain

A_DAY, UNVERIFIED_A_DAY, AFTER_LEAVING_A_DAY = 20, 5, 5


def take(game: LoadedGame, seat: Seat, message: Message, text: str, *, verified: bool) -> Markup:
    """Keeps a letter for the GM, and returns what its sender is to be told."""
    if not game.store.letters.has(seat.id, message.id, text):
        what, limit = ("letters", A_DAY) if verified else ("unverified letters", UNVERIFIED_A_DAY)
        if allowances.spend(game, seat, what, limit) < 0:
            return game.say("too_many_letters", limit=limit, verified=verified)
        _keep(game, seat, message, text, in_thread=message.in_thread, verified=verified)
    return game.say("letter_taken", theirs=verified and not message.in_thread)


def take_after_leaving(game: LoadedGame, seat: Seat, message: Message) -> None:
    """From an address that the seat once had. The answer goes there, and tells nothing of the game."""
    left = allowances.spend(game, seat, "letters after leaving", AFTER_LEAVING_A_DAY)
    if left < 0:
        return
    _keep(game, seat, message, message.text, former_address=message.sender)
    words = game.say("letter_after_leaving", game=game.name, is_last=left == 0)
    outbox.write_to_outsider(game.referee, message.sender, words, message)


def write_to_gm_about(
    referee: Referee, letters: Sequence[Letter], words: str, answering: Message | None = None
) -> None:
    """A reply to this message can answer them."""
    before = referee.store.outbox.last_id()
    outbox.write_to_gm(referee, words, answering=answering)
    tags = [mail.tag for mail in referee.store.outbox.after(before)]
    for letter in letters:
        referee.store.letters.update(letter, mails=(*letter.mails, *tags))


def decide(referee: Referee, letter_id: int, text: str) -> str:
    """Carries out what the GM typed: "close", or an answer."""
    return close(referee, letter_id) if says_close(text) else answer(referee, letter_id, text)


def answer(referee: Referee, letter_id: int, text: str) -> str:
    """It goes back the way that the letter came, and closes it. Returns what was done, in words."""
    with referee.store.transaction():
        letter, text = find_open(referee, letter_id), _not_empty(text)
        game, seat = LoadedGame.load(referee, letter.game_id), referee.store.seats.get(letter.seat_id)
        message = referee.store.messages.get(letter.message_id)
        if letter.in_thread:
            words = game.say(
                "remark", name=seat.name, link=message.link, words=game.say("gm_answers", text=text)
            )
            outbox.remark(game, seat.name, words)
        else:
            if _writer_has_left(letter, seat):
                _send_after_leaving(game, seat, letter, text, message)
            else:
                _send(game, seat, text, letter.text, message)
            referee.store.letters.update(letter, answer_id=referee.store.outbox.last_id())
        referee.store.letters.update(letter, closed_at=game.now, answer=text)
        return log.done(game, "answer", name=seat.name, in_thread=letter.in_thread)


def close(referee: Referee, letter_id: int) -> str:
    """For a letter that needs no answer."""
    with referee.store.transaction():
        letter = find_open(referee, letter_id)
        game = LoadedGame.load(referee, letter.game_id)
        referee.store.letters.update(letter, closed_at=game.now)
        return log.done(game, "close_letter", name=referee.store.seats.get(letter.seat_id).name)


def write(game: LoadedGame, name: str, text: str) -> str:
    """To one player, unasked and in private."""
    seat = game.player(name)
    _send(game, seat, _not_empty(text))
    return log.done(game, "write", name=seat.taken_over_by or seat.name)


def leave_with_their_writer(game: LoadedGame, seat: Seat) -> None:
    """Before the seat changes hands. Letters and their answers are a person's, and no part of its history."""
    for letter in game.store.letters.of_holder(seat.id):
        came_by = game.store.messages.get(letter.message_id).medium
        game.store.letters.update(letter, former_address=game.address_of(seat, came_by))
        if letter.answer_id:
            game.store.outbox.update(game.store.outbox.get(letter.answer_id), seat_id=None)


def who_reads(referee: Referee, letter: Letter) -> str:
    seat = referee.store.seats.get(letter.seat_id)
    if _writer_has_left(letter, seat) and not letter.in_thread:
        return plain(referee.say("who_reads_answer_after_leaving", name=seat.name))
    return plain(referee.say("who_reads_answer", name=seat.name, in_thread=letter.in_thread))


def find_open(referee: Referee, letter_id: int) -> Letter:
    letter = referee.store.letters.find(letter_id)
    if letter is None:
        raise Problem(f"there is no letter {letter_id}.")
    if letter.closed_at:
        raise Problem(f"letter {letter_id} is already {'answered' if letter.answer else 'closed'}.")
    return letter


def _keep(game: LoadedGame, seat: Seat, message: Message, text: str, **more: Any) -> None:
    game.store.letters.add(
        Letter(game_id=game.id, seat_id=seat.id, message_id=message.id, at=message.at, text=text, **more)
    )


def _not_empty(text: str) -> str:
    if not text.strip():
        raise Problem("there are no words to send.")
    return text.strip()


def _writer_has_left(letter: Letter, seat: Seat) -> bool:
    return letter.former_address is not None or seat.standing is Standing.REMOVED


def _send_after_leaving(game: LoadedGame, seat: Seat, letter: Letter, text: str, message: Message) -> None:
    former = letter.former_address
    address = game.address_of(seat, message.medium) if former is None else former
    if not address:
        raise Problem(f"its writer has left {game.name}, and I have no way to reach them. Close the letter.")
    words = game.say("answer_after_leaving", game=game.name, text=text, answering=letter.text)
    outbox.write_to_outsider(game.referee, address, words, message)


def _send(game: LoadedGame, seat: Seat, text: str, asked: str = "", message: Message | None = None) -> None:
    if seat.standing is Standing.REMOVED:
        raise Problem(f"{seat.name} has left {game.name}. Write to them yourself.")
    if not game.can_reach(seat):
        raise Problem(f"{seat.name} has no address or account at which I can write to them in private.")
    words = game.say("from_the_gm", text=text, answering=asked, deadline=outbox.deadline_line(game))
    outbox.write_to(game, seat, Purpose.RELAY, words, answering=message, from_gm=True)
