"""Where a password may go."""

from ipaddress import ip_address

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url


def host_of(url: str) -> str:
    """Empty unless the address is a web page's."""
    parts = _parts(url)
    return parts.host or "" if parts.scheme in ("http", "https") else ""


def may_send_secrets(url: str, board_url: str) -> bool:
    here, board = _parts(url), _parts(board_url)
    same = (here.host, here.port or 443) == (board.host, board.port or 443)
    return same and (here.scheme == "https" or _is_loopback(here.host or ""))


def _parts(url: str) -> Url:
    """Parsed as it will be when it is sent: other parsers find another host in some addresses."""
    try:
        return parse_url(url)
    except LocationParseError:
        return Url()


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
