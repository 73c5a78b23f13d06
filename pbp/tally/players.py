"""The players as the GM lists them, and as the thread knows them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from parsers.names import Name, match_name
from pbp.problem import Problem
from pbp.tally.count import account_key


def listed_players(lists: Sequence[str], aliases: Sequence[str]) -> list[Name]:
    """`lists` are names parted by commas or lines, and each of `aliases` is OLD=PLAYER."""
    names = [name.strip() for names in lists for name in names.replace("\n", ",").split(",") if name.strip()]
    if not names:
        raise Problem("name the living players, as in: --players Ada,Bo,Cy")
    name, times = Counter(name.casefold() for name in names).most_common(1)[0]
    if times > 1:
        raise Problem(f"{name!r} is in --players twice")
    others: dict[str, list[str]] = {name: [] for name in names}
    for alias in aliases:
        other, _, player = (part.strip() for part in alias.rpartition("="))
        match = match_name(player, [Name(name) for name in names])
        if not other or not match.sure or not match.exact:
            raise Problem(f"{alias!r} should be OTHER=PLAYER, where PLAYER is one of --players")
        others[match.sure].append(other)
    return [Name(name, tuple(others[name])) for name in names]


def with_accounts(players: Sequence[Name], authors: Collection[str]) -> list[Name]:
    """Adds the account of each player whom the GM listed with other accents, spaces or punctuation."""
    accounts = _unclaimed(players, authors)
    found = []
    for player in players:
        match = match_name(player.value, accounts)
        is_same = match.exact and match.length == len(player.value) and not _has_posted(player, authors)
        found.append(replace(player, aliases=(*player.aliases, *match.fits)) if is_same else player)
    return found


def silent_players(players: Sequence[Name], authors: Collection[str]) -> dict[str, str | None]:
    """Those with no post, each with the account that the GM may have meant."""
    accounts = _unclaimed(players, authors)
    silent = (player.value for player in players if not _has_posted(player, authors))
    return {name: match_name(name, accounts).sure for name in silent}


def _has_posted(player: Name, authors: Collection[str]) -> bool:
    own = {account_key(account) for account in (player.value, *player.aliases)}
    return any(account_key(author) in own for author in authors)


def _unclaimed(players: Sequence[Name], authors: Collection[str]) -> list[Name]:
    return [Name(author) for author in sorted(authors) if not any(_has_posted(p, [author]) for p in players)]
