"""Reads a post in a team's private thread, for that team's shared order and for words to the GM."""

from dataclasses import replace

from parsers.limits import Unreadable
from parsers.orders.reader import read_orders
from parsers.orders.reading import Kind, Reading
from parsers.words import OwnWords, Span
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import letters
from pbp.referee.intake.understanding import Reader
from pbp.referee.orders import admission, standing
from pbp.referee.orders.admission import Case
from pbp.referee.outgoing import receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.referee.sources.threads import post_of
from pbp.store.messages import Message
from pbp.store.seats import Seat

WORDS_OF_AN_ORDER = 3


def read(referee: Referee, message: Message, reader: Reader) -> str:
    """Whatever needs saying goes to its author in private."""
    game, post = LoadedGame.load(referee, message.game_id), post_of(message)
    if (seat := member_behind(game, message)) is None:
        return "onlooker"
    if post.fault:
        raise Unreadable(post.fault)
    game.store.messages.update(
        message, seat_id=seat.id, phase_id=game.phase.id, sender=post.author, text=post.words.text
    )
    reading = read_ahead(game, seat, message, reader)
    if reading.spans(Kind.LETTER):
        passed_on = letters.take(game, seat, message, post.words.text, verified=True)
        receipts.answer(game, seat, message, Verdict(VerdictKind.TALK, passed_on, is_letter=True))
    if reading.is_talk:
        return VerdictKind.TALK.value
    if reading.doubt and not _stands_out(post.words, reading.doubt.span):
        part = post.words.text[slice(*reading.doubt.span)].strip()
        receipts.answer(game, seat, message, Verdict(VerdictKind.TALK, game.say("team_talk", part=part)))
        return VerdictKind.TALK.value
    waiting = game.store.reviews.open_for_seat(game.phase.id, seat.id)
    verdict = admission.judge(Case(game, seat, message, reading, authentic=True, waiting=waiting))
    receipts.answer(game, seat, message, verdict)
    return verdict.kind.value


def read_ahead(game: LoadedGame, seat: Seat, message: Message, reader: Reader) -> Reading:
    return reader.kept(lambda: reading_of(game, seat, message, post_of(message).words), game, seat, message)


def member_behind(game: LoadedGame, message: Message) -> Seat | None:
    members = {
        name for team in game.team_orders() if team.name == message.conversation for name in team.members
    }
    author_id = post_of(message).author_id
    return next((seat for seat in game.seats() if seat.forum_id == author_id and seat.name in members), None)


def reading_of(game: LoadedGame, seat: Seat, message: Message, words: OwnWords) -> Reading:
    """Plans are talked over there, so an order must stand out as a vote does."""
    names = {
        name for team, verbs in game.team_orders().items() if seat.name in team.members for name in verbs
    }
    grammar = game.grammar(seat)
    verbs = [
        replace(verb, in_thread=True, must_stand_out=True) for verb in grammar.verbs if verb.name in names
    ]
    context = standing.context_for(game, seat, message)
    return read_orders(words, replace(grammar, verbs=verbs, fallback=None), in_thread=True, context=context)


def _stands_out(words: OwnWords, span: Span) -> bool:
    """Or else it is most likely an idea, for which the GM should not be asked nor the night be held."""
    is_marked = any(start < span[1] and span[0] < end for start, end in words.marked)
    return is_marked or len(words.text.split()) <= WORDS_OF_AN_ORDER
