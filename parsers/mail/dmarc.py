"""What the receiving server found when it checked a mail's From domain (RFC 8601)."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, groupby
from typing import Literal

import authres

from parsers.mail.mime import MAX_HEADER_CHARACTERS, Headers

Verdict = Literal["pass", "fail", "none"]

MICROSOFT = "microsoft"
"""The `trusted_server` for Microsoft, whose header need not name the server that wrote it."""

RESULTS = "authentication-results"
TOKEN = re.compile(r'\\.?|[();"]|[^\\();"]+')
DMARC = re.compile(r"\s*dmarc\s*=", re.IGNORECASE)
# Microsoft and Fastmail add properties that the RFC's grammar has no room for.
ODD_PROPERTY = re.compile(r"\s(?!header\.from\s*=)[\w.-]++=\S*", re.IGNORECASE)


def dmarc_verdict(headers: Headers, sender: str, trusted_server: str) -> Verdict:
    """A sender can write these headers too, so anything unclear is "none"."""
    if not trusted_server:
        return "none"
    clauses = {
        clause
        for header in _trusted(headers.get(RESULTS, []), trusted_server.lower())
        for clause in _clauses(header)
        if DMARC.match(clause)
    }
    verdicts = {_verdict(clause, sender.rpartition("@")[2]) for clause in clauses}
    if "fail" in verdicts:
        return "fail"
    return "pass" if verdicts == {"pass"} else "none"


def _trusted(values: list[str], trusted_server: str) -> list[str]:
    """The top block of headers from that server. Those further down came with the mail."""
    if trusted_server == MICROSOFT:
        return [top for top in values[:1] if "=" in _author(top) or _author(top) == "mx.microsoft.com"]
    from_top = dropwhile(lambda value: not f".{_author(value)}".endswith(f".{trusted_server}"), values)
    return next((list(block) for _, block in groupby(from_top, _author)), [])


def _author(header: str) -> str:
    return header.partition(";")[0].partition(" ")[0].lower()


def _clauses(header: str) -> Iterator[str]:
    """Split at semicolons, leaving out comments and quoted strings, which repeat the sender's own words."""
    clause, depth, quoted = "", 0, False
    for token in TOKEN.findall(header[:MAX_HEADER_CHARACTERS]):
        if token == '"' and not depth:
            quoted = not quoted
        elif quoted:
            clause += re.sub(r"[^\w.-]", "_", token)
        elif token in "()":
            depth = max(0, depth + (1 if token == "(" else -1))
        elif token == ";" and not depth:
            yield clause
            clause = ""
        elif not depth:
            clause += token
    if len(header) <= MAX_HEADER_CHARACTERS:
        yield clause


@lru_cache  # authres takes as long as all the rest of a small mail
def _verdict(clause: str, domain: str) -> Verdict:
    """Only this clause is parsed, since authres rejects many real headers for the sake of another."""
    try:
        bare = ODD_PROPERTY.sub("", clause.strip()).lower()
        [result] = authres.AuthenticationResultsHeader.parse_value(f"server; {bare}").results
    except authres.AuthResError:
        return "none"
    if result.result == "fail":
        return "fail"
    judged = [(each.value or "").rpartition("@")[2] for each in result.properties]
    return "pass" if result.result == "pass" and domain and judged == [domain] else "none"
