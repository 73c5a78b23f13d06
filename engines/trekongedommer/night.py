"""Resolves a night: Protect, Kill, Scan, Ping, Re-attune, Resurrect."""

from dataclasses import replace

from engines.dice import Dice
from engines.events import PUBLIC, Event, Note
from engines.trekongedommer.keys import reattune
from engines.trekongedommer.pings import deliver_pings
from engines.trekongedommer.roles import Scan
from engines.trekongedommer.state import Contest, Night
from engines.trekongedommer.verbs import KILL, PING, PROTECT, REATTUNE, RESURRECT, SCAN


def resolve_night(contest: Contest, night: Night, dice: Dice) -> list[Event]:
    for request in night.requests:
        contest.contestants[request.by].stones -= 1
    killed = _kill(contest, night)
    scans = _scan(contest, night)
    keys = reattune(contest, night.requests_to(REATTUNE.name))
    raised = _resurrect(contest, night)
    # Pings arrive at daybreak, so a target who has just been raised may answer.
    pings = deliver_pings(contest, night.requests_to(PING.name), dice)

    contest.quiet_phases = 0 if killed or night.requests else contest.quiet_phases + 1
    contest.past_nights.append(_for_the_record(night))
    deaths = [{"name": name, "rank": contest.contestants[name].rank_in_death} for name in killed]
    fates = [
        *(Event(name, Note("you_died", how="night")) for name in killed if name not in raised),
        *(Event(name, Note("you_live_again", died_tonight=name in killed)) for name in raised),
    ]
    return [Event(PUBLIC, Note("daybreak", deaths=deaths, raised=raised)), *fates, *scans, *keys, *pings]


def _kill(contest: Contest, night: Night) -> list[str]:
    """The newly dead in alphabetical order, which says nothing of who killed them."""
    attacked = {night.own_kill, *_targets(night, KILL.name)}
    safe = {contest.dod, *_targets(night, PROTECT.name)}
    killed = [name for name in contest.living if name in attacked - safe]
    for name in killed:
        contest.contestants[name].alive = False
    return killed


def _scan(contest: Contest, night: Night) -> list[Event]:
    events = []
    for request in night.requests_to(SCAN.name):
        target = contest.contestants[request.target]
        scan = Scan(request.target, target.title, has_keys=bool(target.keys))
        contest.contestants[request.by].scans.append(scan)
        events.append(Event(request.by, Note("scanned", scan=scan)))
    return events


def _resurrect(contest: Contest, night: Night) -> list[str]:
    named = _targets(night, RESURRECT.name)
    raised = [
        name
        for name, body in contest.contestants.items()
        if name in named and not (body.alive or body.is_dod or body.removed)
    ]
    for name in raised:
        contest.contestants[name].alive = True
    return raised


def _targets(night: Night, verb: str) -> set[str]:
    return {request.target for request in night.requests_to(verb)}


def _for_the_record(night: Night) -> Night:
    """What the last report shows: who asked for what, but not when, nor what a ping said."""
    requests = sorted(night.requests, key=lambda request: request.by.casefold())
    return Night(night.number, [replace(request, message="") for request in requests], night.own_kill or None)
