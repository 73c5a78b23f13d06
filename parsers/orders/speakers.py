"""Who is spoken to, and who "he" or "she" is."""

from parsers.names import find_names
from parsers.orders.english import SENTENCE_ENDS, words
from parsers.orders.grammar import PLAYERS
from parsers.orders.mood import Mood
from parsers.orders.naming import read_name
from parsers.orders.opening import Opening
from parsers.orders.passage import Passage

_NARRATION_REACH = 40
_GREETINGS = words("hi hello hey")
_ADDRESSING = words("@ to tell ask warn hey dear")


def addresses_another(passage: Passage, opening: Opening) -> bool:
    """As in "Bo, attack Blackwater" and "tell Bo: attack Blackwater"."""
    at = passage.tokens.skip(opening.start, _ADDRESSING, 2)
    is_greeting = passage.words[at] in _GREETINGS and opening.end == at + 1
    name = 0 < opening.end - at < 4 and not is_greeting and read_name(passage, PLAYERS, at, expected=False)
    return bool(name and name.exact and name.end == opening.end and name.options != [passage.grammar.me])


def players_named(passage: Passage, start: int, end: int) -> list[str | None]:
    return [name for _, name in _places_of_players(passage, start, end)]


def narrates_self(passage: Passage, at: int) -> Mood:
    """Whether the "she" here is the writer, as in Ada's "Ada grits her teeth. She attacks"."""
    named = _places_of_players(passage, max(0, at - _NARRATION_REACH), at)
    opens = SENTENCE_ENDS | words(', "')
    actors = [name for place, name in named if passage.words[place - 1] in opens] or [n for _, n in named[:1]]
    if actors[-1:] == [passage.grammar.me]:
        return Mood.ORDER
    return Mood.UNSURE if not actors or passage.grammar.me in actors else Mood.TALK


def _places_of_players(passage: Passage, start: int, end: int) -> list[tuple[int, str | None]]:
    tokens = passage.tokens
    offset = tokens.starts[start]
    found = find_names(tokens.text[offset : tokens.starts[end]], passage.grammar.vocabulary.get(PLAYERS, ()))
    return [(tokens.index_at(offset + span[0], start), match.sure) for span, match in found]
