"""The questions with which `pbp init` fills in a first config."""

from dataclasses import replace
from urllib.parse import urlsplit

import click

from pbp.cli.common import say
from pbp.clock import system_clock
from pbp.config import MailSettings, checked_mail
from pbp.config.starter import UNKNOWN, Answers, provider_of
from pbp.forums.account import account_kind
from pbp.forums.board import Board
from pbp.forums.hosts import host_of
from pbp.forums.settings import ForumSettings
from pbp.forums.site import Site
from pbp.problem import Problem
from pbp.texts.plain import printable


def ask_all() -> Answers:
    """Each answer about the forum is tried at once, and asked for again if it fails."""
    answers = Answers(address="", gm_address="")
    while thread := _ask("The address of the game's thread (Enter to play by mail alone)").strip("<>"):
        try:
            forum, needs = _board_behind(thread)
        except Problem as problem:
            say(f"That did not work: {problem}")
            continue
        answers = replace(answers, thread=thread)
        if needs:
            answers = replace(answers, forum=_log_in(forum, thread, needs))
        break
    if answers.forum and answers.forum.gm_account:
        return _with_mailbox(answers) if click.confirm("Take orders by mail too?") else answers
    say("pbp needs a mailbox of its own, since it has no private messages to use.")
    return _with_mailbox(answers)


def _board_behind(thread: str) -> tuple[ForumSettings, tuple[str, ...]]:
    """Also what a login there needs: nothing, where pbp can only read."""
    if not host_of(thread):
        raise Problem("a thread's address starts with https://")
    root = ForumSettings(url=urlsplit(thread)._replace(path="/", query="", fragment="").geturl())
    software, found = Site(root, system_clock, password_refused=False).locate(thread)
    kind = account_kind(software)
    say(
        f"That is {software.title}."
        + ("" if kind else " pbp cannot post there, so you will paste its reports.")
    )
    return ForumSettings(url=found.base or root.url), kind.needs if kind else ()


def _log_in(forum: ForumSettings, thread: str, needs: tuple[str, ...]) -> ForumSettings | None:
    """It has a `gm_account` if the bot has private messages."""
    say("pbp needs an account of its own there. Register one for it, if you have not.")
    while True:
        forum = replace(
            forum,
            user=click.prompt("The bot's user name", default=forum.user or None).strip(),
            password=click.prompt("Its password", hide_input=True) if "password" in needs else "",
            api_key=click.prompt("Its API key", hide_input=True).strip() if "api_key" in needs else "",
        )
        board = Board(forum, system_clock)
        try:
            say(" ".join(board.check(thread)))
            break
        except Problem as problem:
            if not click.confirm(printable(f"That did not work: {problem}\nTry again?"), default=True):
                return None
    try:
        board.inbox_end()
    except Problem as problem:
        say(f"The bot has no private messages: {problem}")
        return forum
    return replace(forum, gm_account=_own_account(board, forum.user))


def _own_account(board: Board, bot: str) -> str:
    while True:
        name = click.prompt("Your own user name there, for reviews and letters").strip()
        if name.casefold() == bot.casefold():
            say("That is the bot's. You need an account of your own.")
        elif found := board.user_id(name):
            return found if {",", ";", "#"} & set(name) else name  # which the config would misread
        else:
            say(f'The forum has no member called "{name}". Check the spelling.')


def _with_mailbox(answers: Answers) -> Answers:
    is_reached = answers.forum is not None and bool(answers.forum.gm_account)
    while True:
        address = click.prompt("The address of a mailbox for pbp alone").strip()
        own = "" if is_reached else click.prompt("Your own mail address").strip()
        try:
            checked_mail(MailSettings(address, own), needs_gm=not is_reached)
            break
        except Problem as problem:
            say(str(problem))
    provider = provider_of(address)
    if provider is UNKNOWN:
        imap, smtp = (click.prompt(f"Its {server} server").strip() for server in ("IMAP", "SMTP"))
        provider = replace(provider, imap=imap, smtp=smtp)
    password = _ask(f"To log in, it needs {provider.login} (Enter to fill that in later)", hidden=True)
    return replace(answers, address=address, gm_address=own, provider=provider, password=password)


def _ask(question: str, *, hidden: bool = False) -> str:
    return str(click.prompt(question, default="", show_default=False, hide_input=hidden)).strip()
