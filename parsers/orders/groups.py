"""Joins a name to its amount, and names into lists, so that "2 wizards and a cleric" is one token."""

import re
from collections.abc import Sequence

from parsers.orders.lexicon import Language
from parsers.orders.order import ALL, HALF
from parsers.orders.parts import W
from parsers.orders.tokens import EDGE, Item, Token, link

_SHARES: dict[str, int | str] = {"all": ALL, "every": ALL, "half": HALF, "both": 2}
_SHARES |= dict.fromkeys(("a", "an", "another"), 1)
_BEFORE_A_NAME = ("of", "x", "remaining", "available", "unit", "units", W.ARTICLE, W.FILLER)
_NUMBERED = re.compile(r"(.+ )(\d{1,9})")
_LONGEST_LIST = 50


def grouped(tokens: list[Token], language: Language) -> list[Token]:
    for join in (_counted, _listed):
        joined, token = list[Token](), tokens[0] if tokens else EDGE
        while token.word:
            last = join(token, language) if token.items or join is _counted else token
            joined.append(token)
            token = last.after
        if len(joined) < len(tokens):
            link(joined)
        tokens = joined
    return tokens


def _absorb(token: Token, last: Token, items: Sequence[Item], tags: frozenset[str]) -> Token:
    token.span, token.items, token.number, token.mentions = (token.span[0], last.span[1]), items, None, ()
    token.tags = tags
    return last


def _counted(token: Token, language: Language) -> Token:
    """As in "3 of my wizards", "all four monsters" and "warriors x20". Returns the last token taken."""
    kinds = language.lexicon.counted_kinds
    if token.items:
        mark = token.after
        count = mark.after if mark.has("x", ":", "(") else mark if mark.word[:1] == "x" else EDGE
        counts_the_next = count is not mark and count.after.word[:1].isalpha()
        if count.number is None or kinds.isdisjoint(token.kinds) or counts_the_next:
            return token
        return _absorb(token, count, [token.items[0]._replace(amount=count.number)], token.tags | {W.COUNTED})
    last = token.after.after if token.after.word == "and" and token.after.after.number else token
    if token.number and token.before.has(",", ";", W.SO) and last.after.has(W.ORDER, W.TOWARDS, W.WILL, "on"):
        _numbered(token, language)
    amount = _SHARES.get(token.word) if token.number is None else token.number
    if amount is None or (token.word[0].isdigit() and token.word.endswith(("st", "nd", "rd", "th"))):
        return token
    for name in token.onwards(5):
        if name.items and not name.has(W.ME, W.SELF, W.PLAYER) and not kinds.isdisjoint(name.kinds):
            last = name.after if name.after.has("unit", "units") else name
            tags = name.tags - {W.GUESSED, W.TITLE} | {W.COUNTED}
            return _absorb(token, last, [name.items[0]._replace(amount=amount)], tags)
        is_adjective = name.has(W.UNKNOWN, W.COMMON, W.PRAISE) and W.NAME in name.after.tags
        is_count = amount == ALL and name.number is not None
        if W.PROP in name.tags:
            return token
        owned = name.after.after if name.after.word == "'s" else name.after
        if name.items and kinds.isdisjoint(name.kinds) and not kinds.isdisjoint(owned.kinds):
            return _counted_past_an_owner(token, amount, name, owned)
        if not (is_adjective or is_count or name.has(*_BEFORE_A_NAME)):
            break
    if token.word == "one" and token.after.word == "of":
        token.tags |= {W.VAGUE}
    return token


def _counted_past_an_owner(token: Token, amount: int | str, owner: Token, name: Token) -> Token:
    """As in "half of Eyrie's men". The owner is left for a slot, unless it is named again."""
    owner.tags |= {W.OWNER}
    name.items, name.tags = [name.items[0]._replace(amount=amount)], name.tags | {W.COUNTED}
    if any(one.names == owner.names for one in name.onwards(6)):
        return _absorb(token, name, name.items, name.tags)
    return _absorb(token, owner.before, (), frozenset({W.FILLER}))


def _numbered(token: Token, language: Language) -> None:
    """The last of "Goblins 1-3 rest, 4 guards" is a name."""
    model = next((one for one in token.backwards(30) if W.UNIT in one.tags), None)
    if model and (items := _series(model.items[-1], token, False, language)):
        _absorb(token, token, items, frozenset({W.NAME, W.UNIT}))


