"""Turns, rounds and the end of the war."""

from engines.events import PUBLIC, Event, Note, Refused
from engines.rulings import Rulings
from engines.underdark import actions, leaving, mercenaries, questions
from engines.underdark.state import War
from engines.underdark.verbs import PASS
from engines.underdark.views import public_view, seat_view


def is_complete(war: War) -> bool:
    player = war.players[war.turn]
    return bool(player.order or player.attempts or not player.playing or leaving.last_standing(war))


def resolve_turn(war: War, rulings: Rulings) -> list[Event]:
    war.acts_again = False
    events = [] if _is_decided(war) else _play(war, war.turn, rulings)
    if war.acts_again and war.turn in war.playing and not _is_decided(war):
        return events + open_turn(war)
    if _next_player(war) is None and war.only_passes and not _is_decided(war):
        events += questions.ask_whether_to_end(war, rulings)
    if _is_decided(war):
        return finish(war, events)

    following = _next_player(war)
    if following is None:
        events = _written_up(war, events)
        war.round, war.only_passes = war.round + 1, True
    war.turn = following or war.playing[0]
    return events + mercenaries.upkeep(war, war.turn) + open_turn(war)


def open_turn(war: War) -> list[Event]:
    events = drop_illegal_order(war)
    if not is_complete(war):
        events.append(Event(war.turn, Note("your_turn", view=seat_view(war, war.turn))))
    return events


def drop_illegal_order(war: War) -> list[Event]:
    """Hands the turn back to its player if their waiting order can no longer be carried out."""
    player = war.players[war.turn]
    if player.order is None:
        return []
    try:
        actions.check(war, war.turn, player.order)
    except Refused as refusal:
        note = Note("order_lapsed", order=seat_view(war, war.turn)["order"], why=refusal.note)
        player.order = None
        return [Event(war.turn, note)]
    return []


def finish(war: War, events: list[Event]) -> list[Event]:
    war.over, war.winners = True, war.winners or leaving.last_standing(war)
    kingdom = war.players[war.winners[0]].kingdom if war.winners else None
    return [Event(PUBLIC, Note("war_ends", winners=war.winners, kingdom=kingdom)), *_written_up(war, events)]


def _play(war: War, name: str, rulings: Rulings) -> list[Event]:
    player = war.players[name]
    order, player.order = player.order, None
    war.only_passes &= order is not None and order.verb == PASS.name
    if order is None:
        out_of_time = player.playing and not player.attempts
        return (
            leaving.divide(war, name, "late")
            if out_of_time
            else questions.rule_on_attempts(war, name, rulings)
        )
    events = actions.carry_out(war, name, order, rulings)
    # A ruling on something tried besides the action cannot give the action back.
    acts_again = war.acts_again
    events += questions.rule_on_attempts(war, name, rulings)
    war.acts_again = acts_again
    return events


def _next_player(war: War) -> str | None:
    """Who is still to act in this round."""
    order = list(war.players)
    return next((name for name in order[order.index(war.turn) + 1 :] if name in war.playing), None)


def _is_decided(war: War) -> bool:
    return war.over or not war.playing or bool(leaving.last_standing(war))


def _written_up(war: War, events: list[Event]) -> list[Event]:
    """The write-up takes the place of the public events, since it ends with the same deeds."""
    deeds, war.deeds = [Note(deed.macro, **deed.facts) for deed in war.deeds], []
    write_up = Event(PUBLIC, Note("write_up", deeds=deeds, view=public_view(war)))
    return [write_up, *(event for event in events if event.to is not PUBLIC)]
