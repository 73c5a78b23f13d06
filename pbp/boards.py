"""The client for each forum that a game is played on."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from urllib.parse import urlsplit

from parsers.forums import Post
from parsers.requests import Ask, read_requests
from parsers.roster import ASK_FOR_HEADER, LONGEST_NAME, Entrant
from pbp.catalog import find_engine
from pbp.config import Config, board_name
from pbp.forums.board import Board
from pbp.forums.changes import ThreadRead
from pbp.forums.hosts import host_of
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import ForumTrouble, PasswordRefused
from pbp.problem import Problem
from pbp.referee import Referee, sources
from pbp.referee.game.house_rules import read_house_rules
from pbp.referee.gm.new_game import Plan, Thread
from pbp.referee.sources import private_messages
from pbp.store.games import Game

_NOT_TO_PLAY = re.compile(
    r"(?i)\b(?:in|up|join|as|for|to) (?:an? |the )?"
    r"(?:replace(?:ment)?|sub(?:stitute)?|reserve|back-?up|spec(?:tate|tator)?|watch|co-?(?:mod|host))\b"
)


def settings_for(config: Config, url: str) -> ForumSettings:
    """A board with no section in the config is read as a guest."""
    if not host_of(url):
        raise Problem(f'"{url}" is not a thread\'s address. It should start with https://')
    parts = urlsplit(url)
    same_host = [
        forum for forum in config.forums if urlsplit(forum.url).netloc.lower() == parts.netloc.lower()
    ]
    same_host.sort(key=lambda forum: (url.startswith(forum.url), len(forum.url)))
    return same_host[-1] if same_host else ForumSettings(url=f"{parts.scheme}://{parts.netloc}/")


def settings_at(config: Config, board: str) -> ForumSettings:
    """For a forum's private messages. One that has left the config has no account to read them with."""
    named = (forum for forum in config.forums if board_name(forum) == board)
    return next(named, ForumSettings(url=f"https://{board}", by_hand=True))


def open_board(referee: Referee, settings: ForumSettings) -> Board:
    return Board(settings, referee.clock, password_refused=is_refused(referee, settings))


def is_refused(referee: Referee, settings: ForumSettings) -> bool:
    return referee.store.memos.recall(_memo(settings)) == _fingerprint(settings)


def note_password(referee: Referee, settings: ForumSettings, *, refused: bool) -> None:
    """A refused password is not tried again, even after a restart, until it is changed or checked."""
    referee.store.memos.remember(_memo(settings), _fingerprint(settings) if refused else "")


def with_thread(referee: Referee, config: Config, plan: Plan, url: str) -> Plan:
    """Reads the thread's last page, and looks up the roster's accounts."""
    config.require_secrets("forum")
    settings = settings_for(config, url.strip().strip("<>"))
    with _visiting(referee, settings) as board:
        url, policy = board.normal_url(url), read_house_rules(find_engine(plan.game), plan.rules)[1]
        thread = Thread(url, board.can_post(url), board.end_of(url))
        if policy.get("lock_at_night"):
            thread = replace(thread, can_lock=board.can_lock(url))
        if policy.get("private_messages", True) and _takes_messages(referee, config, board, settings):
            thread = replace(thread, board=board_name(settings))
        # A list of names alone is a list of the forum's members.
        named = [
            replace(one, account=one.name) if thread.board and _is_a_bare_name(one) else one
            for one in plan.roster
        ]
        roster = _with_ids(board, named)
        _check_not_swapped(board, roster)
        return replace(plan, thread=thread, roster=roster)


def start_reading(referee: Referee, board: Board, name: str) -> None:
    """What the bot was sent before pbp came is left alone. The GM must be known before anything is read."""
    store, source = referee.store, sources.inbox_at(name)
    if not store.sources.named(source).cursor:
        cursor = board.inbox_end()
        with store.transaction():
            store.sources.note(source, cursor=store.sources.named(source).cursor or cursor)
    for account in private_messages.gm_accounts(referee, name):
        if not private_messages.user_id(store, account):
            private_messages.note_user_id(store, account, board.user_id(account.user) or "")


def _check_gms(referee: Referee, board: str) -> None:
    for account in private_messages.gm_accounts(referee, board):
        if not private_messages.user_id(referee.store, account):
            raise Problem(f'the forum has no member called "{account.user}". Mend gm_account in the config.')


