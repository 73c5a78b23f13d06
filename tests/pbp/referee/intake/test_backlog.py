from datetime import timedelta

import pytest

from parsers.roster import Entrant
from pbp.mail.inbox import Arrival
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.new_game import Plan, create_game
from pbp.referee.intake import understanding
from pbp.referee.sources import inbox
from pbp.referee.tick import tick
from pbp.rehearsal.letters import write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS
from tests.players import PLAYERS


@pytest.fixture
def games(bare):
    def start(number):
        bare.referee.new_secret = lambda: bytes([number])
        roster = [Entrant(name, f"{name.lower()}.{number}@players.example") for name in PLAYERS]
        return create_game(bare.referee, Plan(f"Game {number}", "trekongedommer", roster))

    games = [start(number) for number in range(3)]
    tick(bare.referee)
    bare.clock.now += timedelta(minutes=5)
    return games


def arrive_together(games, *mails):
    """Returns each game's votes."""
    referee = games[0].referee
    arrivals = [
        Arrival(str(n), referee.clock(), write_mail(f"{who}@players.example", SETTINGS.address, text, str(n)))
        for n, (who, text) in enumerate(mails)
    ]
    inbox.receive_mail(referee, arrivals, "")
    tick(referee)
    ballots = [LoadedGame.load(referee, game.id).state.ballot for game in games]
    return [{voter: vote.target for voter, vote in ballot.votes.items()} for ballot in ballots]


def test_each_mail_of_a_backlog_builds_on_those_before_it_in_its_game(games):
    votes = arrive_together(
        games,
        ("hugo.0", "vote Mira"),
        ("hugo.1", "vote Milo"),
        ("mira.0", "vote Hugo"),
        ("stranger", "vote Hugo"),
        ("hugo.2", "vote Mona"),
        ("hugo.1", "vote Mads"),
        ("hugo.2", "unvote"),
    )
    assert votes == [{"Hugo": "Mira", "Mira": "Hugo"}, {"Hugo": "Mads"}, {}]


def test_a_mail_that_crashes_the_reader_is_set_aside_alone(games, monkeypatch):
    read = understanding.read_with_subject

    def crashing(subject, words, *rest):
        return 1 / 0 if "Milo" in words.text else read(subject, words, *rest)

    monkeypatch.setattr(understanding, "read_with_subject", crashing)
    votes = arrive_together(games, ("hugo.0", "vote Mira"), ("hugo.1", "vote Milo"), ("hugo.2", "vote Mona"))
    assert votes == [{"Hugo": "Mira"}, {}, {"Hugo": "Mona"}]
    assert [len(game.open_reviews()) for game in games] == [0, 1, 0]
