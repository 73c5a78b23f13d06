"""The GM's powers, as commands. The daemon sends whatever they cause."""

from pathlib import Path

import click

from parsers.times import read_time
from pbp.cli.common import config_path, open_referee, say, warn_if_stopped
from pbp.cli.using_powers import look_up, power, use
from pbp.config import load_config
from pbp.problem import Problem
from pbp.referee import delivery
from pbp.referee.play import Play
from pbp.referee.powers import orders, phases, seats, timing
from pbp.texts.voice import counted

Words = tuple[str, ...]

player = click.argument("player")
words = click.argument("words", nargs=-1, required=True)
confirmed = click.option("--yes", is_flag=True, help="Don't ask.")


@power
@click.argument("when", nargs=-1, required=True)
def extend(game: str, when: Words, path: Path) -> None:
    """Put off the deadline: by "12h", or until "3 May 20:00"."""
    use(path, game, lambda play: timing.extend(play, " ".join(when)))


@power
def pause(game: str, path: Path) -> None:
    """Stop the clock. Orders are still taken."""
    use(path, game, timing.pause)


@power
def resume(game: str, path: Path) -> None:
    """Start the clock again, with the time that was left."""
    use(path, game, timing.resume)


@power
@click.argument("phase", nargs=-1, required=True)
@click.option(
    "--go-on", is_flag=True, help="Don't wait for an unreadable source, an unsent notice or a review."
)
def resolve(game: str, phase: Words, go_on: bool, path: Path) -> None:
    """End a phase now.

    Name the present PHASE, such as "Day 2", so that this can't end the next one by mistake.
    """
    use(path, game, lambda play: timing.resolve_now(play, " ".join(phase), go_on=go_on))


@power
@click.argument("phase", nargs=-1, required=True)
@click.option("--correction", default="", help="What to tell the players.")
@confirmed
def rollback(game: str, phase: Words, correction: str, yes: bool, path: Path) -> None:
    """Take back a phase's result.

    PHASE is the last one resolved. It opens again with its orders, and the game is paused.
    """

    def ask(play: Play) -> str:
        return f"{phases.rollback_warning(play)}\nRoll back?"

    use(path, game, lambda play: phases.roll_back(play, " ".join(phase), correction), None if yes else ask)


@power
@confirmed
def end(game: str, yes: bool, path: Path) -> None:
    """End the game as it stands."""

    def ask(play: Play) -> str:
        return f"End {play.game.name}, and publish its last report and the seed of its dice?"

    use(path, game, phases.end_game, None if yes else ask)


@power
@player
@words
def order(game: str, player: str, words: Words, path: Path) -> None:
    """Enter an order for a player, in the words that they might use."""
    use(path, game, lambda play: orders.enter_order(play, player, " ".join(words)))


@power
@player
def cancel(game: str, player: str, path: Path) -> None:
    """Cancel a player's standing orders."""
    use(path, game, lambda play: orders.cancel_orders(play, player))


@power
@player
@words
@click.option("--at", metavar="WHEN", help="When it was posted, in the game's time zone.  [default: now]")
def paste(game: str, player: str, words: Words, at: str | None, path: Path) -> None:
    """Hand in a player's post, from a thread that can't be read."""

    def act(play: Play) -> str:
        posted = read_time(at, play.now, play.zone, ahead=False) if at else None
        return orders.paste_post(play, player, " ".join(words), posted)

    use(path, game, act)


@power
@words
def rule(game: str, words: Words, path: Path) -> None:
    """Make a ruling unasked: narration, with [effects].

    Put it in quotes. The game's page lists its effects.
    """
    use(path, game, lambda play: orders.decree(play, " ".join(words)))


@power
@words
def announce(game: str, words: Words, path: Path) -> None:
    """Tell everyone something, by mail and in the thread."""
    use(path, game, lambda play: orders.announce(play, " ".join(words)))


@power
@click.argument("player", required=False)
def prod(game: str, player: str | None, path: Path) -> None:
    """Remind a player, or all who owe an order."""
    use(path, game, lambda play: orders.prod(play, player))


@power
@player
@confirmed
def remove(game: str, player: str, yes: bool, path: Path) -> None:
    """Take a player out of the game."""

    def ask(play: Play) -> str:
        return f"Take {play.seat(player).name} out of {play.game.name} for good?"

    use(path, game, lambda play: seats.remove_player(play, player), None if yes else ask)


@power
@player
@click.argument("newcomer")
@click.argument("address")
@click.option("--account", default="", help="The newcomer's forum account.")
@confirmed
def replace(game: str, player: str, newcomer: str, address: str, account: str, yes: bool, path: Path) -> None:
    """Give a player's seat, and its history, to somebody else."""
    found = look_up(path, game, account)

    def ask(play: Play) -> str:
        unheard = " With no --account, their posts will NOT count." * bool(play.game.thread and not account)
        return f"{address} will be sent all of {play.seat(player).name}'s secrets.{unheard} Go on?"

    def act(play: Play) -> str:
        return seats.replace_player(play, player, newcomer, address, account, found)

    use(path, game, act, None if yes else ask)


@power
@player
@click.argument("new_address")
def address(game: str, player: str, new_address: str, path: Path) -> None:
    """Change a player's mail address."""
    use(path, game, lambda play: seats.change_address(play, player, new_address))


@power
@player
@click.argument("new_account")
def account(game: str, player: str, new_account: str, path: Path) -> None:
    """Change a player's forum account."""
    found = look_up(path, game, new_account)
    use(path, game, lambda play: seats.change_account(play, player, new_account, found))


@power
@player
def renew_key(game: str, player: str, path: Path) -> None:
    """Give a player a new reply key, if their mail has leaked."""
    use(path, game, lambda play: seats.renew_key(play, player))


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@config_path
def retry(number: int | None, path: Path) -> None:
    """Try a failed message again now, or all of them.

    `pbp status` gives each one's NUMBER.
    """
    referee = open_referee(load_config(path))
    count = delivery.retry(referee, number)
    if number and not count:
        raise Problem(f"message {number} is not waiting to be tried again.")
    say(f"{counted(count, 'message')} will be tried again." if count else "No message has failed.")
    warn_if_stopped(referee)