def _takes_messages(referee: Referee, config: Config, board: Board, settings: ForumSettings) -> bool:
    """With a mailbox, a game can do without them, as it must on a board that gives the bot none."""
    try:
        if board.has_messages():
            board.inbox_end()
            start_reading(referee, board, board_name(settings))
            _check_gms(referee, board_name(settings))
            return True
    except ForumTrouble:
        if not config.has_mailbox:
            raise
    return False


def those_who_are_in(referee: Referee, config: Config, url: str) -> list[Entrant]:
    """Who has posted in the thread to join, and not withdrawn since, in the order of their first posts."""
    config.require_secrets("forum")
    with _visiting(referee, settings := settings_for(config, url)) as board:
        posters = board.posters(board.normal_url(url))
        gms = {board.user_id(gm.user) for gm in private_messages.gm_accounts(referee, board_name(settings))}
    joined = [one for one in posters if one.id not in gms and _last_word(one.posts) is Ask.JOIN]
    if not joined:
        raise Problem(f'nobody has posted "/in", or the like, at {url}')
    return [Entrant(one.name[:LONGEST_NAME], account=one.name, account_id=one.id) for one in joined]


def _last_word(posts: Sequence[Post]) -> Ask | None:
    asks = [
        Ask.LEAVE if _NOT_TO_PLAY.search(post.words.text, *one.span) else one.ask
        for post in posts
        for one in sorted(read_requests(post.words.text), key=lambda one: one.span)
        if one.ask in (Ask.JOIN, Ask.LEAVE)
    ]
    return asks[-1] if asks else None


def private_thread(referee: Referee, config: Config, game: Game, url: str) -> tuple[str, ThreadRead]:
    """A team's thread, with its last page. The bot must be able to read it, and a guest must not."""
    settings = settings_for(config, url.strip().strip("<>"))
    if not game.thread or settings != settings_for(config, game.thread) or settings.by_hand:
        raise Problem("a team's thread must be on the forum where pbp reads the game's own.")
    with _visiting(referee, settings) as board:
        end = board.end_of(url := board.normal_url(url))
    try:
        Board(replace(settings, user="", password="", api_key=""), referee.clock).end_of(url)
    except ForumTrouble:
        return url, end
    raise Problem(
        "anyone can read that thread, without logging in. Move it where only the team and the bot can."
    )


def account_id(referee: Referee, config: Config, url: str, account: str) -> str:
    """Empty where the board won't say. The first post under that name then gives it."""
    if not (url and account):
        return ""
    with _visiting(referee, settings_for(config, url)) as board:
        board.normal_url(url)  # The thread tells the software, which the site's front page may not.
        return board.user_id(account) or ""


@contextmanager
def _visiting(referee: Referee, settings: ForumSettings) -> Iterator[Board]:
    try:
        yield (board := open_board(referee, settings))
        if isinstance(board.login_trouble, PasswordRefused) and not is_refused(referee, settings):
            raise board.login_trouble
    except PasswordRefused:
        note_password(referee, settings, refused=True)
        raise


def _is_a_bare_name(entrant: Entrant) -> bool:
    """As an account, one of digits alone would be taken for somebody else's user id."""
    return entrant == Entrant(entrant.name) and not entrant.name.isdecimal()


def _with_ids(board: Board, roster: Sequence[Entrant]) -> list[Entrant]:
    return [
        replace(one, account_id=board.user_id(one.account) or "")
        if one.account and not one.account_id
        else one
        for one in roster
    ]


def _check_not_swapped(board: Board, roster: Sequence[Entrant]) -> None:
    differing = [one for one in roster if one.account and one.account.casefold() != one.name.casefold()]
    mostly_unknown = 2 * sum(not one.account_id for one in differing) > len(differing) > 1
    if mostly_unknown and all(board.user_id(one.name) for one in differing):
        raise Problem(f"the forum knows the roster's names, and not its accounts. {ASK_FOR_HEADER}")


def _memo(settings: ForumSettings) -> str:
    return f"password refused at {settings.url}"


def _fingerprint(settings: ForumSettings) -> str:
    return sha256(f"{settings.user}\n{settings.password}\n{settings.api_key}".encode()).hexdigest()
