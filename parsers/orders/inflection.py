"""The forms that an English verb takes."""

import re

from parsers.orders.parts import W

_IRREGULAR = """bear bore borne, begin began begun, bid bade, break broke broken, bring brought, build built,
    buy bought, catch caught, choose chose chosen, come came, creep crept, dig dug, do did done,
    draw drew drawn, drink drank, drive drove driven, eat ate eaten, fall fell, feel felt, fight fought,
    find found, flee fled, fly flew flown, forget forgot forgotten, get got, give gave given, go went gone,
    grow grew grown, hang hung, hear heard, hide hid hidden, hold held, jailkeep jailkept, keep kept,
    kneel knelt, know knew known, lay laid, lead led, leave left, lend lent, lose lost, make made, meet met,
    pay paid, ride rode ridden, ring rang, rise rose, run ran, say said, see saw seen, seek sought, sell sold,
    send sent, shoot shot, sing sang, sit sat, slay slew slain, sleep slept, sneak snuck sneaked,
    speak spoke spoken, spend spent, stand stood, steal stole stolen, stride strode, strike struck,
    swear swore sworn, swing swung, take took taken, teach taught, tell told, think thought,
    throw threw thrown, understand understood, wake woke, wear wore worn, win won,
    withdraw withdrew withdrawn, write wrote written"""
_PAST = {base: past for base, *past in map(str.split, _IRREGULAR.split(","))}


def inflections(base: str) -> dict[str, W]:
    """It errs towards too many, since players differ on "traveling" and "travelling"."""
    if base == "have":
        return {"has": W.PRESENT, "having": W.ONGOING, "had": W.PAST}
    stems = [base]
    if base.endswith("e"):
        stems.append(base[:-1])
    elif re.search("[aeiou][^aeiouwxy]$", base):
        stems.append(base + base[-1])
    past = _PAST.get(base) or [stem + "ed" for stem in stems]
    present = [base + "s"] + ([base + "es"] if base.endswith(("s", "x", "z", "h", "o")) else [])
    if re.search("[^aeiou]y$", base):
        past = [*past, base[:-1] + "ied"]
        present.append(base[:-1] + "ies")
    return {
        **dict.fromkeys(past, W.PAST),
        **dict.fromkeys(present, W.PRESENT),
        **{stem + "ing": W.ONGOING for stem in stems},
    }
