"""Works out which of a Lord's figures an order is for: "Grik and two goblins", "the others"."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from engines.echo_deep.state import Figure, Rank, State
from engines.events import Refused
from parsers.names import Name
from parsers.orders.order import HALF, Amounts

EVERYONE = Name(
    "everyone",
    (
        *("everybody", "we", "all of us", "the whole lot of us", "the lot of us"),
        *(
            f"the {whole} {host}"
            for whole in ("whole", "entire")
            for host in ("army", "host", "horde", "force")
        ),
    ),
)
OTHERS = Name("the others", ("the rest", "everyone else", "everybody else"))
UNITS = Name("units", ("unit", "servants", "minions", "troops"))
LIEUTENANTS = Name("lieutenants", ("lieutenant",))
WOUNDED = Name("the wounded")


def force_names(state: State, seat: str) -> list[Name]:
    forces = state.forces(seat)
    kinds = dict.fromkeys(figure.kind for figure in forces if figure.kind)
    own = ("Lord", seat, state.lords[seat].sheet.prose["type"])
    return [
        *(Name(one.name, own if one.rank is Rank.LORD else _called(one.name, one.title)) for one in forces),
        *(Name(kind, _aliases(kind)) for kind in kinds),
        *(EVERYONE, OTHERS, UNITS, LIEUTENANTS, WOUNDED),
    ]


@lru_cache(maxsize=1024)
def _called(name: str, title: str) -> tuple[str, ...]:
    kind, _, number = name.rpartition(" ")
    if not number.isdigit():
        return (title,) if title else ()
    kinds = kind, kind.removesuffix("s"), kind[:3], f"{kind[:3]}s"
    ordinal = number + {"1": "st", "2": "nd", "3": "rd"}.get(number, "th")
    numbered = (f"{one} {word}{number}" for one in kinds for word in ("", "number ", "unit "))
    return (*numbered, f"{ordinal} {kind}")


def _aliases(kind: str) -> tuple[str, ...]:
    one = kind.removesuffix("s")
    return (one, f"{one} unit", f"{one} units", f"unit of {kind}", f"units of {kind}")


def can_command(state: State, figure: Figure) -> bool:
    return state.rules.remote_commands or figure.zone == state.person_of(figure.owner).zone


def are_apart(one: Amounts, other: Amounts) -> bool:
    """Whether the names alone show them to be different figures. "Goblins" may take in "Goblins 1"."""
    groups = {group.value for group in (EVERYONE, OTHERS, UNITS, LIEUTENANTS, WOUNDED)}
    first, second = ({name.rstrip(" 0123456789") for name in who} for who in (one, other))
    return bool(first or second) and first.isdisjoint(second) and groups.isdisjoint(first | second)


def pick(state: State, seat: str, who: Amounts, spoken_for: Collection[str]) -> list[Figure]:
    """`spoken_for` names those whom the same message has given orders, or gives them by name."""
    picked: list[Figure] = []
    for name, amount in who.items():
        named = [figure for figure in state.forces(seat) if figure.name == name]
        if named and not can_command(state, named[0]):
            raise Refused("out_of_reach", name=name, zone=named[0].zone)
        group = named or _group(state, seat, name)
        free = [figure for figure in group if figure.name not in spoken_for and figure not in picked]
        picked += named or _some(name, amount, free, group)
    return list({figure.name: figure for figure in picked}.values())


def _group(state: State, seat: str, name: str) -> list[Figure]:
    return [
        figure
        for figure in state.forces(seat)
        if can_command(state, figure)
        and {
            EVERYONE.value: True,
            OTHERS.value: figure.rank is not Rank.LORD,
            UNITS.value: figure.rank is Rank.UNIT,
            LIEUTENANTS.value: figure.rank is Rank.LIEUTENANT,
            WOUNDED.value: figure.wounds > 0,
        }.get(name, figure.kind == name)
    ]


def _some(name: str, amount: int | str, free: Sequence[Figure], group: Sequence[Figure]) -> list[Figure]:
    """The idle go before those who have orders already, and the sound before the wounded."""
    if isinstance(amount, int):
        count = amount
    elif amount == HALF:
        count = max(1, len(group) // 2)
    else:
        free = group if name == EVERYONE.value or not (free or name == OTHERS.value) else free
        count = max(1, len(free))
    if not 0 < count <= len(free):
        raise Refused("too_few", group=name, asked=count, free=len(free))
    return sorted(free, key=lambda figure: (bool(figure.orders.commands), figure.wounds))[:count]
