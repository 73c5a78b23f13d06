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
    BY_MAIL = auto()
    BY_PM = auto()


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
_REACH_ME = (
    r"(?:use|switch(?: me)? to|i(?:['’]?d)? prefer|(?:(?:write to|contact|reach) me|"
    r"(?:send )?(?:me )?(?:everything|it all|(?:my )?(?:results|messages))) (?:by|via|as))"
)
_FROM_NOW = r"(?: (?:from now on|instead|only))?"
_PHRASES = {
    Ask.HELP: r"(?:i need (?:some )?)?help(?: me)?|commands"
    r"|how do i (?:play|vote|send orders)|what (?:can|do) i do(?: now)?",
    Ask.STATUS: r"status|role|who am i|what(?:['’]?s| is| are) my (?:role|status|(?:standing )?orders)"
    r"|how many \w+ do i have(?: left)?|(?:what(?:['’]?s| is) the )?(?:current )?vote ?count|vc"
    r"|(?:when|what)(?:['’]?s| is) the (?:next )?deadline"
    r"|whose (?:turn|move) is it|is it my (?:turn|move)(?: yet)?",
    Ask.RESEND: r"re-?send(?: (?:my|the|that|it|last|latest|role|results?|mail|pm|message|notice))*",
    Ask.HISTORY: r"history",
    Ask.RULES: r"(?:what are the )?(?:house )?rules",
    Ask.READY: rf"{_I_AM}ready(?![ .!]*\?)",
    Ask.NOT_READY: rf"{_I_AM}not ready(?: yet)?|unready",
    Ask.AWAY: rf"{_I_AM}(?:away|v/?la|on holiday|on vacation) (?:until|till?):? +"
    r"(?P<until>.{1,40}?)(?:,? (?:sorry|i['’]?m afraid))?",
    Ask.BACK: r"i(?:['’]?m| am) back",
    Ask.BY_MAIL: rf"{_REACH_ME} (?:e-?)?mails?{_FROM_NOW}(?:(?:[:,]| at| to) \S+@\S+)?",
    Ask.BY_PM: rf"{_REACH_ME} (?:[pd]m['’]?s?|private messages?){_FROM_NOW}",
    # Only words that can mean nothing else may go on to name the game: "in my opinion" is no request.
    Ask.JOIN: rf"(?:(?:/ ?in|count me in|sign(?: me)? ?up|{_WISH}?join(?! (?:me|us|forces)\b)){_A_GAME}"
    rf"|(?:in|i['’]?m in|i am in|{_WISH}?play)(?: too| again| for (?:this|that)(?: one)?)?"
    rf"|{_WISH}play (?:in|this)\b{_A_GAME})"
    r"(?: as +(?P<name>[^,.!?\n]{1,40}?))?(?:[,:] .{0,200}|,? +\S+@\S+)?",
    Ask.LEAVE: r"/ ?out|count me out|i(?:['’]?m| am) out|withdraw|take me off(?: the list)?"
    rf"|(?:sorry,? )?(?:{_WISH}|i (?:have|need) to |i['’]?m |i am )?"
    r"(?:leav(?:e|ing)|drop(?:ping)? out|pull(?:ing)? out)"
    r"(?: (?:of )?(?:the|this) (?:game|list|sign-?up))?(?:,? sorry)?",
}
_ANY_PHRASE = "|".join(f"(?P<{ask.value}>{phrase})" for ask, phrase in _PHRASES.items())
_REQUEST = re.compile(
    rf"{_GREETING}{_POLITELY}(?:{_ANY_PHRASE})(?:,? (?:please|pls|thanks))?[ .!?]*", re.IGNORECASE
)

