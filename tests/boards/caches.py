"""What stands between a board and its guests: a cache of whole pages, or a firewall."""

from dataclasses import replace

from pbp.rehearsal.board.server import Reply

CHALLENGE = Reply("<html><title>Un instant…</title></html>", 403, {"cf-mitigated": "challenge"})
"""Cloudflare's. Only the header is the same in every language."""


def cache_pages(board, seconds, mark=lambda age: {"Age": str(age)}, key=lambda request: request.target):
    """Keeps each good answer to a GET, whatever the request's Cache-Control says."""
    usual, kept = board.answer, {}

    def answer(request):
        if request.form is not None or "XF-Api-Key" in request.headers:
            return usual(request)
        if key(request) in kept:
            at, reply = kept[key(request)]
            if (age := int((board.clock() - at).total_seconds())) < seconds:
                return replace(reply, headers={**reply.headers, **mark(age)})
        reply = usual(request)
        if reply.status == 200 and "Api-Key" not in request.headers:
            kept[key(request)] = board.clock(), reply
        return reply

    board.answer = answer


def by_page(request):
    """The key of a cache that ignores the parameters that it does not know."""
    return request.path, *(request.query.get(name) for name in ("page", "start"))
