"""What the tagger learns from: words as the reader sees them, each with the roles that it may have."""

import re
import tomllib
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from itertools import cycle

from parsers.markup import words_of_bbcode
from parsers.orders.account import Account
from parsers.orders.lexicon import Language
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind
from parsers.orders.tagger import Odds, features
from pbp.referee.orders.standing import context_for
from pbp.store.messages import Medium, Message
from tests.first_sight.score import ASK, HERE, NO_ORDER, messages_in, opened

TALK, ORDER, DOUBT = range(3)
ANY = frozenset({TALK, ORDER, DOUBT})
MARKS = {"{": ORDER, "«": DOUBT, "}": TALK, "»": TALK}
MARKED = sorted((HERE / "tagger" / "marked").glob("*.txt"))
MENDED = HERE / "tagger" / "marked" / "mended.txt"
"""Those that it once got wrong, which count three times."""
WRAPPERS = sorted((HERE / "wrappers").glob("*.toml"))
PLAIN_ORDERS = {
    "three-kings-night": "scan Mira",
    "mafia-vigilante": "shoot Boris",
    "kingdom": "raise levies",
    "echo-deep": "Grik takes the west tunnel",
    "underdark": "hire 2 wizards in Gate",
    "crown-melee": "attack Milo",
}


@dataclass
class Example:
    words: list = field(default_factory=list)
    roles: list = field(default_factory=list)
    has_a_doubt: bool = False
    """It is somewhere among the words that may have any role."""


@cache
def setting(opening):
    game, seat = opened(opening)
    message = Message(uid="", medium=Medium.MAIL, at=game.now + timedelta(minutes=1), raw=b"")
    return game.grammar(seat), context_for(game, seat, message, ())


def passage_of(opening, text):
    return Passage(text, None, Language(setting(opening)[0]))


def own_text(text, by):
    return words_of_bbcode(text).text if by == "post" else text


def marked_lines(path):
    for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
        if heading := re.fullmatch(r"## (\S+) (mail|post)", line):
            opening, by = heading.groups()
        else:
            yield opening, own_text(line.replace("¶", "\n"), by)


def from_marks(opening, marked):
    text, roles, role = "", [], TALK
    for letter in marked:
        if letter in MARKS:
            role = MARKS[letter]
        else:
            text += letter
            roles.append(role)
    tokens = passage_of(opening, text).tokens
    return Example([*map(features, tokens)], [{max(roles[slice(*one.span)])} for one in tokens])


def from_wrappers(path):
    orders = cycle(PLAIN_ORDERS.items())
    for kind, wrappers in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for wrapper, (opening, order) in zip(wrappers, orders, strict=False):
            example = from_marks(opening, wrapper.replace("{}", f"{{{order}}}"))
            if kind == "unsettling":
                example.roles = [one if ORDER in one else ANY for one in example.roles]
                example.has_a_doubt = True
            yield example


def from_batch(path):
    """A batch says what a message means but not where, which is left to the tables."""
    for message in messages_in(path):
        opening, means = message["opening"], message["means"]
        passage = passage_of(opening, own_text(message["text"], message["by"]))
        words = [*map(features, passage.tokens)]
        if means == NO_ORDER:
            yield Example(words, [{TALK}] * len(words))
            continue
        account = untagged(passage, opening)
        if means != ASK:
            label = passage_of(opening, means)
            yield Example([*map(features, label.tokens)], [{ORDER}] * len(label.tokens))
            is_all = orders_in(account) == orders_in(untagged(label, opening))
            roles = {token: roles_of(one, account, is_all) for one in account.clauses for token in one.tokens}
            yield Example(words, [roles.get(token, {TALK, ORDER}) for token in passage.tokens])
        elif orders_in(account):
            yield Example(words, [ANY] * len(words), has_a_doubt=True)


def untagged(passage, opening):
    """What the tables make of it alone, so that the tagger is not taught its own opinions."""
    passage.odds = dict.fromkeys(passage.tokens, Odds(0.5, 0.5, 0))
    return Account(passage, setting(opening)[1], None)


def orders_in(account):
    return sorted(f"{order.verb} {order.args}" for order in account.draft.outcome()[0])


def roles_of(clause, account, is_all):
    """`is_all` says that the tables found every order, so any other clause is talk or tells of one again."""
    if 0 < account.thoughts.settled_to >= clause.span[0]:
        return ANY
    if clause.kind in (Kind.WITHDRAWAL, Kind.KEEPING) or (clause.step and not clause.step.question):
        return {ORDER}
    is_near = any(one.step for one in clause.sentence.clauses) and not clause.is_under(W.REASON)
    is_named = any(token.names & step.names for token in clause.tokens for step in account.draft.new)
    may_be_one = not is_all or (not clause.is_under(W.AGO, W.NOT) and (clause.frame or is_near or is_named))
    return {TALK, ORDER} if may_be_one else {TALK}


def examples(batches, wrappers):
    paths = [*MARKED, *[MENDED] * 2]
    marked = (from_marks(*line) for path in paths for line in marked_lines(path))
    wrapped = (one for path in wrappers for one in from_wrappers(path))
    labelled = (one for path in batches for one in from_batch(path))
    return [one for one in (*marked, *wrapped, *labelled) if one.words]
