"""Creates a game. It is tried out first, since the opening can't be taken back."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from flask import Blueprint, abort, render_template, request, url_for

from engines.contract import Engine
from engines.events import Note
from engines.table import Table
from parsers.roster import read_roster
from parsers.times import read_time
from pbp import boards
from pbp.catalog import default_setup, find_engine, game_ids
from pbp.desk.context import REFUSALS, Page, referee, tell, this_desk, typed
from pbp.desk.loading import load_games
from pbp.files import as_text
from pbp.problem import Problem
from pbp.referee.game.house_rules import RefereeRules, read_house_rules
from pbp.referee.gm.new_game import Plan, create_game, find_zone, preview_of
from pbp.texts.macros import Macros
from pbp.texts.plain import plain

pages = Blueprint("new_game", __name__, url_prefix="/new")


@dataclass(frozen=True)
class HouseRule:
    name: str
    default: str
    choices: tuple[str, ...]
    """Empty where the value is typed."""
    hint: str


@pages.get("")
def choose() -> str:
    games, faults = [], []
    for kind in game_ids():
        try:
            engine = find_engine(kind)
        except Problem as fault:
            faults.append(str(fault))
        else:
            setup = default_setup(engine)
            games.append((kind, engine, max(engine.seat_counts(Table(setup=setup))), bool(setup)))
    return render_template("choose.html", games=games, faults=faults)


@pages.get("/<kind>")
def blank(kind: str) -> str:
    return _form(kind)


@pages.post("/<kind>")
def create(kind: str) -> Page:
    upload = request.files.get("file")
    # Not stripped, since a pasted sheet may start with an empty cell.
    roster = as_text(upload.read()) if upload else request.form.get("roster", "")
    try:
        plan = _plan(kind, roster)
        if "create" not in request.form:
            with referee().store.trial():
                game = create_game(referee(), plan)
                seats, previews = game.seats(), preview_of(game)
            return _form(kind, roster, tried=game, seats=seats, previews=previews)
        game = create_game(referee(), plan)
    except REFUSALS as refusal:
        return _form(kind, roster, refusal=str(refusal)), 422
    return tell(f"Created {game.name}.", url_for("games.game", game_id=game.id))


def _plan(kind: str, roster: str) -> Plan:
    if not roster.strip() and not typed("signup_until"):
        raise Problem("give a roster, or a closing time to let people sign up.")
    zone, until = find_zone(typed("time_zone")), typed("signup_until")
    house_rules = [rule for rules in _house_rules(_engine(kind)) for rule in rules]
    values = {rule: typed(f"rule-{rule.name}") for rule in house_rules}
    plan = Plan(
        typed("name"),
        kind,
        read_roster(roster) if roster.strip() else (),
        zone.key,
        {rule.name: value for rule, value in values.items() if value not in ("", rule.default)},
        typed("setup") or None,
        signup_until=read_time(until, referee().clock(), zone) if until else None,
    )
    return (
        boards.with_thread(referee(), this_desk().config, plan, typed("thread")) if typed("thread") else plan
    )


def _form(kind: str, roster: str = "", **outcome: object) -> str:
    engine, last = _engine(kind), load_games(referee(), [referee().store.games.last_id()]).games.values()
    own_rules, policy = _house_rules(engine)
    return render_template(
        "new.html",
        engine=engine,
        roster=roster,
        thread=this_desk().config.general.thread,
        time_zone=next((game.record.time_zone for game in last), "UTC"),
        own_rules=own_rules,
        policy=policy,
        setup=default_setup(engine),
        **outcome,
    )


def _engine(kind: str) -> Engine[Any]:
    return find_engine(kind) if kind in game_ids() else abort(404)


def _house_rules(engine: Engine[Any]) -> tuple[list[HouseRule], list[HouseRule]]:
    """The game's own, and those that every game has."""
    policy = msgspec.convert(read_house_rules(engine, {})[1], RefereeRules)
    macros = referee().texts.game(engine)
    return _fields(engine.rules_type(), macros), _fields(policy, macros)


def _fields(defaults: Any, macros: Macros) -> list[HouseRule]:
    kinds, rules = get_type_hints(type(defaults)), []
    for name, value in asdict(defaults).items():
        choices = get_args(kinds[name]) if get_origin(kinds[name]) is Literal else ()
        if isinstance(value, bool):
            value, choices = "yes" if value else "no", ("yes", "no")
        hint = plain(macros.say(Note("house_rule", name=name)))
        rules.append(HouseRule(name, str(value), tuple(map(str, choices)), hint))
    return rules
