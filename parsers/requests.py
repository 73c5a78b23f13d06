"""What a player asks of the assistant itself, in any game: help, status, joining, a yes."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from parsers.words import Span


class Ask(StrEnum):
    HELP = auto()
    STATUS = auto()
    RESEND = auto()
    HISTORY = auto()
    RULES = auto()
    READY = auto()
    NOT_READY = auto()
    AWAY = auto()
    BACK = auto()
    JOIN = auto()
    LEAVE = auto()


@dataclass(frozen=True)
class Request:
    ask: Ask
    span: Span
    detail: str = ""


_GREETING = r"(?:(?:hi|hello|hey|dear)\b[^,.!\n]{0,20}[,.!] *)?"
_POLITELY = (
    r"(?:(?:please|pls|(?:can|could) you|can i (?:have|see|get)|send|show|tell|give|me|my|the) +){0,6}"
)
_I_AM = r"(?:i(?:['’]?m| am|['’]ll be| will be) +)?"
_WISH = r"(?:i(?:(?:['’]?d| would) (?:like|love) to| want to|['’]ll) |(?:can|may) i )"
_A_GAME = r"(?: (?!as\b)[\w-]+){0,3}?"
_PHRASES = {
    Ask.HELP: r"(?:i need (?:some )?)?help(?: me)?|commands"
    r"|how do i (?:play|vote|send orders)|what (?:can|do) i do(?: now)?",
    Ask.STATUS: r"status|role|who am i|what(?:['’]?s| is| are) my (?:role|status|(?:standing )?orders)"
    r"|how many \w+ do i have(?: left)?",
    Ask.RESEND: r"re-?send(?: (?:my|the|that|it|last|latest|role|results?|mail|notice))*",
    Ask.HISTORY: r"history",
    Ask.RULES: r"(?:what are the )?(?:house )?rules",
    Ask.READY: rf"{_I_AM}ready(?![ .!]*\?)",
    Ask.NOT_READY: rf"{_I_AM}not ready(?: yet)?|unready",
    Ask.AWAY: rf"{_I_AM}(?:away|v/?la|on holiday|on vacation) (?:until|till?):? +"
    r"(?P<detail>.{1,40}?)(?:,? (?:sorry|i['’]?m afraid))?",
    Ask.BACK: r"i(?:['’]?m| am) back",
    # Only words that can mean nothing else may go on to name the game: "in my opinion" is no request.
    Ask.JOIN: rf"(?:(?:/ ?in|count me in|sign(?: me)? ?up|{_WISH}?join(?! (?:me|us|forces)\b)){_A_GAME}"
    rf"|(?:in|i['’]?m in|i am in|{_WISH}?play)(?: too| again| for (?:this|that)(?: one)?)?"
    rf"|{_WISH}play (?:in|this)\b{_A_GAME})"
    r"(?: as +(?P<detail>[^,.!?\n]{1,40}?))?(?:[,:] .{0,200}|,? +\S+@\S+)?",
    Ask.LEAVE: r"/ ?out|count me out|i(?:['’]?m| am) out|withdraw|take me off(?: the list)?"
    rf"|(?:{_WISH}|i (?:have|need) to |i['’]?m |i am )?(?:leav(?:e|ing)|drop(?:ping)? out|pull(?:ing)? out)"
    r"(?: (?:of )?(?:the|this) (?:game|list|sign-?up))?(?:,? sorry)?",
}
_PATTERNS = {
    ask: re.compile(rf"{_GREETING}{_POLITELY}(?:{phrase})(?:,? (?:please|pls|thanks))?[ .!?]*", re.IGNORECASE)
    for ask, phrase in _PHRASES.items()
}
# The full stop in "Jan. 15" or "15. January" ends no sentence.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_SENTENCE = re.compile(
    rf"(?:\b{_MONTH}\.(?= \d)|\d\.(?= {_MONTH})|[^\n.!?]|[.!?](?=\S))+[.!?]*", re.IGNORECASE
)
_LONGEST_REQUEST = 300
_TO_GM = re.compile(r"\s*gm\s*:", re.IGNORECASE)
_YES = re.compile(
    r"(?:i )?(?:yes|yep|yeah|yup|y|confirm(?:ed)?)\b(?:\W+(?:yes|i|do|did|it|is|was|that|s|me|mine"
    r"|right|correct|please|thanks?|you|confirm(?:ed)?|sent|my|order|count|go|ahead|of|course)\b)*\W*"
)
_NO = re.compile(r"\b(?:no|nope|not|never|cancel|\w+n['’]t)\b")
_NUMBER = re.compile(r"(?:number |no\.? ?|#)?([1-9])[.)!]?(?:,? (?:please|thanks))?\.?")
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


def sentences(text: str) -> list[Span]:
    return [sentence.span() for sentence in _SENTENCE.finditer(text) if sentence[0].strip()]


def read_requests(text: str) -> list[Request]:
    """A request is a whole sentence or line, so the same words inside an order are not one."""
    found: dict[Ask, Request] = {}
    for sentence in _SENTENCE.finditer(text):
        words = sentence[0].strip(" \t\r-*•")
        for ask, pattern in _PATTERNS.items() if len(words) <= _LONGEST_REQUEST else ():
            if match := pattern.fullmatch(words):
                found[ask] = Request(ask, sentence.span(), match.groupdict().get("detail") or "")
                break
    return list(found.values())


def is_for_gm(text: str) -> bool:
    return bool(_TO_GM.match(text))


def says_yes(text: str) -> bool:
    """Strict, since an auto-reply or a hedge must not confirm an order."""
    line = _first_line(text)
    return bool(_YES.fullmatch(line)) and "?" not in line and not _NO.search(text.lower())


def says_no(text: str) -> bool:
    return bool(
        re.fullmatch(
            r"(?:no|nope|n)\b(?:\W+(?:it|that|was|not|wasn|t|me|mine|thanks)\b)*\W*", _first_line(text)
        )
    )


def picked_number(text: str) -> int | None:
    match = _NUMBER.fullmatch(_first_line(text))
    return int(match[1]) if match else None


def address_in(text: str) -> str:
    match = _ADDRESS.search(text)
    return match[0].lower() if match else ""


def is_address(text: str) -> bool:
    return text.isascii() and bool(_ADDRESS.fullmatch(text))


def after_greeting(text: str) -> str:
    return re.sub(rf"(?i)^(?:(?:hi|hello|hey)\s*\n|{_GREETING})", "", text.strip()).strip()


def _first_line(text: str) -> str:
    return after_greeting(text).partition("\n")[0].strip().lower()[:_LONGEST_REQUEST]
