"""What the stand-ins for the other forums share. Most hold their posts as HTML."""

import json
import re
from itertools import count

from pbp.forums.settings import ForumSettings
from pbp.rehearsal.board import StandInPost
from pbp.rehearsal.board.server import LoopbackServer, Reply
from tests.players import PLAYERS

BOT, BOT_ID, SECRET = "Botty", "7", "open sesame"
IDS = {BOT: BOT_ID, "Host": "10", "Ada": "11", "Bo": "12"}
IDS |= {name: str(number) for number, name in enumerate(PLAYERS, 20)}


class Choosy:
    """A board that refuses some posts for what they hold."""

    max_links = 1000
    banned_word = None

    def refusal(self, text):
        if len(re.findall("https?://", text)) > self.max_links:
            return f"You may put only {self.max_links} links in a post."
        return "That word is not allowed." if self.banned_word and self.banned_word in text else ""


class OtherBoard(Choosy, LoopbackServer):
    key = SECRET
    per_page = 5
    thread_path = ""
    login = {}  # noqa: RUF012
    quote = "<blockquote>{}</blockquote>"
    bold = "<b>{}</b>"

    def __init__(self, clock):
        super().__init__(clock)
        self.thread_url = self.url + self.thread_path
        self.settings = ForumSettings(self.url, pause_seconds=0, flood_seconds=0, **self.login)
        self.posts = []
        self.sent = []
        """What the bot posted, as it was sent."""
        self.holds_posts = self.locked = self.moderator = False
        self._numbers = count(101)
        self.post_as("Host", "Welcome")

    def post_as(self, name, html, at=None, *, guest=False):
        author_id = None if guest else IDS[name]
        self.posts.append(StandInPost(str(next(self._numbers)), name, author_id, html, at or self.clock()))
        return self.posts[-1].id

    def add_user(self, name):
        return IDS[name]

    def post_as_bot(self, text, render):
        self.sent.append(text)
        return self.post_as(BOT, render(text))

    def edit(self, post_id, html, *, marked=False):
        post = next(post for post in self.posts if post.id == post_id)
        post.text, post.edited = html, marked

    def delete(self, post_id):
        self.posts = [post for post in self.posts if post.id != post_id]

    @property
    def last_page(self):
        return (len(self.posts) - 1) // self.per_page + 1

    def on_page(self, number):
        return self.posts[(number - 1) * self.per_page : number * self.per_page]

    def pager(self, number, previous, following):
        """Fills each of two templates with its page's number, if there is such a page."""
        back = previous.format(number - 1) if number > 1 else ""
        return back + (following.format(number + 1) if number < self.last_page else "")


def json_reply(value, status=200):
    return Reply(json.dumps(value), status, {"Content-Type": "application/json"})


def redirect(to, **headers):
    return Reply("", 302, {"Location": to, **{name.replace("_", "-"): v for name, v in headers.items()}})


NOT_FOUND = Reply("Not found", 404)
