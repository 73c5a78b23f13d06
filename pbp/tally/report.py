"""A count as the GM pastes it into the thread."""

from collections.abc import Mapping

from engines.events import Note
from engines.voting import NO_LYNCH, to_lynch
from parsers.orders.reading import Doubt
from pbp.tally.count import Count, Unsure, target_of
from pbp.texts import BUILT_IN
from pbp.texts.macros import Macros

LONGEST_EXCERPT = 80
MOST_GUESSES = 3


def report(count: Count, last_post: int) -> str:
    """In the templates' markup."""
    latest = {cast.voter: cast.post for cast in count.history}
    wagons = {
        target: [(voter, latest[voter]) for voter in voters]
        for target, voters in count.ballot.wagons().items()
    }
    return _say(
        "count",
        as_of=count.hammer.post.number if count.hammer else last_post,
        wagons=wagons,
        not_voting=[player for player in count.living if player not in count.ballot.votes],
        alive=len(count.living),
        needed=to_lynch(count.living),
        hammer=count.hammer,
        no_lynch=count.hammer is not None and count.hammer.target == NO_LYNCH,
        unsure=[_unsure(unsure, count) for unsure in count.unsure],
    )


def cautions(count: Count, silent: Mapping[str, str | None], *, is_cut_short: bool) -> str:
    """For the GM alone: signs that the players or the pages are not all there."""
    outsiders = list(dict.fromkeys(post.author for post in count.outsiders))
    return _say(
        "cautions", silent=silent, outsiders=outsiders, is_cut_short=is_cut_short and not count.hammer
    )


def _say(macro: str, **facts: object) -> str:
    return str(Macros([BUILT_IN], ["tally"]).say(Note(macro, **facts)))


def _unsure(unsure: Unsure, count: Count) -> Note:
    voter, post, doubt = unsure.voter, unsure.post, unsure.doubt
    if doubt is None:
        return Note("unreadable", voter=voter, post=post)
    return Note(
        "unsure",
        voter=voter,
        post=post,
        excerpt=_excerpt(post.words.text, doubt),
        why=doubt.why.value,
        guesses=_guesses(doubt),
        has_voted_since=any(cast.voter == voter and cast.post.number > post.number for cast in count.history),
    )


def _excerpt(text: str, doubt: Doubt) -> str:
    """The doubtful words, with a little of the line before them."""
    start = max(text.rfind("\n", 0, doubt.span[0]) + 1, doubt.span[0] - LONGEST_EXCERPT // 2)
    line = text[start:].partition("\n")[0]
    return line if len(line) <= LONGEST_EXCERPT else line[: LONGEST_EXCERPT - 3] + "..."


def _guesses(doubt: Doubt) -> list[str]:
    targets = (target_of(orders[-1]) for orders in doubt.readings if orders)
    return list(dict.fromkeys(filter(None, targets)))[:MOST_GUESSES]
