"""The GM's powers, as commands. The daemon sends whatever they cause."""

from collections.abc import Callable
from pathlib import Path

import click

from parsers.times import read_time
from pbp import boards
from pbp.cli.common import config_path, game_in, say
from pbp.config import load_config
from pbp.referee import delivery
from pbp.referee.play import Play, find_game
from pbp.referee.powers import orders, phases, seats, timing
from pbp.texts.voice import counted

Words = tuple[str, ...]


def power(function: Callable[..., None]) -> click.Command:
    return click.command()(click.argument("game")(config_path(function)))


def use(path: Path, game: str, act: Callable[[Play], str]) -> None:
    with game_in(path, game) as play:
        outcome = act(play)
    say(outcome)


def look_up(path: Path, game: str, account: str) -> str:
    """Done before the transaction, so that a slow forum can't hold the database."""
    config = load_config(path)
    referee = config.open_referee()
    return boards.account_id(referee, config, find_game(referee, game).thread, account)


player = click.argument("player")
words = click.argument("words", nargs=-1, required=True)
confirmed = click.option("--yes", is_flag=True, help="Don't ask.")


@power
@words
def extend(game: str, words: Words, path: Path) -> None:
    """Move the deadline: by "12h", or to "3 May 20:00"."""
    use(path, game, lambda play: timing.extend(play, " ".join(words)))


@power
def pause(game: str, path: Path) -> None:
    """Stop the clock."""
    use(path, game, timing.pause)


@power
def resume(game: str, path: Path) -> None:
    """Start the clock again."""
    use(path, game, timing.resume)


@power
@click.argument("phase", nargs=-1, required=True)
@click.option(
    "--go-on", is_flag=True, help="Don't wait for an unreadable source, an unsent notice or a review."
)
def resolve(game: str, phase: Words, go_on: bool, path: Path) -> None:
    """End the named phase now."""
    use(path, game, lambda play: timing.resolve_now(play, " ".join(phase), go_on=go_on))


@power
@click.argument("phase", nargs=-1, required=True)
@click.option("--correction", default="", help="What to tell the players.")
@confirmed
def rollback(game: str, phase: Words, correction: str, yes: bool, path: Path) -> None:
    """Take back the result of the named phase."""
    if not yes:
        use(path, game, phases.rollback_warning)
        click.confirm("Roll back?", abort=True)
    use(path, game, lambda play: phases.roll_back(play, " ".join(phase), correction))


@power
@confirmed
def end(game: str, yes: bool, path: Path) -> None:
    """End the game as it stands."""
    if not yes:
        click.confirm(f"End {game}, and publish its last report and its seed?", abort=True)
    use(path, game, phases.end_game)


@power
@player
@words
def order(game: str, player: str, words: Words, path: Path) -> None:
    """Enter an order for a player."""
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
    """Make a ruling unasked: narration, with [effects]."""
    use(path, game, lambda play: orders.decree(play, " ".join(words)))


@power
@words
def announce(game: str, words: Words, path: Path) -> None:
    """Tell everyone something."""
    use(path, game, lambda play: orders.announce(play, " ".join(words)))


@power
@click.argument("player", required=False)
def prod(game: str, player: str | None, path: Path) -> None:
    """Remind a player, or all who owe an order."""
    use(path, game, lambda play: orders.prod(play, player))


@power
@player
def remove(game: str, player: str, path: Path) -> None:
    """Take a player out of the game."""
    use(path, game, lambda play: seats.remove_player(play, player))


@power
@player
@click.argument("newcomer")
@click.argument("address")
@click.option("--account", default="", help="The newcomer's forum account.")
def replace(game: str, player: str, newcomer: str, address: str, account: str, path: Path) -> None:
    """Give a player's seat, and its history, to somebody else."""
    found = look_up(path, game, account)
    use(path, game, lambda play: seats.replace_player(play, player, newcomer, address, account, found))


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
    """Give a player a new reply key."""
    use(path, game, lambda play: seats.renew_key(play, player))


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@config_path
def retry(number: int | None, path: Path) -> None:
    """Try an unsent message again now, or all of them."""
    say(
        f"{counted(delivery.retry(load_config(path).open_referee(), number), 'message')} will be tried again."
    )
