"""HTTP as a good guest speaks it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from protego import Protego

from parsers.forums.source import Source
from pbp.clock import Clock
from pbp.forums.bounds import whole_body, within
from pbp.forums.hosts import host_of, may_send_secrets
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import AN_HOUR, Barred, ForumTrouble, OutOfOrder, SlowDown

ROBOT_NAME = "pbp-assistant"
USER_AGENT = f"{ROBOT_NAME}/{version(ROBOT_NAME)} (runs a play-by-post game for its game master)"
MAX_REDIRECTS = 8
A_DAY = 24 * AN_HOUR
EVERYTHING = "all requests"

Files = Mapping[str, tuple[str, bytes]]
"""The name and the content of each, by its field."""


@dataclass(frozen=True)
class Answer:
    status: int
    source: Source
    location: str
    """Where it redirects to, if anywhere."""
    headers: Mapping[str, str]
    served: datetime
    age: int = 0
    """The most seconds for which it can have lain in a cache."""

    @property
    def is_challenge(self) -> bool:
        """Cloudflare's, which comes with any of several statuses and in the visitor's language."""
        return self.headers.get("cf-mitigated") == "challenge"

    @property
    def errors(self) -> str:
        """What an API's list of errors says, as one line."""
        errors = self.source.json.get("errors")
        texts = [error for error in errors if isinstance(error, str)] if isinstance(errors, list) else []
        return " ".join(" ".join(texts).split())[:300]


