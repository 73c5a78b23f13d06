"""The stand-in board: one thread, its users, and the requests that phpBB's forms make."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from html import escape
from itertools import count
from pathlib import Path

from pbp.clock import Clock
from pbp.forums.settings import ForumSettings
from pbp.rehearsal.board import pages
from pbp.rehearsal.board.pages import StandInPost
from pbp.rehearsal.board.server import LoopbackServer, Reply, Request

BOT = "GM Assistant"
PER_PAGE = 10
MAX_LENGTH = 60_000
COOKIE = "phpbb3_demo_sid"
INVALID_FORM = "The submitted form was invalid. Try submitting again."


class StandInBoard(LoopbackServer):
    """Use it in a `with`. Its thread starts with one post, as any thread does."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.thread_url = f"{self.url}viewtopic.php?t=1"
        self.password = secrets.token_hex(8)
        self.settings = ForumSettings(
            self.url, user=BOT, password=self.password, pause_seconds=0, form_wait_seconds=0, flood_seconds=0
        )
        self.posts: list[StandInPost] = []
        self.users: dict[str, str] = {}
        self.sessions: set[str] = set()
        """The bot's. Clear it to log the bot out."""
        self.wrong_passwords = 0
        self.flood_seconds = 0
        self.locked = False
        self.login_wall = False
        self.holds_posts = False
        """The bot's posts go to the moderators."""
        self.timeout_after_post = False
        """The bot's posts land, but are not answered."""
        self._token = secrets.token_hex(20)
        self._numbers = count(1)
        self.add_user(BOT)
        self.post_as("Host", "The game is played in this thread.")

    def add_user(self, name: str) -> str:
        with self.lock:
            return self.users.setdefault(name, str(len(self.users) + 2))

    def rename(self, name: str, new_name: str) -> None:
        with self.lock:
            self.users[new_name] = self.users.pop(name)
            for post in self.posts:
                if post.author_id == self.users[new_name]:
                    post.author = new_name

    def post_as(self, name: str, bbcode: str, at: datetime | None = None, *, guest: bool = False) -> str:
        with self.lock:
            author_id = None if guest else self.add_user(name)
            self.posts.append(
                StandInPost(str(next(self._numbers)), name, author_id, bbcode, at or self.clock())
            )
            return self.posts[-1].id

    def edit(self, post_id: str, bbcode: str, *, marked: bool = False) -> None:
        with self.lock:
            post = self.posts[self._index(post_id)]
            post.text, post.edited = bbcode, marked

    def delete(self, post_id: str) -> None:
        with self.lock:
            del self.posts[self._index(post_id)]

    def save(self, folder: Path) -> Path:
        """Writes the whole thread as one page."""
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "thread.html"
        path.write_text(pages.page("The game", "".join(map(pages.post, self.posts))), encoding="utf-8")
        return path

    def answer(self, request: Request) -> Reply:
        logged_in = request.cookie(COOKIE) in self.sessions
        match request.path:
            case "/" | "/index.php":
                return self._page(request, "Board index", "")
            case "/ucp.php":
                return self._log_in(request)
            case "/viewtopic.php" if logged_in or not self.login_wall:
                return self._topic(request)
            case "/posting.php" if logged_in:
                return self._reply(request)
            case "/memberlist.php" if logged_in and (user := self.users.get(request.query.get("un", ""))):
                return self._page(request, "Profile", f'<a href="./search.php?author_id={user}">Posts</a>')
            case "/viewtopic.php" | "/posting.php":
                return self._login_form(request)
        return self._page(request, "Information", pages.message("That does not exist."), 404)

    def _index(self, post_id: str) -> int:
        return [post.id for post in self.posts].index(post_id)

    def _page(self, request: Request, title: str, body: str, status: int = 200) -> Reply:
        user = (BOT, self.users[BOT]) if request.cookie(COOKIE) in self.sessions else None
        return Reply(pages.page(title, body, user), status)

    def _topic(self, request: Request) -> Reply:
        if "p" in request.query and any(post.id == request.query["p"] for post in self.posts):
            start = self._index(request.query["p"])
        elif request.query.get("t") == "1" and self.posts:
            start = min(int(request.query.get("start", 0)), len(self.posts) - 1)
        else:
            return self._page(request, "Information", pages.message("The topic does not exist."), 404)
        start -= start % PER_PAGE
        posts = "".join(map(pages.post, self.posts[start : start + PER_PAGE]))
        return self._page(request, "The game", pages.pager(start, PER_PAGE, len(self.posts)) + posts)

    def _login_form(self, request: Request, error: str = "") -> Reply:
        form = pages.form("login", "./ucp.php?mode=login", {"form_token": self._token}, error)
        return self._page(request, "Login", form)

    def _log_in(self, request: Request) -> Reply:
        if request.form is None:
            return self._login_form(request)
        if request.form.get("form_token") != self._token:
            return self._login_form(request, INVALID_FORM)
        if (request.form.get("username"), request.form.get("password")) != (BOT, self.password):
            self.wrong_passwords += 1
            return self._login_form(request, "That password is incorrect.")
        self.sessions.add(session := secrets.token_hex(16))
        return Reply("", 302, {"Location": "./index.php", "Set-Cookie": f"{COOKIE}={session}; Path=/"})

    def _reply(self, request: Request) -> Reply:
        if self.locked:
            return self._page(request, "Information", pages.message("This topic is locked."))
        hidden = {"form_token": self._token, "topic_cur_post_id": self.posts[-1].id}
        form = request.form or {}
        error = self._refusal(form) if form else ""
        if error or not form or form.get("topic_cur_post_id", self.posts[-1].id) != self.posts[-1].id:
            action = "./posting.php?mode=reply&t=1"
            return self._page(request, "Post a reply", pages.form("postform", action, hidden, error))
        if self.holds_posts:
            return self._page(request, "Information", pages.message("It has to be approved by a moderator."))
        number = self.post_as(BOT, form["message"])
        location = f"./viewtopic.php?p={number}#p{number}"
        return Reply("", 302, {"Location": location}, withheld=self.timeout_after_post)

    def _refusal(self, form: Mapping[str, str]) -> str:
        if form.get("form_token") != self._token:
            return INVALID_FORM
        if not 0 < len(escape(form.get("message", ""))) <= MAX_LENGTH:
            return f"A message has 1 to {MAX_LENGTH} characters."
        last = next((post.at for post in reversed(self.posts) if post.author == BOT), None)
        if last and 0 <= (self.clock() - last).total_seconds() < self.flood_seconds:
            return "You cannot make another post so soon after your last."
        return ""
