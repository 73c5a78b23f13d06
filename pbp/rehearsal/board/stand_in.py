"""The stand-in board: its threads, its users, and the requests that phpBB's forms make."""

import secrets
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from pbp.clock import Clock
from pbp.forums.settings import ForumSettings
from pbp.rehearsal.board import pages
from pbp.rehearsal.board.pages import StandInPost
from pbp.rehearsal.board.private_messages import BOT, INVALID_FORM, BoardWithMessages
from pbp.rehearsal.board.server import Reply, Request

PER_PAGE = 10
COOKIE = "phpbb3_demo_sid"


class StandInBoard(BoardWithMessages):
    """Use it in a `with`. Its thread starts with one post, as any thread does."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.thread_url = f"{self.url}viewtopic.php?t=1"
        self.password = secrets.token_hex(8)
        self.settings = ForumSettings(
            self.url, user=BOT, password=self.password, pause_seconds=0, form_wait_seconds=0, flood_seconds=0
        )
        self.posts: list[StandInPost] = []
        """The game's thread."""
        self._other_threads: dict[str, list[StandInPost]] = {}
        self._private: set[str] = set()
        self.sessions: set[str] = set()
        """The bot's. Clear it to log the bot out."""
        self.wrong_passwords = 0
        self.locked = False
        self.moderator = False
        """The bot may lock the game's thread, and post in it while it is locked."""
        self.login_wall = False
        self.holds_posts = False
        """The bot's posts go to the moderators."""
        self.timeout_after_post = False
        """The bot's posts land, but are not answered."""
        self._numbers = count(1)
        self.add_user(BOT)
        self.post_as("Host", "The game is played in this thread.")

    def add_thread(self, *, private: bool = False) -> str:
        with self.lock:
            topic = str(len(self._other_threads) + 2)
            self._other_threads[topic] = []
            self._private |= {topic} if private else set()
            self.post_as("Host", "A further thread.", thread=(url := f"{self.url}viewtopic.php?t={topic}"))
            return url

    def posts_in(self, thread: str) -> list[StandInPost]:
        return self._other_threads.get(thread.rpartition("t=")[2], self.posts)

    def rename(self, name: str, new_name: str) -> None:
        with self.lock:
            self.users[new_name] = self.users.pop(name)
            for post in chain(self.posts, *self._other_threads.values(), self.messages):
                if post.author_id == self.users[new_name]:
                    post.author = new_name

    def post_as(
        self, name: str, bbcode: str, at: datetime | None = None, *, guest: bool = False, thread: str = ""
    ) -> str:
        with self.lock:
            author_id = None if guest else self.add_user(name)
            post = StandInPost(str(next(self._numbers)), name, author_id, bbcode, at or self.clock())
            self.posts_in(thread).append(post)
            return post.id

    def edit(self, post_id: str, bbcode: str, *, marked: bool = False) -> None:
        with self.lock:
            post = next(post for post in self.posts_in(self._topic_of(post_id)) if post.id == post_id)
            post.text, post.edited = bbcode, marked

    def delete(self, post_id: str) -> None:
        with self.lock:
            posts = self.posts_in(self._topic_of(post_id))
            posts.remove(next(post for post in posts if post.id == post_id))

    def save(self, folder: Path) -> Path:
        """Writes the whole thread as one page."""
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "thread.html"
        path.write_text(pages.page("The game", "".join(map(pages.post, self.posts))), encoding="utf-8")
        return path

    def answer(self, request: Request) -> Reply:
        logged_in = request.cookie(COOKIE) in self.sessions
        topic = self._topic_of(request.query["p"]) if "p" in request.query else request.query.get("t", "")
        match request.path:
            case "/" | "/index.php":
                return self._page(request, "Board index", "")
            case "/ucp.php" if logged_in and request.query.get("i") == "pm":
                return self._control_panel(request)
            case "/ucp.php":
                return self._log_in(request)
            case "/viewtopic.php" if logged_in or not (self.login_wall or topic in self._private):
                return self._topic(request, topic)
            case "/mcp.php" if logged_in and self.moderator:
                return self._set_lock(request)
            case "/posting.php" if logged_in:
                return self._reply(request, topic)
            case "/memberlist.php" if logged_in and (user := self.users.get(request.query.get("un", ""))):
                return self._page(request, "Profile", f'<a href="./search.php?author_id={user}">Posts</a>')
            case "/memberlist.php" if logged_in and request.query.get("u") in self.users.values():
                return self._page(request, "Profile", "")
            case "/viewtopic.php" | "/posting.php":
                return self._login_form(request)
        return self._page(request, "Information", pages.message("That does not exist."), 404)

    def _topic_of(self, post_id: str) -> str:
        threads = {"1": self.posts, **self._other_threads}
        return next((topic for topic in threads if any(post.id == post_id for post in threads[topic])), "")

    def _page(self, request: Request, title: str, body: str, status: int = 200) -> Reply:
        user = (BOT, self.users[BOT]) if request.cookie(COOKIE) in self.sessions else None
        return Reply(pages.page(title, body, user), status)

    def _topic(self, request: Request, topic: str) -> Reply:
        if topic not in ("1", *self._other_threads) or not (posts := self.posts_in(topic)):
            return self._page(request, "Information", pages.message("The topic does not exist."), 404)
        if "p" in request.query:
            start = [post.id for post in posts].index(request.query["p"])
        else:
            start = min(int(request.query.get("start", 0)), len(posts) - 1)
        start -= start % PER_PAGE
        shown = "".join(map(pages.post, posts[start : start + PER_PAGE]))
        if self.moderator and topic == "1" and request.cookie(COOKIE) in self.sessions:
            shown += pages.moderators_tools(topic, self.locked)
        return self._page(request, "The game", pages.pager(topic, start, PER_PAGE, len(posts)) + shown)

    def _set_lock(self, request: Request) -> Reply:
        if question := self._unconfirmed(request, {}):
            return question
        self.locked = request.query["action"] == "lock"
        return self._page(request, "Information", pages.message("It is done."))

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

    def _reply(self, request: Request, topic: str) -> Reply:
        if self.locked and topic == "1" and not self.moderator:
            return self._page(request, "Information", pages.message("This topic is locked."))
        last, may_lock = self.posts_in(topic)[-1].id, self.moderator and topic == "1"
        hidden = {"form_token": self._token, "topic_cur_post_id": last}
        form = request.form or {}
        error = self._refusal(form) if form else ""
        if error or not form or form.get("topic_cur_post_id", last) != last:
            action = f"./posting.php?mode=reply&t={topic}"
            box = f'<input type="checkbox" name="lock_topic" {"checked" * self.locked}>' * may_lock
            body = pages.form("postform", action, hidden, error, pages.ENTRIES["postform"] + box)
            return self._page(request, "Post a reply", body)
        if may_lock:
            self.locked = "lock_topic" in form
        if self.holds_posts:
            return self._page(request, "Information", pages.message("It has to be approved by a moderator."))
        number = self.post_as(BOT, form["message"], thread=topic)
        self._last_wrote = self.clock()
        location = f"./viewtopic.php?p={number}#p{number}"
        return Reply("", 302, {"Location": location}, withheld=self.timeout_after_post)
