"""What a team of players has in any game: a chat, and an order that they share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engines.events import Event, Note, Refused, Team
from engines.relay import MESSAGE
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.order import Order

_WITH = Slot("with", Takes.NAMES, after=("with",), required=False)


def chat_verb(name: str, *other_words: str) -> Verb:
    """`name: WORDS` is for the sender's team of that name. "with Ada" picks one of several."""
    words = (name, *other_words)
    return Verb(
        name,
        (*words, *(f"{word} chat" for word in words), *(f"{lead} the {name}" for lead in ("to", "tell"))),
        (_WITH, MESSAGE),
        examples=(f"{name}: Whom do we trust?",),
        in_thread=False,
        anytime=True,
        everyday=True,
    )


TEAM_CHAT = chat_verb("team", "to my team", "tell my team")
"""For the sender's only team."""


def chat(sender: str, order: Order, teams: Iterable[Team]) -> list[Event]:
    """Carries out `TEAM_CHAT` or a `chat_verb`. A reply to the mail goes to the same chat."""
    team, message = _team_meant(sender, order, teams), order.text(MESSAGE.name)
    others = _others(team, sender)
    said = Note("team_chat", team=team.name, members=team.members, sender=sender, message=message)
    echo = Note("team_echo", team=team.name, others=others.members, message=message)
    return [Event(others, said, answer=Order(team.name)), Event(sender, echo)]


@dataclass
class SharedOrder:
    """One order for a whole team. The last from any member stands."""

    order: Order | None = None
    given_by: str = ""

    def change(self, team: Team, sender: str, order: Order | None, words: Note) -> list[Event]:
        """None withdraws it. If that is news, the other members are told, in `words`."""
        if order == self.order:
            return []
        self.order, self.given_by = order, sender if order else ""
        news = Note("team_order", sender=sender, words=words)
        return [Event(_others(team, sender), news, topic=f"the order of {team.name}")]


def _others(team: Team, member: str) -> Team:
    return replace(team, members=tuple(name for name in team.members if name != member))


def _team_meant(sender: str, order: Order, teams: Iterable[Team]) -> Team:
    """A refusal names only the sender's own teams."""
    own = list(dict.fromkeys(team for team in teams if sender in team.members))
    company = {sender, *order.names(_WITH.name)}
    fitting = [t for t in own if order.verb in (TEAM_CHAT.name, t.name) and company <= set(t.members)]
    if len(company) > 1:
        fitting = [team for team in fitting if company == set(team.members)] or fitting
    if len(fitting) != 1:
        raise Refused("which_team" if fitting else "no_such_team", teams=_described(fitting or own, sender))
    return fitting[0]


def _described(teams: Sequence[Team], sender: str) -> list[dict[str, object]]:
    names = [team.name for team in teams]
    return [
        {
            "name": team.name,
            "others": _others(team, sender).members,
            "shares_name": names.count(team.name) > 1,
        }
        for team in teams
    ]
