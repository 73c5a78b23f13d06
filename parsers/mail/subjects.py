"""The prefixes that clients put on the subject of a reply or a forward."""

import re

# Italian "R:" and "I:" count in capitals only. The tag is one that a gateway adds, such as "[EXTERNAL]".
PREFIX = re.compile(
    r"""\s*+(?:\[[^\[\]]{1,30}\]\s*+)?
    (?: re|fwd?|aw|wg|sv|vs|vb|vl|antw|antwort|doorst|rif|res|enc|rv|tr|réf?|odp|pd|ynt|ilt|atb|vá|bls|trs
      | отв|ответ|пересл|απ|σχετ|πρθ|השב|תשובה|رد
      | 回复|回覆|答复|转发|轉寄|返信|転送|회신|답장|전달|(?-i:[RI]) )
    \s?(?:\[\d+\]|\(\d+\)|\^\d+)?\s?[:：]""",
    re.IGNORECASE | re.VERBOSE,
)


def is_reply(subject: str) -> bool:
    """Whether the subject is an earlier mail's, as in a reply or a forward, and not the sender's words."""
    return bool(PREFIX.match(subject))


def bare_subject(subject: str) -> str:
    start = 0
    while prefix := PREFIX.match(subject, start):
        start = prefix.end()
    return subject[start:].strip()
