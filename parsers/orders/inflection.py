"""The forms that an English verb takes."""

import re
from enum import Enum, auto


class Form(Enum):
    BASE = auto()  # ride
    PRESENT = auto()  # rides
    ONGOING = auto()  # riding
    PAST = auto()  # rode, ridden
    NOUN = auto()  # "victim", for kill
    FATE = auto()  # "dies", for kill


_IRREGULAR = """
    break broke broken, bring brought, build built, buy bought, choose chose chosen, dig dug, do did done,
    draw drew drawn, fight fought, find found, flee fled, fly flew flown, get got, give gave given,
    go went gone, hide hid hidden, hold held, keep kept, kneel knelt, lead led, leave left, lend lent,
    lose lost, make made, pay paid, ride rode ridden, run ran, seek sought, sell sold, send sent, shoot shot,
    jailkeep jailkept, lay laid, creep crept,
    sit sat, swing swung, spend spent, say said, see saw seen, come came, fall fell, win won,
    slay slew slain, sneak snuck, stand stood, steal stole stolen, strike struck, take took taken,
    tell told, throw threw thrown, withdraw withdrew withdrawn, write wrote written
"""
_PAST = {base: past for base, *past in map(str.split, _IRREGULAR.split(","))}
IRREGULAR_PAST = frozenset(form for base, forms in _PAST.items() for form in forms if form != base)


def inflections(base: str) -> dict[str, Form]:
    """It errs towards too many, since players differ on "traveling" and "travelling"."""
    stems = [base]
    if base.endswith("e"):
        stems.append(base[:-1])
    elif re.search("[aeiou][^aeiouwxy]$", base):
        stems.append(base + base[-1])
    past = [stem + "ed" for stem in stems] + _PAST.get(base, [])
    present = [base + "s"] + ([base + "es"] if base.endswith(("s", "x", "z", "h", "o")) else [])
    if re.search("[^aeiou]y$", base):
        past.append(base[:-1] + "ied")
        present.append(base[:-1] + "ies")
    if base == "have":
        return {"has": Form.PRESENT, "having": Form.ONGOING, "had": Form.PAST}
    return {
        **dict.fromkeys(past, Form.PAST),
        **dict.fromkeys(present, Form.PRESENT),
        **{stem + "ing": Form.ONGOING for stem in stems},
    }