_WE_ARE = r"\b(?:i|we)(?:['’]?m|['’]re|['’]ll| am| are| will)(?: (?:going to|gonna|mostly|also|be))*"
_AWAY = (
    r"away|gone|afk|off-?line|absent|unavailable|unreachable|abroad|travell?ing|camping|off (?:the )?grid"
    r"|out of (?:town|the country|office|contact)|(?:going |off )?on (?:a )?(?:holiday|vacation|trip|leave)"
    r"|going away|in hospital|without (?:internet|wi-?fi)|not (?:be )?(?:around|available|online)"
)
_ABSENCE = re.compile(
    rf"(?P<vla>(?:^\W*|{_WE_ARE} (?:on )?|\b(?:going|also|mod\W*|gm\W*|note) (?:on )?)v/?la\b)"
    rf"|(?:{_WE_ARE} |^\W*(?:will be )?)(?:{_AWAY})\b|\b(?:no|limited) (?:internet|access)\b"
    r"|\b(?:won['’]?t|will not) be (?:around|here|online|available|able to (?:post|play))",
    re.IGNORECASE,
)
_NOT_NOW = re.compile(r"\b(?:if|when|was|were|had|said|is|he|she)\b", re.IGNORECASE)
_UNTIL = re.compile(
    r"\b(?:until|till?|through|thru|back(?: on| by)?|(?<=day )to):? +"
    r"(?P<time>[^,;!?()\n]{1,40}?)(?= (?:so|and|but|because|for|as|with|sorry)\b| -|[,;!?()\n]|\.?$)",
    re.IGNORECASE,
)
_PERIOD = re.compile(
    r"\b(?P<time>(?:for|all|over) (?:\w+ ){0,4}?(?:hours?|days?|weeks?|weekend|fortnight|month)"
    r"|(?:next|this) (?:week(?:end)?|month)|tomorrow"
    r"|(?:next |this |on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    re.IGNORECASE,
)
_GM = r"(?:gm|dm|mods?|moderator|host)"
_CALLS_GM = re.compile(
    rf"@ ?{_GM}\b|^\W*{_GM} *:|\b(?:mod|rules?) question"
    rf"|\b(?:question|note|request|message) (?:for|to) (?:the |our )?{_GM}\b",
    re.IGNORECASE,
)
_NAMES_GM = re.compile(
    rf"^\W*(?:(?:hey|hi|dear|also) )?{_GM} *[,-]|, {_GM}\?|\b(?:can|could) the {_GM}\b", re.IGNORECASE
)
_OWN_PLACE = re.compile(
    r"\bi(?:['’]m|['’]ll|['’]d)?(?: (?:am|will|would|really|have|need|want|like|going|got|sadly|must|to))*"
    r" (?:(?:drop|dropping|pull|pulling|bow|bowing|sub|subbing|replace|replacing) out|be replaced)\b"
    r"|\b(?:replace|sub) me\b|\b(?:request(?:ing)?|have|get|need) (?:an? )?(?:replacement|extension)\b"
    r"|\bextend the deadline\b|^\s*/out\b",
    re.IGNORECASE,
)
_TELLTALES = frozenset(re.findall(r"[a-z]+", f"{_GM} {_AWAY}")) - {
    "a",
    "the",
    "of",
    "on",
    "in",
    "not",
    "be",
} | {
    *("question", "replace", "replaced", "replacement", "sub", "extension", "extend", "la", "vla", "access"),
    *("able", "ready", "unready", "back", "help", "commands", "status", "rules", "history", "resend"),
    *("mod", "offline", "traveling", "travelling", "wifi"),
}
# The full stop in "Jan. 15" or "15. January" ends no sentence.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_SENTENCE = re.compile(
    rf"(?:\b{_MONTH}\.(?= \d)|\d\.(?= {_MONTH})|[^\n.!?]|[.!?](?=\S))+[.!?]*", re.IGNORECASE
)
_LONGEST_REQUEST = 300
_TO_GM = re.compile(r"\s*gm\s*:", re.IGNORECASE)
_YES = re.compile(
    r"(?:i )?(?:yes|yep|yeah|yup|y|confirm(?:ed)?|correct|exactly|that(?:['’]?s| is) (?:right|correct|it))"
    r"\b(?:\W+(?:yes|i|do|did|it|is|was|that|s|me|mine"
    r"|right|correct|please|thanks?|you|confirm(?:ed)?|sent|my|order|count|go|ahead|of|course)\b)*\W*"
)
_NO = re.compile(r"\b(?:no|nope|not|never|cancel|\w+n['’]t)\b")
_NUMBER = re.compile(r"(?:number |no\.? ?|#)?([1-9])[.)!]?(?:,? (?:please|thanks))?\.?")
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


def sentences(text: str) -> list[Span]:
    return [sentence.span() for sentence in _SENTENCE.finditer(text) if sentence[0].strip()]


def read_requests(text: str) -> list[Request]:
    """The last of each kind."""
    found = (request_in(text[slice(*span)], span) for span in sentences(text))
    return list({request.ask: request for request in found if request}.values())


def request_in(sentence: str, span: Span) -> Request | None:
    """A request is a whole sentence or line, so the same words inside an order are not one."""
    words = sentence.strip(" \t\r-*•")
    match = _REQUEST.fullmatch(words) if len(words) <= _LONGEST_REQUEST else None
    if not match:
        return None
    ask = next(ask for ask in _PHRASES if match[ask.value])
    return Request(ask, span, match["until"] or match["name"] or "")


def absence_in(sentence: str, offset: int = 0) -> Request | None:
    """Its detail is when they are back if they say, and otherwise any words for the time."""
    match = _ABSENCE.search(sentence)
    if not match or _NOT_NOW.search(sentence, 0, match.start()):
        return None
    time = _UNTIL.search(sentence, match.end()) or _PERIOD.search(sentence)
    if not time and not match["vla"]:
        return None
    span = (
        offset + min((time or match).start(), match.start()),
        offset + max((time or match).end(), match.end()),
    )
    return Request(Ask.AWAY, span, time["time"].strip() if time else "")


def addresses_us(line: str, words: set[str]) -> bool:
    """Whether a line of a post holds a request, an absence or a letter. Its `words` rule most lines out."""
    parts = () if words.isdisjoint(_TELLTALES) else (line[slice(*span)].strip() for span in sentences(line))
    return any(
        request_in(one, (0, 0)) or absence_in(one) or is_meant_for_gm(one, in_thread=True) for one in parts
    )


def is_meant_for_gm(sentence: str, *, in_thread: bool) -> bool:
    """It calls on the GM, or is about the writer's own place in the game."""
    is_called = _CALLS_GM.search(sentence) or (in_thread and "?" in sentence and _NAMES_GM.search(sentence))
    return bool(is_called or _OWN_PLACE.search(sentence))


def calls_on_gm(text: str) -> bool:
    """Anywhere in words that are for other players, such as "@mod" in a team's chat."""
    return any(_CALLS_GM.search(text[slice(*span)]) for span in sentences(text))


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
