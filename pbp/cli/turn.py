"""`pbp turn`."""

from pathlib import Path

import click

from pbp.cli.common import config_path, open_referee, say, warn_if_stopped
from pbp.config import load_config
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame, locked_game
from pbp.referee.gm.turn import drafts, folder, rolling, sending
from pbp.store.messages import Medium
from pbp.texts.plain import plain

PRIVATE_FOLDER = 0o700


@click.command()
@click.argument("name", metavar="GAME")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Write the turn as a new folder."
)
@click.option(
    "--in", "back", type=click.Path(exists=True, path_type=Path), help="Take results from a folder or a zip."
)
@click.option("--send", is_flag=True, help="Preview the drafts as they are, and offer to send them.")
@click.option(
    "--yes", "-y", is_flag=True, help="Send without asking, unless a file or a player is left over."
)
@click.option("--roll", metavar="DICE", help='Roll on the record: "2d6+1 for the harvest".')
@config_path
def turn(
    name: str, out: Path | None, back: Path | None, send: bool, yes: bool, roll: str | None, path: Path
) -> None:
    """Read a turn's orders, or take them out as a folder and send the results.

    With --in, the results become the turn's drafts. You see every message, and are asked, before any is sent.
    """
    if sum(map(bool, (out, back or send, roll))) > 1:
        raise click.UsageError("--out, --roll and --in or --send each go alone.")
    referee, files = open_referee(load_config(path)), _read(back) if back else None
    with locked_game(referee, name) as game:
        taken = None if files is None else folder.take_back(game, files)
        if taken:
            say(taken.in_words(game))
        elif out:
            _write(folder.folder_of(game), out)
            say(plain(game.say("folder_written", phase=game.phase.name, folder=str(out), game=game.name)))
        elif roll:
            say(rolling.roll(game, roll))
        elif not send:
            say("\n\n".join(plain(game.tell(box.question.note)) for box in drafts.boxes_of(game)))
    if taken or send:
        _offer(referee, name, ask=not yes or bool(taken and (taken.strays or taken.missing)))


def _offer(referee: Referee, name: str, *, ask: bool) -> None:
    with locked_game(referee, name) as game:
        preview = sending.preview(game)
        _show(game, preview)
        if obstacle := sending.obstacle(game):
            raise Problem(obstacle)
    if ask:
        click.confirm(f"Send {game.phase.name}?", abort=True)
    with locked_game(referee, name) as game:
        say(sending.send(game, preview.seal))
    warn_if_stopped(referee)


def _show(game: LoadedGame, preview: sending.TurnPreview) -> None:
    for reader, letter in preview.messages:
        body = plain(letter.body) if letter.medium is Medium.POST else letter.body
        shown = game.say(
            "turn_shown", reader=reader, address=letter.recipient, body=body, files=letter.attachments
        )
        say(f"\n{plain(shown)}")
    say("\n".join(["", *map(plain, preview.doubts)]))


def _read(place: Path) -> folder.Folder:
    if place.is_file():
        folder.check_sizes([place.stat().st_size])
        return folder.unzipped(place.read_bytes())
    if place.name == folder.ORDERS:
        raise Problem(f"{place} holds the orders. Give the folder of results.")
    paths = [path for path in place.rglob("*") if path.is_file()]
    folder.check_sizes([path.stat().st_size for path in paths])
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in paths}


def _write(files: folder.Folder, place: Path) -> None:
    if place.exists() and any(place.iterdir()):
        raise Problem(f"{place} is not empty, and may hold results that you have written. Name a new folder.")
    place.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    for path, content in files.items():
        (place / path).parent.mkdir(parents=True, exist_ok=True)
        (place / path).write_bytes(content)
