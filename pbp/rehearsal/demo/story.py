"""Tells the demo's game as it goes, and leaves its messages and thread to read."""

import re
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.text import Text

from pbp.chronicle.export import export_game
from pbp.problem import Problem
from pbp.rehearsal.letters import parse, text_of
from pbp.rehearsal.world import GM, NAME, World
from pbp.texts.plain import plain, printable

WIDTH = 110
MARK = ".pbp-demo"


class Story:
    def __init__(self, world: World) -> None:
        self._world = world
        self._console = Console(soft_wrap=True)
        self._told = 0
        self._written = Counter[str]()

    def narrate(self, text: str) -> None:
        self._console.print(Text(text, "bold"))

    def quote(self, name: str, how: str, text: str) -> None:
        said = textwrap.shorten(printable(text), WIDTH - len(name) - len(how), placeholder=" ...")
        self._console.print(Text.assemble("  ", (name, "cyan"), (f" {how}: ", "dim"), said))

    def show_reports(self) -> None:
        """The bot's reports that have reached the thread since the last call."""
        for post in self._world.referee.store.outbox.reports_posted_after(self._told):
            self._told = post.id
            unlinked = plain(re.sub(r"</?a\b[^>]*>", "", post.body))
            self._console.print(
                Text("\n" + "".join(f"| {line}".rstrip() + "\n" for line in unlinked.splitlines()), "green")
            )

    def private_folder(self, folder: Path) -> Path:
        return folder / ("mail" if self._world.has_mail else "messages")

    def write_messages(self, folder: Path, players: tuple[str, ...]) -> None:
        """Adds what has arrived since the last call, in place of what an earlier demo left."""
        if not self._written:
            shutil.rmtree(folder / "mail", ignore_errors=True)
            shutil.rmtree(folder / "messages", ignore_errors=True)
        for name in (*players, GM):
            box = self.private_folder(folder) / re.sub(r"\W+", "-", name)
            box.mkdir(parents=True, exist_ok=True)
            with box.with_suffix(".txt").open("a", encoding="utf-8") as digest:
                for files, entry in self._mails(name) if self._world.has_mail else self._pms(name):
                    self._written[name] += 1
                    for ending, content in files.items():
                        (box / f"{self._written[name]:03}{ending}").write_bytes(content)
                    digest.write(f"=== {entry}\n")

    def _mails(self, name: str) -> Iterator[tuple[dict[str, bytes], str]]:
        """Each new one's files, by how their names end, and its words."""
        for raw in self._world.mailbox(name)[self._written[name] :]:
            mail = parse(raw)
            yield {".eml": raw}, f"{mail['Date']}\n{text_of(mail)}"

    def _pms(self, name: str) -> Iterator[tuple[dict[str, bytes], str]]:
        for pm in self._world.pms(name)[self._written[name] :]:
            entry = f"{pm.at:%Y-%m-%d %H:%M} UTC\nSubject: {pm.subject}\n\n{pm.text}\n"
            files = {f"-{Path(file).name}": content for file, content in pm.attachments.items()}
            yield {".txt": entry.encode(), **files}, entry

    def save(self, folder: Path, players: tuple[str, ...]) -> None:
        self.write_messages(folder, players)
        self._world.board.save(folder)
        private = self.private_folder(folder)
        self.narrate(
            f"The thread is in {folder / 'thread.html'}, and everyone's {private.name} in {private}."
        )
        if self._world.game().over:
            written = export_game(self._world.referee, NAME, folder)
            self.narrate(f"The chronicle is {written.page}. Check its dice with: pbp verify {written.json}")


def check_folder(folder: Path) -> None:
    """The demo writes over its own earlier output, and over nothing else."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()) and not (folder / MARK).exists():
        raise Problem(f"{folder} holds other files. Name another folder with --out.")
    (folder / MARK).touch()
