"""A turn's boxes: each question of the engine's, with what the GM has written for it so far."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from engines.rulings import Question
from pbp.attachments import MOST_FILES, MOST_MB, safe_name
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import rulings
from pbp.store.drafts import Draft
from pbp.store.moves import Answer
from pbp.texts.plain import plain

MOST_CHARACTERS = 100_000


@dataclass(frozen=True)
class Box:
    question: Question
    draft: Draft
    answered: str = ""
    """What the GM has answered by mail or in the terminal. It is the draft, until there is another."""

    @property
    def seat(self) -> str:
        """Empty unless it is one player's result."""
        return self.question.reader if isinstance(self.question.reader, str) else ""

    @property
    def version(self) -> str:
        return version_of(self.draft.text)

    @property
    def is_empty(self) -> bool:
        return not (self.draft.text or self.draft.attachments)


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def boxes_of(game: LoadedGame) -> list[Box]:
    """They can be filled while orders still come in."""
    if not game.engine.verbatim:
        raise Problem(plain(game.say("no_turn_page", game=game.name, title=game.engine.title)))
    if game.over or not game.rulebook.engine.verbatim:
        raise Problem(plain(game.say("no_turn_now", game=game.name, over=game.over)))
    drafts, grammar = game.store.drafts.of_turn(game.id, game.phase.number), rulings.effects_grammar(game)
    moves = (entry.move for entry in game.inputs())
    answers = {move.key: rulings.in_words(move.ruling, grammar) for move in moves if isinstance(move, Answer)}
    boxes = []
    for question in game.rulebook.resolve(game.phase.state, ()).questions:
        key, answered = question.key, answers.get(question.key, "")
        blank = Draft(game_id=game.id, number=game.phase.number, key=key, text=answered)
        boxes.append(Box(question, drafts.get(key, blank), answered))
    return boxes


def write(game: LoadedGame, box: Box, text: str, version: str | None = None) -> None:
    """`version` is of the text that the GM began from. If another has been saved since, both are kept."""
    text, saved = re.sub(r"\r\n?", "\n", text).strip(), box.draft.text
    if version_of(text) == version or text == saved:
        return
    if len(text) > MOST_CHARACTERS:
        raise Problem(plain(game.say("draft_too_long", name=box.seat, most=MOST_CHARACTERS)))
    if version not in (None, box.version) and saved not in text:
        text = f"{saved}\n\n{clash_line(game)}\n\n{text}".strip()
    box.draft.text = text
    game.store.drafts.put(box.draft)


def clash_line(game: LoadedGame) -> str:
    """Stands between two versions of a draft, which cannot be sent while it does."""
    return plain(game.say("clash_line"))


def attach(game: LoadedGame, box: Box, files: Mapping[str, bytes]) -> None:
    """Each takes the place of one of the same name."""
    named = {safe_name(name): content for name, content in files.items()}
    others = [file for file in box.draft.attachments if file.name not in named]
    sizes = [*(file.size for file in others), *map(len, named.values())]
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_MB * 1_000_000:
        facts = {"name": box.seat, "files": list(named), "most_files": MOST_FILES, "most_mb": MOST_MB}
        raise Problem(plain(game.say("files_too_large", **facts)))
    box.draft.attachments = (*others, *(game.store.files.keep(*file) for file in named.items()))
    game.store.drafts.put(box.draft)


def detach(game: LoadedGame, box: Box, name: str) -> None:
    box.draft.attachments = tuple(file for file in box.draft.attachments if file.name != name)
    game.store.drafts.put(box.draft)
