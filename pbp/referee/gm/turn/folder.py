"""A turn as a folder, for a GM who works in other tools. A folder here is its files' bytes by their paths."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from pbp.attachments import safe_name
from pbp.files import as_text
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.turn import drafts
from pbp.referee.gm.turn.drafts import Box
from pbp.texts.plain import plain

ORDERS, RESULTS, REPORT = "orders", "results", "report"
TEXT = ("", ".txt", ".text", ".md")
MOST_MB, MOST_FILES = 100, 1000

Folder = Mapping[str, bytes]

_LITTER = re.compile(r"(?i)(?:^|/)(?:\.(?!\./)|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)|~$")


@dataclass(frozen=True)
class Taken:
    """Boxes are known by their seat, and the report by ""."""

    filled: list[str]
    missing: list[str]
    """No file, or an empty one. Their drafts are as they were."""
    wordless: list[str]
    """Only attachments."""
    strays: list[str]
    """The paths that match nobody."""

    def in_words(self, game: LoadedGame) -> str:
        facts = {"filled": self.filled, "missing": self.missing, "wordless": self.wordless}
        return plain(game.say("folder_taken", **facts, strays=self.strays))


def folder_of(game: LoadedGame) -> dict[str, bytes]:
    """`orders/NAME.txt` to read and `results/NAME.txt` to write. Attachments lie in `NAME/` beside each."""
    folder = dict[str, bytes]()
    for stem, box in _by_stem(drafts.boxes_of(game)).items():
        sides = (
            (ORDERS, plain(game.tell(box.question.note)), box.question.attachments),
            (RESULTS, box.draft.text, box.draft.attachments),
        )
        for side, text, attachments in sides:
            folder[f"{side}/{stem}.txt"] = f"{text}\n".encode() if text else b""
            for name, file in zip(_distinct(file.name for file in attachments), attachments, strict=True):
                folder[f"{side}/{stem}/{name}"] = game.store.files.content_of(file)
    return folder


def take_back(game: LoadedGame, folder: Folder) -> Taken:
    """Fills the drafts. A name must be written in full, since a near miss could send a secret astray."""
    boxes = {_folded(stem): box for stem, box in _by_stem(drafts.boxes_of(game)).items()}
    texts, files = defaultdict[str, dict[str, str]](dict), defaultdict[str, dict[str, bytes]](dict)
    strays = []
    for path, content in _results_in(folder, boxes).items():
        owner = _folded(path.parts[0] if path.parts[1:] or _folded(path.name) in boxes else path.stem)
        if owner not in boxes:
            strays.append(str(path))
        elif path.parts[1:] or (path.suffix.lower() not in TEXT and _folded(path.name) != owner):
            files[owner][path.name] = content
        elif text := as_text(content).strip() if content else "":
            texts[owner][str(path)] = text
    for owner, box in boxes.items():
        if len(texts[owner]) > 1:
            raise Problem(plain(game.say("two_files", name=box.seat, paths=list(texts[owner]))))
        for text in texts[owner].values():
            drafts.write(game, box, text)
        if texts[owner] or files[owner]:
            box.draft.attachments = ()
            drafts.attach(game, box, files[owner])
    return Taken(
        filled=[box.seat for owner, box in boxes.items() if texts[owner] or files[owner]],
        missing=[box.seat for owner, box in boxes.items() if not (texts[owner] or files[owner])],
        wordless=[box.seat for owner, box in boxes.items() if files[owner] and not texts[owner]],
        strays=strays,
    )


def zipped(folder: Folder) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in folder.items():
            archive.writestr(path, content)
    return packed.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            check_sizes([entry.file_size for entry in entries])
            return {entry.filename: archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as fault:  # the last: it has a password
        raise Problem(f"the zip file cannot be read: {fault}") from None


def check_sizes(sizes: Sequence[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_MB * 1_000_000:
        raise Problem(f"a turn's folder can hold {MOST_FILES} files and {MOST_MB} MB at most.")


def _results_in(folder: Folder, boxes: Mapping[str, Box]) -> dict[PurePosixPath, bytes]:
    """The GM may hand back all that they were given, or only the results, in a folder of any name."""
    paths = {path.replace("\\", "/"): content for path, content in sorted(folder.items())}
    files = {PurePosixPath(path): content for path, content in paths.items() if not _LITTER.search(path)}
    while len(tops := {path.parts[0] for path in files}) == 1 and all(path.parts[1:] for path in files):
        if _folded(tops.pop()) in boxes:
            break
        files = {PurePosixPath(*path.parts[1:]): content for path, content in files.items()}
    return {
        PurePosixPath(*path.parts[1:]) if path.parts[0] == RESULTS and path.parts[1:] else path: content
        for path, content in files.items()
        if not (path.parts[0] == ORDERS and path.parts[1:])
    }


def _by_stem(boxes: Sequence[Box]) -> dict[str, Box]:
    taken, stems = {ORDERS, RESULTS}, {}
    for box in boxes:
        stem = name = safe_name(box.seat or REPORT)
        for number in range(2, len(boxes) + 4):
            if _folded(stem) in taken:
                stem = f"{name} ({number})"
        taken.add(_folded(stem))
        stems[stem] = box
    return stems


def _folded(name: str) -> str:
    """Macs store accents apart from their letters, and many a GM types _ for a space."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def _distinct(names: Iterable[str]) -> list[str]:
    seen: list[str] = []
    for name in map(safe_name, names):
        seen.append(f"{len(seen) + 1} {name}" if name.casefold() in map(str.casefold, seen) else name)
    return seen
