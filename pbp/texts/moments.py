"""Times as people read them: absolute, with their zone."""

from datetime import datetime, tzinfo
from functools import lru_cache


@lru_cache(maxsize=1024)
def when(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    name = local.tzname() or ""
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} {name if name.isalpha() else 'UTC' + name}"
