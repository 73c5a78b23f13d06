"""The house rules that every game has."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from engines.contract import Engine
from parsers.limits import Unreadable
from parsers.settings import Setting, read_settings, setting_names, unknown
from parsers.times import LONGEST

LONGEST_HOURS = LONGEST.days * 24


@dataclass(frozen=True)
class RefereeRules:
    hold_hours: float = 24
    remind_hours: float = 12
    count_minutes: float = 30
    mailed_count_hours: float = 12
    signup_hours: float = 168
    early_end: bool = True
    approve_results: bool = False
    deadline_at: str = ""
    grace_hours: float = 0
    prod_hours: float = 0
    prods_to_flag: int = 2
    post_counts: bool = False
    private_messages: bool = True
    lock_at_night: bool = False


def read_house_rules(
    engine: Engine[Any], texts: Mapping[str, str]
) -> tuple[dict[str, Setting], dict[str, Setting]]:
    """Sorts typed house rules into the engine's and the referee's."""
    theirs, ours = setting_names(engine.rules_type), setting_names(RefereeRules)
    texts = {"_".join(name.lower().replace("-", " ").split()): text for name, text in texts.items()}
    for name in texts:
        if name not in theirs + ours:
            raise Unreadable(unknown("house rule", name, theirs + ours))
    rules = read_settings(engine.rules_type, {name: texts[name] for name in texts if name in theirs})
    policy = read_settings(RefereeRules, {name: texts[name] for name in texts if name not in theirs})
    for name, value in (rules | policy).items():
        if isinstance(value, int | float) and value > LONGEST_HOURS:
            raise Unreadable(f"{name} is too large: {LONGEST_HOURS} is the most.")
    if policy.get("signup_hours") == 0:
        raise Unreadable("signup_hours must be more than 0.")
    if hour := policy.get("deadline_at"):
        policy["deadline_at"] = read_hour(str(hour))
    # When a hidden-role phase ends early, that tells something of who had orders to give.
    return rules, {"early_end": not engine.hidden_roles} | policy


def read_hour(text: str) -> str:
    found = re.fullmatch(r"(\d\d?)(?:[:.]([0-5]\d))? ?(am|pm)?", text.lower())
    if not found or int(found[1]) not in (range(1, 13) if found[3] else range(25)):
        raise Unreadable(f'deadline_at = "{text}": write a time of day, such as 20:00 or 8pm.')
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1]) % 24
    return f"{hour:02}:{found[2] or '00'}"


def read_rule_lines(lines: Iterable[str]) -> dict[str, str]:
    """House rules as the GM types them: `day_hours = 48`."""
    pairs = [line.partition("=") for line in lines if line.strip()]
    for name, equals, _ in pairs:
        if not equals:
            raise Unreadable(f'the house rule "{name}" needs a value. Write it like day_hours=48.')
    return {name: value for name, _, value in pairs}