class _Form(NamedTuple):
    method: str
    limit: str
    fields: Mapping[str, str] | None
    files: Files | None


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Redirects are ours to follow. With `allow_redirects=False`, their bodies would be read whole."""


class Visitor:
    """Keeps one board's cookies, its robots.txt, and the times until which it has asked for peace."""

    def __init__(self, settings: ForumSettings, clock: Clock) -> None:
        self._settings = settings
        self._zone = settings.zone
        self._clock = clock
        self._session = _Session()
        # A kept connection that the board has closed would fail the next poll.
        self._session.headers.update(
            {"User-Agent": USER_AGENT, "Cache-Control": "no-cache", "Connection": "close"}
        )
        self._robots: dict[str, tuple[float, Protego]] = {}
        self._away_until: dict[str, datetime] = {}
        """By the name of the limit."""

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> Answer:
        for _ in range(MAX_REDIRECTS):
            answer = self._ask(url, headers)
            if not answer.location:
                return answer
            url = answer.location
        raise ForumTrouble(f"{host_of(url)} redirects without end")

    def post(
        self,
        url: str,
        form: Mapping[str, str],
        headers: Mapping[str, str] | None = None,
        files: Files | None = None,
        *,
        method: str = "POST",
        limit: str = "POST",
    ) -> Answer:
        """Follows no redirect, so that a form is sent once and to one place.

        A 429 holds back only the forms that name the same `limit`.
        """
        return self._ask(url, headers, _Form(method, limit, form, files))

    def may_fetch(self, url: str) -> bool:
        # Only a board's administrator can give a key.
        has_leave = self._settings.ignore_robots or bool(self._settings.api_key)
        return has_leave or bool(self._robots_of(url).can_fetch(url, ROBOT_NAME))

    def cookie(self, name: str) -> str:
        """Boards may put a prefix before the name."""
        return next((each.value or "" for each in self._session.cookies if each.name.endswith(name)), "")

    def forget_cookies(self) -> None:
        self._session.cookies.clear()

    def _ask(self, url: str, headers: Mapping[str, str] | None, form: _Form | None = None) -> Answer:
        settings = self._settings
        if not host_of(url):
            raise ForumTrouble("the board led to an address that is not a web page's")
        if (settings.password or settings.api_key) and not may_send_secrets(url, settings.url):
            origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
            raise ForumTrouble(
                f"not visiting {origin}: the forum login goes only to {host_of(settings.url)}, "
                "and only over https",
                AN_HOUR,
            )
        if not self.may_fetch(url):
            raise Barred(
                f"{host_of(url)}'s robots.txt forbids {urlsplit(url).path}: "
                "with the board's leave, set ignore_robots = yes",
                AN_HOUR,
            )
        answer = self._send(self._session, url, headers, form)
        if answer.is_challenge:
            raise Barred(
                f"Cloudflare asks for a CAPTCHA at {host_of(url)}{urlsplit(url).path}: "
                f"ask the board's administrator to let the User-Agent {ROBOT_NAME} through"
            )
        return answer

    def _robots_of(self, url: str) -> Protego:
        address = urljoin(url, "/robots.txt")
        expires, rules = self._robots.get(address, (0, None))
        if rules is None or expires < time.monotonic():
            rules = Protego.parse(self._robots_text(address))
            self._robots[address] = time.monotonic() + A_DAY, rules
        return rules

    def _robots_text(self, address: str) -> str:
        with _Session() as stranger:  # It may be redirected anywhere, so it has no cookies.
            stranger.headers.update(self._session.headers)
            for _ in range(MAX_REDIRECTS):
                answer = self._send(stranger, address)
                if not host_of(address := answer.location):
                    break
        return answer.source.text if answer.status == 200 else ""

    def _send(
        self,
        session: requests.Session,
        url: str,
        headers: Mapping[str, str] | None = None,
        form: _Form | None = None,
    ) -> Answer:
        host, timeout = host_of(url), self._settings.timeout_seconds
        method, limit, fields, files = form or ("GET", EVERYTHING, None, None)
        now = self._clock()
        until = max(self._away_until.get(name, now) for name in (limit, EVERYTHING))
        if until > now:
            raise SlowDown(f"{host} has asked us to wait", (until - now).total_seconds())

        def exchange() -> tuple[requests.Response, bytes]:
            with session.request(
                method, url, data=fields, files=files, headers=headers, timeout=timeout, stream=True
            ) as got:
                return got, whole_body(got, host, timeout)

        try:
            answer = self._answer(url, *within(3 * timeout, exchange))  # To connect, to start and to arrive.
        except requests.exceptions.SSLError:
            raise ForumTrouble(f"{host} has no valid certificate, or does not speak https") from None
        except (requests.Timeout, urllib3.exceptions.ReadTimeoutError, TimeoutError):
            raise ForumTrouble(f"{host} did not answer within {timeout:g} seconds") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError):
            raise ForumTrouble(f"{host} cannot be reached, or broke off its answer") from None
        if (answer.status == 429 or answer.status >= 500) and not answer.is_challenge:
            raise self._stay_away(answer, limit)
        return answer

    def _stay_away(self, answer: Answer, limit: str) -> ForumTrouble:
        """A limit on posts can last for hours, and is none on reading."""
        is_limit = answer.status == 429
        wait = _retry_after(answer.headers.get("Retry-After", ""), answer.served) or (60 if is_limit else 0)
        if wait:
            self._away_until[limit if is_limit else EVERYTHING] = self._clock() + timedelta(seconds=wait)
        state = "has asked us to slow down" if is_limit else "is out of order"
        said = f": {answer.errors}" if answer.errors else ""
        kind = SlowDown if is_limit else OutOfOrder
        return kind(f"{host_of(answer.source.url)} {state} (HTTP {answer.status}){said}", wait)

    def _answer(self, url: str, response: requests.Response, body: bytes) -> Answer:
        status, headers = response.status_code, response.headers
        served = _http_date(headers.get("Date", "")) or self._clock()
        content_type = Message()
        content_type["Content-Type"] = headers.get("Content-Type", "")
        source = Source(body, content_type.get_content_charset(), url, self._zone, served, live=True)
        location = urljoin(url, headers["Location"]) if response.is_redirect else ""
        return Answer(status, source, location, headers, served)


def _http_date(header: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(header)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _retry_after(header: str, served: datetime) -> float:
    until = _http_date(header)
    seconds = (until - served).total_seconds() if until else float(header) if header.isdecimal() else 0
    return min(max(seconds, 0), A_DAY)
