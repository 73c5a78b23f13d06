"""MyBB's private messages, at private.php."""

from collections.abc import Collection
from itertools import islice

from parsers.forums import PrivateMessage
from parsers.forums.software.mybb import MyBB
from parsers.forums.source import attribute, first, number_in, text_of
from parsers.forums.times import Calendar
from pbp.forums.accounts.mybb import REFRESH, flood_in
from pbp.forums.folders import NO_ROOM, FolderInbox, Listing, Row
from pbp.forums.messages import Cursor, Outgoing, Sent
from pbp.forums.trouble import (
    ForumTrouble,
    MayNotSend,
    MessageRefused,
    MessagesOff,
    OurBoxFull,
    PicturesRefused,
    TheirBoxFull,
    UnknownUser,
)
from pbp.forums.visitor import Answer

SENT, TRASH = "private.php?fid=2", "private.php?fid=4"
FORM = "form[name=input]"
COPIES_KEPT = 5
"""The latest sent messages, any of which may still have to be looked for."""
MOST_REPEATS = 20
REFUSALS = {
    "message quota": TheirBoxFull,
    "messaging disabled": MessagesOff,
    "ignore list": MessagesOff,
    "buddy list": MessagesOff,
    "not registered": UnknownUser,
}


class MyBBInbox(FolderInbox):
    forum: MyBB
    received = "private.php?fid=0"
    sent = (SENT,)
    subject_length = 80  # Of 85, which leaves room to number a repeat.

    def end(self) -> Cursor:
        cursor = super().end()
        copies = [row.id for folder in (SENT, TRASH) for row in self.listing(self.base + folder).rows]
        return Cursor(cursor.last, max([cursor.origin, *copies]), cursor.read_at)

    def listing(self, url: str) -> Listing:
        answer = self.account.members_page(url)
        page = answer.source
        if not (folder := first(page.soup, "form[name=pmForm]")):
            raise ForumTrouble(f"the board does not show the bot its messages: {self.account.said(answer)}")
        rows = [
            Row(
                int(number_in(str(box["name"]), r"(\d+)")),
                self.forum.user_id(attribute(row, "a[href*='uid='], a[href*='user-']", "href")),
            )
            for box in folder.select("input[name^='check[']")
            if (row := box.find_parent("tr"))
        ]
        # The bar's width is exact. Its label is rounded, and says 100% with room for one more.
        used = number_in(attribute(page.soup, ".pmspace_used", "style"), r"width: *(\d+)")
        following = page.link(attribute(page.soup, "a.pagination_next", "href"))
        return Listing(rows, following, answer.served, int(used or 0))

    def message(self, number: int) -> PrivateMessage | None:
        page = self.account.members_page(link := self._link(number)).source
        parts = [first(page.soup, f"#posts {part}") for part in (".largetext", ".post_date", ".post_body")]
        author, time, body = parts
        if not (author and time and body):
            return None
        calendar = Calendar(self.forum.zone(page) or page.zone, page.now, live=True)
        sent = calendar.place(self.forum.shown_time(time))
        readers = [
            text_of(reader)
            for reader in page.soup.select("#posts .post_head > a[href]")
            if self.forum.user_id(str(reader["href"])) != self.member.user_id
        ]
        pair = text_of(author).casefold(), self.account.settings.user.casefold()
        message = PrivateMessage(
            id=str(number),
            author=text_of(author),
            author_id=self.forum.author_id(author),
            posted_at=sent.at,
            time_slack=sent.slack,
            link=link,
            position=number,
            subject=text_of(first(page.soup, "table.tborder:has(#posts_container) .thead")),
            others=tuple(name for name in readers if name.casefold() not in pair),
        )
        return self.forum.with_body(message, body)

    def spare(self, cursor: Cursor) -> list[int]:
        """Sent copies and the trash count against the quota too."""
        copies = [*islice(self.rows(SENT), COPIES_KEPT, None), *self.rows(TRASH)]
        # Some databases would give the highest number out again, and the cursor has passed it.
        spare = [number for number in super().spare(cursor) if number != cursor.last]
        return spare + [row.id for row in copies if row.id > cursor.origin]

    def delete(self, numbers: Collection[int]) -> None:
        folder = self.account.members_page(self.base + self.received)
        action, fields = self.account.form(folder, "form[name=pmForm]", "folder")
        for _ in "to the trash", "out of it":
            self.visitor.post(action, fields | {f"check[{each}]": "1" for each in numbers} | {"delete": "1"})

    def send(self, message: Outgoing) -> Sent:
        if message.pictures:
            raise PicturesRefused("MyBB takes no attachments in private messages")
        compose = self.account.members_page(f"{self.base}private.php?action=send&uid={message.to}")
        if not first(compose.source.soup, FORM) and self.forum.recognises(compose.source):
            said = self.account.said(compose)
            raise MayNotSend(f"the board does not let the bot send private messages: {said}")
        action, fields = self.account.form(compose, FORM, "message")
        if not (name := attribute(compose.source.soup, "input[name=to]", "value") or _typed_name(compose)):
            raise UnknownUser(f"the board has no user {message.to}")
        before = self.listing(self.base + SENT)
        if before.percent_full >= 100:  # It would be sent with no copy kept, and so could not be looked for.
            raise OurBoxFull(f"the bot's inbox is full; {NO_ROOM}")
        fields |= {"to": name, "message": message.part}
        fields |= {"options[savecopy]": "1", "options[disablesmilies]": "1"}
        self._submit(action, fields, self.subject(message))
        known = {row.id for row in before.rows}
        try:
            copies = [row.id for row in self.listing(self.base + SENT).rows if row.id not in known]
        except ForumTrouble as trouble:  # Even a lost session must not have it sent again.
            raise ForumTrouble(str(trouble), trouble.retry_after) from None
        return Sent(str(copies[0]), "", self._link(copies[0])) if copies else Sent("", "", "")

    def _submit(self, action: str, fields: dict[str, str], subject: str) -> None:
        """For five hours, MyBB takes the same words to the same user only under another subject."""
        for count in range(1, MOST_REPEATS + 1):
            numbered = f"{subject} ({count})" if count > 1 else subject
            answer = self.visitor.post(action, fields | {"subject": numbered})
            if "private.php" in (answer.location or attribute(answer.source.soup, REFRESH, "content")):
                return
            if "already submitted" not in (said := self.account.said(answer)):
                break
        if not self.forum.recognises(answer.source):
            raise ForumTrouble(f"the board did not say whether it took the message: {said}")
        kind = next((kind for words, kind in REFUSALS.items() if words in said), MessageRefused)
        raise flood_in(said) or kind(f"the board refused the message: {said}")

    def _link(self, number: int) -> str:
        return f"{self.base}private.php?action=read&pmid={number}"


def _typed_name(compose: Answer) -> str:
    field = first(compose.source.soup, "textarea[name=to]")
    return field.get_text().strip().removesuffix(",") if field else ""


INBOX = MyBBInbox
