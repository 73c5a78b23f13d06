"""The GM's powers, as commands. The daemon sends whatever they cause."""

from pathlib import Path

import click

from parsers.times import read_time
from pbp.cli.common import config_path
from pbp.cli.using_powers import look_at, look_up, power, referee_at, report, use
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.powers import orders, phases, seats, teams, timing
from pbp.referee.gm.powers.rollback import roll_back, rollback_warning
from pbp.texts.macros import counted

Words = tuple[str, ...]

player = click.argument("player")
words = click.argument("words", nargs=-1, required=True)
confirmed = click.option("--yes", is_flag=True, help="Don't ask.")


@power
@click.argument("when", nargs=-1, required=True)
@click.option("--reason", default="", help="Every player reads it, and so does the thread.")
def extend(name: str, when: Words, reason: str, path: Path) -> None:
    """Put off the deadline: by "12h", or until "3 May 20:00"."""
    use(path, name, lambda game: timing.extend(game, " ".join(when), reason))


@power
def pause(name: str, path: Path) -> None:
    """Stop the clock. Orders are still taken."""
    use(path, name, timing.pause)


@power
def resume(name: str, path: Path) -> None:
    """Start the clock again, with the time that was left."""
    use(path, name, timing.resume)


@power
@click.argument("phase", nargs=-1, required=True)
@click.option(
    "--go-on", is_flag=True, help="Don't wait for an unreadable source, an unsent notice or a review."
)
def resolve(name: str, phase: Words, go_on: bool, path: Path) -> None:
    """End a phase now.

    Name the present PHASE, such as "Day 2", so that this can't end the next one by mistake.
    """
    use(path, name, lambda game: timing.resolve_now(game, " ".join(phase), go_on=go_on))


@power
@click.argument("phase", nargs=-1, required=True)
@click.option("--correction", default="", help="What to tell the players.")
@confirmed
def rollback(name: str, phase: Words, correction: str, yes: bool, path: Path) -> None:
    """Take back a phase's result.

    PHASE is the last one resolved. It opens again with its orders, and the game is paused.
    """

    def ask(game: LoadedGame) -> str:
        return f"{rollback_warning(game)}\nRoll back?"

    use(path, name, lambda game: roll_back(game, " ".join(phase), correction), None if yes else ask)


@power
@confirmed
def end(name: str, yes: bool, path: Path) -> None:
    """End the game as it stands."""

    def ask(game: LoadedGame) -> str:
        return f"End {game.name}, and publish its last report and the seed of its dice?"

    use(path, name, phases.end_game, None if yes else ask)


@power
@player
@words
def order(name: str, player: str, words: Words, path: Path) -> None:
    """Enter an order for a player, in the words that they might use."""
    use(path, name, lambda game: orders.enter_order(game, player, " ".join(words)))


@power
@player
def cancel(name: str, player: str, path: Path) -> None:
    """Cancel a player's standing orders."""
    use(path, name, lambda game: orders.cancel_orders(game, player))


@power
@player
@words
@click.option("--at", metavar="WHEN", help="When it was posted, in the game's time zone.  [default: now]")
def paste(name: str, player: str, words: Words, at: str | None, path: Path) -> None:
    """Hand in a player's post, from a thread that can't be read."""

    def act(game: LoadedGame) -> str:
        posted = read_time(at, game.now, game.zone, ahead=False) if at else None
        return orders.paste_post(game, player, " ".join(words), posted)

    use(path, name, act)


@power
@words
def rule(name: str, words: Words, path: Path) -> None:
    """Make a ruling unasked: narration, with [effects].

    Put it in quotes. The game's page lists its effects.
    """
    use(path, name, lambda game: orders.decree(game, " ".join(words)))


@power
@words
def announce(name: str, words: Words, path: Path) -> None:
    """Tell everyone something, in private and in the thread."""
    use(path, name, lambda game: orders.announce(game, " ".join(words)))


@power
@click.argument("player", required=False)
@click.option(
    "--reason", default="", help="The reminded read it. For one who can't be reached it goes in the thread."
)
def prod(name: str, player: str | None, reason: str, path: Path) -> None:
    """Remind a player, or all who owe an order."""
    use(path, name, lambda game: orders.prod(game, player, reason))


@power
@player
@confirmed
def remove(name: str, player: str, yes: bool, path: Path) -> None:
    """Take a player out of the game."""

    def ask(game: LoadedGame) -> str:
        return f"Take {game.player(player).name} out of {game.name}?"

    use(path, name, lambda game: seats.remove_player(game, player), None if yes else ask)


@power
@player
@click.argument("newcomer")
@click.argument("address", default="")
@click.option("--account", default="", help="The newcomer's forum account.")
@confirmed
def replace(name: str, player: str, newcomer: str, address: str, account: str, yes: bool, path: Path) -> None:
    """Give a player's seat, and its history, to somebody else.

    With no ADDRESS, they are reached by private message, and NEWCOMER is their name on the forum.
    """
    account = account or ("" if address or newcomer.isdecimal() else newcomer)
    found = look_up(path, name, account)

    def ask(game: LoadedGame) -> str:
        unheard = " With no --account, their posts will NOT count." * bool(game.thread and not account)
        return (
            f"{address or account} will be sent all of {game.player(player).name}'s secrets.{unheard} Go on?"
        )

    def act(game: LoadedGame) -> str:
        return seats.replace_player(game, player, newcomer, address, account, found)

    use(path, name, act, None if yes else ask)


@power
@player
@click.argument("new_address")
def address(name: str, player: str, new_address: str, path: Path) -> None:
    """Change a player's mail address.

    With "none", they are reached by private message alone.
    """
    use(path, name, lambda game: seats.change_address(game, player, new_address))


@power
@player
@click.argument("new_account")
def account(name: str, player: str, new_account: str, path: Path) -> None:
    """Change a player's forum account."""
    found = look_up(path, name, new_account)
    use(path, name, lambda game: seats.change_account(game, player, new_account, found))


@power
@player
def renew_key(name: str, player: str, path: Path) -> None:
    """Give a player a new reply key, if their mail has leaked."""
    use(path, name, lambda game: seats.renew_key(game, player))


@power
@click.argument("team")
@click.argument("url")
def team_thread(name: str, team: str, url: str, path: Path) -> None:
    """Read a team's private thread for its shared order.

    URL is a thread that only the TEAM, you and the bot can read. Give "none" to stop reading it.
    """
    if url.lower() == "none":
        use(path, name, lambda game: teams.drop_thread(game, team))
    else:
        found = look_at(path, name, url)
        use(path, name, lambda game: teams.set_thread(game, team, *found))


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 2**62))
@config_path
def retry(number: int | None, path: Path) -> None:
    """Try a failed message again now, or all of them.

    `pbp status` gives each one's NUMBER.
    """
    referee = referee_at(path)
    count = referee.store.outbox.retry(number)
    if number and not count:
        raise Problem(f"message {number} is not waiting to be tried again.")
        report(
            referee,
            f"{counted(count, 'message')} will be tried again." if count else "No message has failed.",
        )
