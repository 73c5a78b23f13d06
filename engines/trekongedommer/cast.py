"""Sixteen simulated contestants, who play on what their own view shows."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engines.cast import Cast, Utterance

View = Mapping[str, Any]

_VOTES = (
    "[b]Vote: {}[/b]",
    "That story doesn't add up.\n\n[b]vote {}[/b]",
    "##vote {}",
    "vote {}",
    "Sorry, long day at work. Caught up now.\nVOTE: {}",
    "Far too quiet for my liking. [b]Vote {}[/b]",
)
_MAILED_VOTES = ("Can't reach the forum from here. I vote for {}", "Hi! My vote is {}. Thanks")
_TALK = ("Why is nobody looking at {}?", "I might vote {} tomorrow, but not today.", "{} seems honest to me.")
_REQUESTS = {
    "kill": ("kill {}", "Tonight I kill {}.", "NK {}", "Evening! My victim is {}."),
    "protect": ("protect {} please", "I'll guard {} tonight", "Stone 1: Protect - {}"),
    "scan": ("scan {}", "Hi,\n\nI'd like to investigate {}.\n\nCheers", "crush a stone to scan {}"),
    "re-attune": ("re-attune {}", "Reattune the keys from {}, quick!"),
    "resurrect": ("rez {}", "Please resurrect {}"),
    "ping": (
        'ping {}: "I think we serve the same crown. Whom do you trust?"',
        "Ping {}: they come for you next",
    ),
}
_HOLDS = ("hold tight", "I'll hold tight tonight, thanks.")
_REPLIES = ("Who is this?", "Trust nobody who voted early.", "Prove it, and we can talk.")


class Contestants(Cast):
    players = (
        *("Astrid", "Bjorn", "Dagny", "Einar", "Freja", "Gunnar", "Hilde", "Ivar"),
        *("Jorunn", "Knut", "Liv", "Milo", "Mira", "Runa", "Sigurd", "Torvald"),
    )

    def speak(self, player: str, view: View, chance: Random) -> list[Utterance]:
        if not view["me"]["alive"]:
            return []
        if view["is_night"]:
            return [Utterance(text) for text in _night_mails(view, chance)]
        replies = [f"reply to ping {number}: {chance.choice(_REPLIES)}" for number in view["open_pings"]]
        return [*map(Utterance, replies), *_day_words(view, chance)]


def _day_words(view: View, chance: Random) -> list[Utterance]:
    if view["day"] == 1 and view["me"]["name"] == view["living"][0]:
        return [Utterance("[b]vote Mi[/b]", in_thread=True)]  # Milo or Mira: the GM must ask.
    target = _suspect(view)
    others = _strangers(view)
    if len(others) > 6 and target not in others:
        return [Utterance(chance.choice(_TALK).format(chance.choice(others)), in_thread=True)]
    if len(others) > 6 and chance.random() < 0.04:
        return [Utterance(f"I vote {target} or {chance.choice(others)}, whichever has more votes")]
    if chance.random() < 0.15:
        return [Utterance(chance.choice(_MAILED_VOTES).format(target))]
    return [Utterance(chance.choice(_VOTES).format(_as_typed(target, chance)), in_thread=True)]


def _suspect(view: View) -> str:
    """The largest wagon, else a dragon found by a scan, else the name that is on everyone's lips."""
    wagons = [wagon["target"] for wagon in view["count"]["wagons"]]
    dragons = [scan["target"] for scan in view["scans"] if scan["title"] is None]
    rumour = Random(f"{view['day']} {view['living']}").choice(view["living"])
    return str(next(name for name in (*wagons, *dragons, rumour) if name in view["living"]))


def _night_mails(view: View, chance: Random) -> list[str]:
    me = view["me"]
    wishes = [("kill", chance.choice(_strangers(view) or view["living"]))] if me["is_dod"] else []
    if me["stones"] and not me["is_dod"]:
        wishes += _stone_wish(view, chance)
    mails = [chance.choice(_REQUESTS[verb]).format(_as_typed(name, chance)) for verb, name in wishes]
    if me["stones"] and me["is_dod"]:
        mails.append(f"And crush a stone to kill {chance.choice(view['living'])} as well")
    elif me["stones"] > 1 and mails and chance.random() < 0.15:
        mails.append(f"Oh, and also scan {chance.choice(view['living'])}")
    return mails or ([chance.choice(_HOLDS)] if me["stones"] and chance.random() < 0.3 else [])


def _stone_wish(view: View, chance: Random) -> list[tuple[str, str]]:
    me, strangers = view["me"], _strangers(view)
    if me["leader"] not in view["living"] and chance.random() < 0.5:
        return [(chance.choice(("re-attune", "resurrect")), me["leader"])]
    if not strangers or chance.random() < 0.3:
        return []
    rivals = [scan["target"] for scan in view["scans"] if scan["has_keys"] and scan["target"] in strangers]
    if rivals:
        return [("kill", rivals[0])]
    wishes = [(verb, chance.choice(strangers)) for verb in ("kill", "kill", "kill", "scan", "scan", "ping")]
    if me["leader"] in view["living"] and me["leader"] not in view["protected_last_night"]:
        wishes.append(("protect", me["leader"]))
    return [chance.choice(wishes)]


def _strangers(view: View) -> list[str]:
    return [name for name in view["living"] if name not in (view["me"]["name"], view["me"]["leader"])]


def _as_typed(name: str, chance: Random) -> str:
    slips = [name.lower(), name[:-2] + name[-1] + name[-2], name[:4]] if len(name) > 5 else [name.lower()]
    return chance.choice([name, name, name, *slips])
