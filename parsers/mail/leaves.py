"""Sorts a mail's parts into its body, its attached text files, and the files that are not read."""

import re
from dataclasses import dataclass, field
from email.message import Message
from itertools import islice

from parsers.limits import Unreadable
from parsers.mail.html import WORD, visible_words
from parsers.mail.mime import bytes_of, file_name, parse, text_of

PLAIN, HTML = "text/plain", "text/html"
SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")
WINMAIL = ("application/ms-tnef", "application/vnd.ms-tnef")
GMAIL_REACTION = "text/vnd.google.email-reaction+json"
# A mail program adds these by itself, and they hold no words of the sender's.
TRIMMINGS = re.compile(
    r"application/(?:(?:x-)?pkcs7-signature|pgp-(?:signature|keys|encrypted)|applefile)|text/(?:x-)?vcard"
)
STRUCK_OUT = re.compile(r"<(?:s|strike|del)[\s>]|line-through", re.IGNORECASE)
MAX_WRAPPINGS = 2
"""Outlook may sign a winmail.dat, or put a signed mail in one."""
WORDS_COMPARED = 50
SHARE_THAT_MAY_DIFFER = 0.2
"""Two honest versions differ in their links and lists."""


@dataclass
class Leaves:
    body: list[Message] = field(default_factory=list)
    """There are several if pictures stand between them."""
    html: list[Message] = field(default_factory=list)
    """The body's HTML, even where its plain version is the one that is read."""
    text_files: list[Message] = field(default_factory=list)
    other_files: list[Message] = field(default_factory=list)
    reactions: list[Message] = field(default_factory=list)


def leaves_of(message: Message) -> Leaves:
    sorter = _Sorter()
    body = sorter.body_of(message, is_whole_mail=True)
    if sorter.spare_body and not any(text_of(part).strip() for part in body):
        body = [part for spare in sorter.spare_body for part in sorter.body_of(spare)]
    sorter.leaves.body = body
    return sorter.leaves


class _Sorter:
    def __init__(self) -> None:
        self.leaves = Leaves()
        self.spare_body: list[Message] = []
        """The copy in a winmail.dat, which usually repeats the body beside it."""
        self._wrappings = 0

    def body_of(self, part: Message, *, is_whole_mail: bool = False) -> list[Message]:
        """The texts that make up its body. All else in it is filed in `leaves`."""
        kind, name = part.get_content_type(), file_name(part).lower()
        if part.get_content_maintype() == "multipart":
            return self._body_of_multipart(part)
        attached = part.get_content_disposition() == "attachment"
        if not attached and (kind == GMAIL_REACTION or _is_marked_as_reaction(part)):
            self.leaves.reactions.append(part)
        elif kind in (PLAIN, HTML) and (is_whole_mail or not (name or attached)):
            self.leaves.html += [part] * (kind == HTML)
            return [part]
        elif kind in SMIME or name == "smime.p7m" or kind in WINMAIL or name == "winmail.dat":
            return self._unwrapped(part, is_winmail=kind in WINMAIL or name == "winmail.dat")
        elif not part.is_multipart() and (name.endswith(".txt") or (kind == PLAIN and "." not in name)):
            self.leaves.text_files.append(part)
        elif not TRIMMINGS.fullmatch(kind):
            self.leaves.other_files.append(part)
        return []

    def _body_of_multipart(self, part: Message) -> list[Message]:
        if not part.is_multipart():
            raise Unreadable("the mail says that it has parts, but none can be found")
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if part.get_content_subtype() != "alternative":
            return [leaf for child in children for leaf in self.body_of(child)]
        # Apple Mail keeps the files in its HTML version alone, so each version is looked through.
        bodies = [self.body_of(child) for child in children]
        if any(bodies):  # then a version that we can't read, as for a watch, is no attachment
            self.leaves.other_files = [
                f for f in self.leaves.other_files if f not in children or file_name(f)
            ]
        return _best(bodies)

    def _unwrapped(self, part: Message, *, is_winmail: bool) -> list[Message]:
        """One that can't be opened is a file like any other. The libraries are loaded only now."""
        self._wrappings += 1
        try:
            if self._wrappings > MAX_WRAPPINGS:
                raise Unreadable("it is wrapped too many times")
            if is_winmail:
                from parsers.mail.winmail import parts_of

                body, inside = parts_of(bytes_of(part))
                self.spare_body += body
            else:
                from parsers.mail.smime import signed_content

                inside = [parse(signed_content(bytes_of(part)))]
        except ImportError:
            raise
        except Exception:  # they raise whatever damaged bytes lead them to
            self.leaves.other_files.append(part)
            return []
        return [leaf for each in inside for leaf in self.body_of(each)]


def _is_marked_as_reaction(part: Message) -> bool:
    """By RFC 9078, which allows nothing but emoji there."""
    return part.get_content_disposition() == "reaction" and not any(map(str.isalpha, text_of(part)))


def _best(versions: list[list[Message]]) -> list[Message]:
    """Plain text is far quicker to read, but HTML is what the sender saw."""

    def fullest(kind: str) -> tuple[str, list[Message]]:
        texts = ["".join(text_of(leaf) for leaf in v if leaf.get_content_type() == kind) for v in versions]
        return max(zip(texts, versions, strict=True), key=lambda pair: len(pair[0].strip()), default=("", []))

    (plain, plain_version), (html, html_version) = fullest(PLAIN), fullest(HTML)
    return plain_version if plain.strip() and _says_the_same(plain, html) else html_version


def _says_the_same(plain: str, html: str) -> bool:
    """Not if it shows struck-out words as if they stood, or only says, in any language, to view the HTML."""
    words = set(WORD.findall(plain[:20_000].casefold()))
    missing = [word.casefold() not in words for word in islice(visible_words(html), WORDS_COMPARED)]
    allowed = 0 if "html" in words else SHARE_THAT_MAY_DIFFER * len(missing)
    return sum(missing) <= allowed and not STRUCK_OUT.search(html)
