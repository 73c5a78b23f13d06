"""The client for each forum that a game is played on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from urllib.parse import urlsplit

from parsers.roster import Entrant
from pbp.config import Config
from pbp.forums.board import Board
from pbp.forums.hosts import host_of
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import PasswordRefused
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.gm.new_game import Plan, Thread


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
    with _visiting(referee, settings_for(config, url.strip().strip("<>"))) as board:
        url = board.normal_url(url)
        thread = Thread(url, board.can_post(url), board.end_of(url))
        return replace(plan, thread=thread, roster=_with_ids(board, plan.roster))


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


def _with_ids(board: Board, roster: Sequence[Entrant]) -> list[Entrant]:
    return [
        replace(one, account_id=board.user_id(one.account) or "") if one.account else one for one in roster
    ]


def _memo(settings: ForumSettings) -> str:
    return f"password refused at {settings.url}"


def _fingerprint(settings: ForumSettings) -> str:
    return sha256(f"{settings.user}\n{settings.password}\n{settings.api_key}".encode()).hexdigest()
