"""Gets past the caches between us and a board, or says how old their copy may be.

They ignore `Cache-Control: no-cache`, but keep a page by its whole address. So we ask for one that is new.
"""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from parsers.forums.source import lasting, with_query
from pbp.forums.visitor import Answer, Visitor

FROM_THE_FORUMS_CACHE = {"X-XF-Cache-Status": "HIT", "X-Discourse-Cached": "true"}


class Caches:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self._behind_proxy = False

    def get(self, url: str, headers: Mapping[str, str], lifetime: int) -> Answer:
        """`lifetime` is the seconds for which the forum's own cache keeps a page, if it has one."""
        if not (lifetime or self._behind_proxy):
            answer = self._visitor.get(url, headers)
            if not _age_at_proxy(answer):
                return answer
            self._behind_proxy = True
        answer = self._get_anew(url, headers)
        if not _is_new(answer) and answer.source.url != url:  # A redirect has dropped the query.
            answer = self._get_anew(answer.source.url, headers)
        is_marked = any(answer.headers.get(name) == value for name, value in FROM_THE_FORUMS_CACHE.items())
        age = _age_at_proxy(answer) + (lifetime if is_marked or not _is_new(answer) else 0)
        return replace(answer, source=replace(answer.source, url=lasting(answer.source.url)), age=age)

    def _get_anew(self, url: str, headers: Mapping[str, str]) -> Answer:
        new = with_query(url, _=secrets.token_hex(16))
        return self._visitor.get(new if self._visitor.may_fetch(new) else url, headers)


def _is_new(answer: Answer) -> bool:
    return lasting(answer.source.url) != answer.source.url


def _age_at_proxy(answer: Answer) -> int:
    age = answer.headers.get("Age", "")
    return int(age[:9]) if age.isdecimal() else 0
