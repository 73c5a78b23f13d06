"""`pbp review`."""

import sys
from pathlib import Path

import click

from parsers.decisions import read_decisions
from pbp.cli.common import config_path, say
from pbp.config import load_config
from pbp.problem import Problem
from pbp.referee import Referee, gm_mail, reviews, rulings, settling
from pbp.referee.play import Play
from pbp.store.records import Matter, Review
from pbp.texts.plain import plain


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@click.argument("answer", nargs=-1)
@config_path
def review(number: int | None, answer: tuple[str, ...], path: Path) -> None:
    """Show what waits for you, and settle it.

    \b
    pbp review                     each in turn, asking if this is a terminal
    pbp review 7 2                 pick reading 2 of review 7
    pbp review 7 vote Mira         rewrite it, or make the ruling
    pbp review 7 reject too vague  reject it, with a reason for the player
    """
    referee = load_config(path).open_referee()
    if number and " ".join(answer).strip():
        say(f"Settled: {_settle(referee, number, ' '.join(answer))}")
        return
    waiting = referee.store.reviews.all("closed_at IS NULL AND id = ?", number)
    waiting = waiting if number else reviews.waiting_for_gm(referee.store)
    for item in waiting:
        _show(referee, item)
        if sys.stdin.isatty():
            _ask(referee, item)
    if not waiting:
        say(f"Review {number} is not open." if number else "Nothing waits for you.")
    elif not sys.stdin.isatty():
        say(f"Settle one with: pbp review {waiting[0].id} ANSWER")


def _show(referee: Referee, item: Review) -> None:
    say(plain(gm_mail.describe(referee, item, f"Review {item.id}")))
    if item.matter is Matter.RULING:
        effects = rulings.effect_examples(Play.load(referee, item.game_id))
        say(f"Effects: {' '.join(f'[{effect}]' for effect in effects)}")
    say("")


def _ask(referee: Referee, item: Review) -> None:
    while text := click.prompt(
        'A number, your own words, "reject", or Enter to skip', "", show_default=False
    ).strip():
        try:
            with referee.store.trial():
                reading = _settle(referee, item.id, text)
            if text.isdigit() or click.confirm(f"That gives: {reading}. Save it?", default=True):
                say(f"Settled: {_settle(referee, item.id, text)}\n")
                return
        except settling.AlreadySettled as problem:
            say(str(problem))
            return
        except Problem as problem:
            say(str(problem))


def _settle(referee: Referee, number: int, text: str) -> str:
    return settling.decide(referee, number, read_decisions(text, 1)[0])