def _listed(token: Token, language: Language) -> Token:
    """Returns the last token of the list that this one begins."""
    items, last, kinds = list(token.items), token, token.kinds
    best, is_an_army = (token, 1), W.COUNTED in token.tags and W.STOP in token.before.tags
    while len(items) < _LONGEST_LIST and (found := _next_in_list(last, items[-1], language)):
        marks, last, more = found
        kinds = kinds.intersection(*(one.values for one in more))
        if not kinds or (_opens_a_clause(last) and not _may_be_a_subject(token)):
            break
        items += more
        # After a bare comma, a player's name may be who is addressed, or a signature.
        is_plain = (
            more[0].amount is not None or W.NUMBER in last.tags or not last.has(W.PLAYER, W.SELF, W.ME, W.WE)
        )
        is_a_subject = not is_an_army and _opens_a_clause(last) and W.NAME in last.tags
        if W.AND in marks or W.BREAK in marks or (is_plain and not is_a_subject):
            best = last, len(items)
    last, size = best
    if size == 1:
        return token
    roles = (token.tags | last.tags) & {W.UNIT, W.PLAYER, W.COUNTED, *[W.ALLY] * last.has(W.WE)}
    return _absorb(token, last, items[:size], roles | {W.NAME})


def _next_in_list(last: Token, item: Item, language: Language) -> tuple[set[str], Token, list[Item]] | None:
    marks, token = set[str](), last.after
    if token.word == "through" and token.after.number:
        return (
            ({"-"}, token.after, series) if (series := _series(item, token.after, True, language)) else None
        )
    for _ in range(4):
        is_stress = token.has("himself", "herself") and not marks
        if not is_stress and (
            token.items or not token.has(",", "and", "plus", "+", "-", "\n", W.ARTICLE, "also")
        ):
            break
        marks |= token.tags
        token = token.after
    if token.number is not None and marks and W.BREAK not in marks:
        return (marks, token, series) if (series := _series(item, token, "-" in marks, language)) else None
    opens = W.PLAYER in last.tags and last.before.has(W.STOP) and W.PAUSE not in marks
    is_me = token.word == "i" and (W.UNIT in last.tags or opens)  # "Wren and I"
    items = [Item(language.me, token.span)] if is_me else list(token.items)
    if not items:
        return None
    is_counted = items[0].amount is not None and item.amount is not None
    if W.BREAK in marks or "-" in marks:
        is_bulleted = "-" in marks and last.lead.word == "-" and token.after.has(W.STOP)
        return (marks, token, items) if is_bulleted or (is_counted and token.after.has(W.STOP)) else None
    return (marks, token, items) if is_counted or marks & {",", W.AND} else None


def _series(item: Item, number: Token, is_range: bool, language: Language) -> list[Item]:
    """The later names in "Goblins 1 and 2" and "Goblins 1-3"."""
    series = _NUMBERED.fullmatch(next(iter(item.values.values()))[0])
    if not series or number.number is None:
        return []
    first = int(series[2]) + 1 if is_range else number.number
    names = [f"{series[1]}{each}" for each in range(first, min(number.number + 1, first + _LONGEST_LIST))]
    kinds = language.names.kinds
    found = [Item({kind: [name] for kind in kinds[name]}, number.span) for name in names if name in kinds]
    return found if len(found) == len(names) else []


def _opens_a_clause(token: Token) -> bool:
    after = token.after.after if W.FILLER in token.after.tags else token.after
    is_fate = W.PAST in after.tags and W.ORDER in after.tags
    is_addressed = W.UNIT in token.tags and after.has("to", ":")
    return is_fate or is_addressed or after.has(W.VERB, W.AUXILIARY, W.WILL, "'s")


def _may_be_a_subject(token: Token) -> bool:
    lead = token.lead
    is_counted = W.COUNTED in token.tags and lead.has(W.NAME)  # "from the Gate 4 men and a wizard march"
    is_an_object = lead.has(W.ORDER, W.PREPOSITION, W.NAME, W.PAST)
    is_led_on = lead.has(W.INTENT, W.WANT, W.MOTION, "with") and lead.word != "to"
    return is_counted or is_led_on or not is_an_object
