"""Gives a team a private thread, or takes it away."""

from engines.events import Team
from parsers.settings import unknown
from pbp.forums.changes import ThreadRead
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.outgoing import outbox
from pbp.referee.sources import threads
from pbp.store.outbox import Purpose
from pbp.store.team_threads import TeamThread


def set_thread(game: LoadedGame, name: str, url: str, end: ThreadRead) -> str:
    """What stands in it up to `end` is not read for orders."""
    team, store = _team(game, name), game.store
    if store.games.in_thread(url) or store.team_threads.is_another_teams(url, game.id, team.name):
        raise Problem("that thread is already in use. A team needs one that only its members can read.")
    _forget(game, team)
    store.team_threads.add(TeamThread(game_id=game.id, team=team.name, url=url, bookmark=end.bookmark))
    threads.receive(game.referee, game.record, end, is_ours=lambda post: True, team=team.name)
    _tell(game, team, game.say("team_thread", team=team.name, url=url, deadline=outbox.deadline_line(game)))
    return done(game, "team_thread", team=team.name, url=url)


def drop_thread(game: LoadedGame, name: str) -> str:
    team = _team(game, name)
    if not _forget(game, team):
        raise Problem(f"the {team.name} have no thread.")
    _tell(game, team, game.say("team_thread_closed", deadline=outbox.deadline_line(game)))
    return done(game, "team_thread", team=team.name, url="")


def _team(game: LoadedGame, name: str) -> Team:
    teams = {team.name.casefold(): team for team in game.team_orders()}
    if not teams:
        raise Problem(f"{game.name} has no team that shares an order, as things stand.")
    if name.strip().casefold() not in teams:
        raise Problem(unknown("team", name, sorted(teams)))
    return teams[name.strip().casefold()]


def _forget(game: LoadedGame, team: Team) -> bool:
    old = [thread for thread in game.store.team_threads.of_game(game.id) if thread.team == team.name]
    for thread in old:
        game.store.team_threads.delete(thread)
        game.store.posts.forget_team(game.id, team.name)
    return bool(old)


def _tell(game: LoadedGame, team: Team, words: str) -> None:
    for member in team.members:
        outbox.write_to(game, game.seat(member), Purpose.NEWS, words)
