"""`pbp review` and `pbp explain`."""

import sys
import textwrap
from pathlib import Path

import click

from engines.events import PUBLIC
from parsers.decisions import Decision, read_decisions
from pbp.cli.common import config_path, game_in, open_referee, say, warn_if_stopped
from pbp.config import load_config
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm import review_mail
from pbp.referee.intake.trial import try_text
from pbp.referee.orders import narration, rulings, settling
from pbp.store.reviews import Review, ReviewKind
from pbp.texts.plain import plain


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@click.argument("answer", nargs=-1)
@config_path
def review(number: int | None, answer: tuple[str, ...], path: Path) -> None:
    """Show what waits for you, and settle it.

    \b
    pbp review                     each in turn, asking if this is a terminal
    pbp review 7                   review 7 alone
    pbp review 7 2                 take its second reading
    pbp review 7 "vote Mira"       count this instead, or make this ruling
    pbp review 7 reject too vague  count nothing, and say why: in the thread, if it was a post
    pbp review 7 undo              open it again, until the phase resolves
    """
    referee = open_referee(load_config(path))
    if number and (text := " ".join(answer).strip()):
        if text.lower() == "undo":
            say(settling.undo(referee, number))
        else:
            _settle(referee, number, text)
            say(settling.summary(referee, number))
        warn_if_stopped(referee)
        return
    waiting = [_open_review(referee, number)] if number else referee.store.reviews.waiting_for_gm()
    letters = [] if number else referee.store.letters.open()
    if letters:
        say("Players have written to you. To read it: pbp letters\n")
    if not waiting:
        say("No review waits for you." if letters else "Nothing waits for you.")
    for item in waiting:
        # An answer can close later ones, and so can the desk or a player.
        if referee.store.reviews.get(item.id).closed_at is None:
            _show(referee, item)
            if _at_a_terminal():
                _ask(referee, item)
    if waiting and not _at_a_terminal():
        say(f"Settle one with: pbp review {waiting[0].id} ANSWER")


def _at_a_terminal() -> bool:
    return sys.stdin.isatty()


def _open_review(referee: Referee, number: int) -> Review:
    item = referee.store.reviews.find(number)
    if item is None or item.closed_at:
        raise Problem(
            f"review {number} is already settled: {item.outcome}" if item else f"there is no review {number}."
        )
    return item


def _show(referee: Referee, item: Review) -> None:
    say(plain(review_mail.describe(referee, item, f"Review {item.id}")))
    if item.kind is ReviewKind.RULING:
        game = LoadedGame.load(referee, item.game_id)
        effects, readers = rulings.effect_examples(game), narration.readers_of_answer(game, item)
        if readers is not None:
            names = [reader for reader in readers if isinstance(reader, str)]
            say(plain(game.say("who_reads_ruling", everyone=PUBLIC in readers, names=names)))
        say("A ruling of your own is narration, with any effects in brackets:")
        say("\n".join(f"  [{effect}]" for effect in effects))
    say("")


def _ask(referee: Referee, item: Review) -> None:
    while text := click.prompt(
        'A number, your own words, "reject", or Enter to skip', "", show_default=False
    ).strip():
        try:
            with referee.store.trial():
                reading = _settle(referee, item.id, text)
            if text.isdigit() or click.confirm(f"That gives: {reading}. Save it?", default=True):
                _settle(referee, item.id, text)
                say(settling.summary(referee, item.id) + "\n")
                return
        except settling.AlreadySettled as problem:
            say(str(problem))
            return
        except Problem as problem:
            say(str(problem))


def _settle(referee: Referee, number: int, text: str) -> str:
    return settling.decide(referee, number, read_decisions(text, 1).get(0, Decision(text=text)))


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("text", nargs=-1, required=True)
@click.option("--thread", "in_thread", is_flag=True, help="Read it as a post, in BBCode, and not as a mail.")
@config_path
def explain(game: str, player: str, text: tuple[str, ...], in_thread: bool, path: Path) -> None:
    """Show how a player's words would be read. It changes nothing.

    With - as the text, it is taken from standard input. The answer may show the player's secrets.
    """
    words = sys.stdin.read() if text == ("-",) else " ".join(text)
    with game_in(path, game) as loaded:
        trial = try_text(loaded, player, words, in_thread=in_thread)
    width = max((len(label) for label, _ in trial.stretches), default=0)
    for label, stretch in trial.stretches:
        say(f"{label:<{width}}  {' '.join(stretch.split())}")
    say(f"\n{trial.outcome}")
    for answer in trial.answers:
        say("\n" + textwrap.indent(answer, "    "))
