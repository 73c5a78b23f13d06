"""phpBB's private messages, in the user control panel."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from bs4 import Tag

from parsers.forums import PrivateMessage
from parsers.forums.source import Source, attribute, first, number_in, text_of
from parsers.forums.times import Calendar, Placed, exact_time
from pbp.forums.accounts.phpbb import PLAINLY, PhpBBAccount
from pbp.forums.folders import FolderInbox, Listing, Row
from pbp.forums.messages import Outgoing, Sent
from pbp.forums.trouble import (
    Flooded,
    ForumTrouble,
    MayNotSend,
    MessageRefused,
    MessagesOff,
    OutOfOrder,
    PicturesRefused,
    UnknownUser,
)
from pbp.forums.visitor import Answer

PANEL = "ucp.php?i=pm"
FORM = "form#postform"
NAME = ":is(.username, .username-coloured)"


class PhpBBInbox(FolderInbox):
    account: PhpBBAccount
    # Without `release`, a message that fits is let in ahead of older ones that are held back.
    received = f"{PANEL}&folder=inbox&release=1"
    # In this order, since a message moves from one to the other when its recipient looks in.
    sent = f"{PANEL}&folder=outbox", f"{PANEL}&folder=sentbox"
    subject_length = 120

    def listing(self, url: str) -> Listing:
        answer = self._panel(url)
        page = answer.source
        if not (folder := first(page.soup, "form#viewfolder")):
            raise ForumTrouble(f"the board does not show the bot its messages: {self.account.said(answer)}")
        rows = [
            Row(int(number), self._user_id(row), withdrawn=bool(first(row, ".error")))
            for row in folder.select("li.row")
            if (number := attribute(row, "input[name^=marked_msg_id]", "value")).isdecimal()
        ]
        return Listing(
            rows,
            page.link(attribute(folder, ".pagination :is(a[rel=next], .next a)", "href")),
            answer.served,
            int(number_in(text_of(first(folder, ".inner > p")), r"(\d+) ?%") or 0),
            holds_back=bool(first(folder, ".notice a[href*='release=1']")),
        )

    def message(self, number: int) -> PrivateMessage | None:
        answer = self.account.members_page(self._link(number))
        page = answer.source
        if not (post := first(page.soup, "div.post.pm")) or not (body := first(post, ".content")):
            return None
        author = text_of(first(post, f".postprofile {NAME}"))
        ours = text_of(first(page.soup, f"#username_logged_in {NAME}"))
        readers = map(text_of, post.select(f"p.author :is(a, {NAME})"))
        calendar = Calendar(_zone(page) or page.zone, page.now, live=True)
        # Its author can edit it until we first list it, so only the time of the edit proves anything.
        mark = first(post, ".postbody > .notice")
        sent = (
            calendar.place(_without_names(mark))
            if mark
            else self._exact_time(number) or calendar.place(_without_names(first(post, "p.author")))
        )
        message = PrivateMessage(
            id=str(number),
            author=author,
            author_id=self._user_id(first(post, ".postprofile")),
            posted_at=sent.at,
            time_slack=sent.slack,
            edited=bool(mark),
            edited_at=sent.at if mark else None,
            link=self._link(number),
            position=number,
            subject=text_of(first(post, "h3")),
            replies_to=self._our_part_in_history(page),
            others=tuple(name for name in readers if name not in (author, ours)),
            attachments=tuple(map(_file_name, post.select("dl.file, dl.thumbnail"))),
        )
        return self.forum.with_body(message, body)

    def delete(self, numbers: Collection[int]) -> None:
        marked = {f"marked_msg_id[{index}]": str(number) for index, number in enumerate(numbers)}
        form = marked | {"cur_folder_id": "0", "mark_option": "delete_marked", "submit_mark": "Go"}
        answer = self.visitor.post(f"{self.base}{PANEL}&folder=inbox", form)
        if first(answer.source.soup, "form#confirm"):  # Or else the bot may not delete messages.
            self.account.confirm(answer)

    def can_attach(self) -> bool:
        return _takes_files(self._compose(""))

    def send(self, message: Outgoing) -> Sent:
        answer = self._compose(message.to)
        if message.pictures and not _takes_files(answer):
            raise PicturesRefused("the board takes no attachments in private messages")
        text = PLAINLY | {"subject": self.subject(message), "message": message.part}
        for picture in message.pictures:
            action, fields = self.account.form(answer, FORM, "message")
            files = {"fileupload": (picture.name, picture.content)}
            answer = self.account.submit(action, fields | text | {"add_file": "Add"}, files)
            if first(answer.source.soup, ".error") or not first(answer.source.soup, FORM):
                raise PicturesRefused(f"the board refused {picture.name}: {self.account.said(answer)}")
        action, fields = self.account.form(answer, FORM, "message")
        answer = self.account.submit(action, fields | text | {"post": "Submit"})
        onward = attribute(answer.source.soup, "#message a[href*='mode=view']", "href")
        if number := number_in(onward, r"[?&]p=(\d+)"):
            return Sent(number, "", self._link(int(number)))
        said = self.account.said(answer)
        if not first(answer.source.soup, FORM):
            raise ForumTrouble(f"the board did not say whether it took the message: {said}")
        if "so soon after" in said:
            raise Flooded(said, self.forum.flood_seconds)
        raise MessageRefused(f"the board refused the message: {said}")

    def _panel(self, url: str) -> Answer:
        try:
            return self.account.members_page(url)
        except OutOfOrder:  # Which is how it answers for a part of the panel that is switched off.
            index = self.account.members_page(f"{self.base}index.php").source
            if first(index.soup, "a[href*='folder=inbox']"):
                raise
            raise MayNotSend("the board has switched private messages off") from None

    def _compose(self, user_id: str) -> Answer:
        answer = self._panel(f"{self.base}{PANEL}&mode=compose&u={user_id}")
        page, said = answer.source.soup, self.account.said(answer)
        if not first(page, f"{FORM} textarea[name=message]"):
            if not self.forum.recognises(answer.source):
                raise ForumTrouble(f"the board shows no message form: {said}")
            said = text_of(first(page, "form#viewfolder p > strong")) or said
            raise MayNotSend(f"the board does not let the bot send private messages: {said}")
        addressed = [each["name"] for each in page.select("input[name^=address_list]")]
        if user_id and addressed != [f"address_list[u][{user_id}]"]:
            profile = self.account.members_page(f"{self.base}memberlist.php?mode=viewprofile&u={user_id}")
            if profile.status == 404:
                raise UnknownUser(f"the board has no user {user_id}")
            raise MessagesOff(f"they take no private messages: {said}")
        return answer

    def _exact_time(self, number: int) -> Placed | None:
        """The page shows the minute. The form for a reply has the second, in its quote."""
        form = self.account.members_page(f"{self.base}{PANEL}&mode=compose&action=quote&p={number}").source
        quote = text_of(first(form.soup, "textarea[name=message]"))
        return exact_time(number_in(quote, r'^\[quote=(?:"[^"]*"|\S+)[^\]]*? time=(\d+)'))

    def _our_part_in_history(self, page: Source) -> str:
        """Each message of ours starts a history of its own."""
        for entry in page.soup.select("#topicreview .postbody[id^=pr]"):
            if self._user_id(first(entry, "p.author")) == self.member.user_id:
                return str(entry["id"]).removeprefix("pr")
        return ""

    def _user_id(self, within: Tag | None) -> str | None:
        """A name is no link for one who may not see profiles, but the count of posts still is."""
        if not within:
            return None
        posts = attribute(within, "a[href*='author_id=']", "href")
        profile = attribute(within, f"a{NAME}", "href")
        return self.forum.user_id(profile) or number_in(posts, r"author_id=(\d+)") or None

    def _link(self, number: int) -> str:
        return f"{self.base}{PANEL}&mode=view&p={number}"


def _takes_files(form: Answer) -> bool:
    return bool(first(form.source.soup, "input[name=fileupload]"))


def _without_names(line: Tag | None) -> str:
    """A user may be named like a date."""
    return " ".join(line.find_all(string=True, recursive=False)) if line else ""


def _file_name(entry: Tag) -> str:
    shown = text_of(first(entry, "a.postlink")) or attribute(entry, "img[title]", "title")
    return re.sub(r" \([\d.,]+ \w+\).*", "", shown or text_of(first(entry, "dd:last-child")))


def _zone(page: Source) -> tzinfo | None:
    """The footer has the offset as it is now, and in a title the name, which also knows the past."""
    for span in page.soup.select("#nav-footer span[title]"):
        if found := re.fullmatch(r"UTC([+-]\d\d:\d\d)?", text_of(span)):
            with suppress(KeyError, ValueError, OSError):
                return ZoneInfo(str(span["title"]).replace(" ", "_"))
            return datetime.strptime(found[1] or "Z", "%z").tzinfo
    return None


INBOX = PhpBBInbox
