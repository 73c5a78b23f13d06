"""MyBB's private.php: one quota for all folders, a trash, and no second message of the same words."""

import re
from html import escape

from pbp.rehearsal.board.pages import html_of
from tests.boards.base import BOT, IDS, redirect
from tests.boards.messages import Messages

INBOX, SENT, TRASH = "0", "2", "4"
NAMES = {number: name for name, number in IDS.items()}


class MyBBMessages(Messages):
    box_limit = 200
    pm_flood_seconds = 0
    full_boxes = ()

    def __init__(self, clock):
        self.folders = {}
        """The bot's, by each message's id."""
        super().__init__(clock)

    @property
    def inbox(self):
        return self._in(INBOX)[::-1]

    def pm_as(self, name, html, subject="Orders", *, also_to=(), reply_to=""):
        assert len(self.folders) < self.box_limit, "the player is told that the bot's box is full"
        message = self.new_pm(name, (BOT, *also_to), subject, html, {})
        self.folders[message.id] = INBOX
        return message.id

    def withdraw_pm(self, number):
        del self.folders[number]

    def private(self, request):
        """A page's content, or a whole reply."""
        form = request.form or {}
        match form.get("action") or request.query.get("action"):
            case "send" | "do_send" if not self.may_send_pms:
                return _notice("You do not have permission to access this page.")
            case "send":
                to = f'<textarea name="to">{NAMES.get(request.query["uid"], "")}, </textarea>'
                return f'<form name="input" action="private.php">{_doing("do_send")}{to}</form>'
            case "do_send":
                return self._send(form)
            case "read":
                number = request.query["pmid"]
                return self._read(self.shown_pm(number)) if number in self.folders else _notice("Invalid PM")
            case "do_stuff":
                for number in re.findall(r"check\[(\d+)", " ".join(form)):
                    if self.folders.pop(number, TRASH) != TRASH:
                        self.folders[number] = TRASH
                return redirect("private.php")
        return self._folder(request.query["fid"], int(request.query.get("page", 1)))

    def _in(self, folder):
        return [message for message in self.messages[::-1] if self.folders.get(message.id) == folder]

    def _send(self, form):
        to, subject, text = (form["to"],), form["subject"], html_of(form["message"])
        ours = [message for message in self.messages if message.author == BOT]
        wait = ours and self.pm_flood_seconds - int((self.clock() - ours[-1].at).total_seconds())
        if any((message.to, message.subject, message.text) == (to, subject, text) for message in ours):
            return _notice("You have already submitted the same private message.")
        if wait and wait > 0:
            return _notice(f"You are trying to send a message too quickly. Please wait {wait} more seconds.")
        if len(subject) > 85:
            return _notice("The subject is too long.")
        if form["to"] in self.pms_off:
            return _notice(f"{form['to']} has private messaging disabled.")
        if form["to"] in self.full_boxes:
            return _notice(f"{form['to']} has reached their private message quota.")
        message = self.new_pm(BOT, to, subject, text, {})
        if "options[savecopy]" in form and len(self.folders) < self.box_limit:
            self.folders[message.id] = SENT
        return self.unless_lost(redirect("private.php"))

    def _folder(self, folder, page):
        messages = self._in(folder)
        rows = "".join(
            f"<tr><td>{_profile(each.to[0] if folder == SENT else each.author)}</td>"
            f'<td><input name="check[{each.id}]"></td></tr>'
            for each in messages[(page - 1) * self.per_page : page * self.per_page]
        )
        onward = f'<a class="pagination_next" href="private.php?fid={folder}&amp;page={page + 1}"></a>'
        used = min(100 * len(self.folders) / self.box_limit, 100)
        return (
            f'<span class="pmspace_used" style="width: {used}px;"></span>'
            f'<form name="pmForm" action="private.php">{_doing("do_stuff")}<table>{rows}</table></form>'
            f"{onward * (page * self.per_page < len(messages))}"
        )

    def _read(self, message):
        return (
            f'<table class="tborder"><tr><td class="thead">{escape(message.subject)}</td></tr>'
            f'<tr><td id="posts_container"><div id="posts"><div class="post"><span class="largetext">'
            f"{_profile(message.author)}</span>"
            f'<div class="post_head"><span class="post_date">{self._time(message.at)}</span>'
            f'To: {", ".join(map(_profile, message.to))}</div><div class="post_body">{message.text}</div>'
            '<div class="post_controls">'
            f'<a href="search.php?action=finduser&amp;uid={message.author_id}">Find</a></div>'
            "</div></div></td></tr></table>"
        )


def _profile(name):
    return f'<a href="member.php?action=profile&amp;uid={IDS[name]}">{name}</a>'


def _doing(action):
    return f'<input type="hidden" name="action" value="{action}">'


def _notice(text):
    return f'<table><tr><td class="trow1">{text}</td></tr></table>'
