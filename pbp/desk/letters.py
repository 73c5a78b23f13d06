"""Players' letters to the GM, and the answers."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request, url_for

from pbp.desk.context import REFUSALS, Page, referee, tell, typed
from pbp.desk.loading import load_games
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import letters
from pbp.store.letters import Letter
from pbp.store.messages import Message
from pbp.store.seats import Seat

pages = Blueprint("letters", __name__, url_prefix="/letters")


@dataclass(frozen=True)
class Card:
    letter: Letter
    game: LoadedGame
    seat: Seat
    message: Message

    @property
    def who_reads(self) -> str:
        return letters.who_reads(self.game.referee, self.letter)


@pages.get("")
def tray() -> str:
    waiting = referee().store.letters.open()
    games = load_games(referee(), {letter.game_id for letter in waiting}).games
    cards = [_card(letter, games[letter.game_id]) for letter in waiting if letter.game_id in games]
    return render_template("letters.html", cards=cards, stranded=len(waiting) - len(cards))


@pages.get("/<int:letter_id>")
def letter(letter_id: int, refusal: str = "") -> str:
    found = referee().store.letters.find(letter_id) or abort(404)
    card = _card(found, LoadedGame.load(referee(), found.game_id))
    return render_template("letter.html", card=card, refusal=refusal)


@pages.post("/<int:letter_id>")
def answer(letter_id: int) -> Page:
    try:
        if "close" in request.form:
            return tell(letters.close(referee(), letter_id), url_for(".tray"))
        return tell(letters.answer(referee(), letter_id, typed("text")), url_for(".tray"))
    except REFUSALS as refusal:
        return letter(letter_id, str(refusal)), 422


def _card(letter: Letter, game: LoadedGame) -> Card:
    return Card(
        letter, game, game.store.seats.get(letter.seat_id), game.store.messages.get(letter.message_id)
    )
