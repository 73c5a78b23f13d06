"""Writes a finished game as a chronicle and as JSON."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engines.events import Refused
from pbp.chronicle.gathering import Gathered, gather
from pbp.chronicle.page import write_page
from pbp.chronicle.privacy import Censor, without_messages
from pbp.chronicle.record import FORMAT, FORMAT_VERSION, Chapter, Export, digest, sealed, to_json
from pbp.chronicle.rerun import Played, Rerun
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.loaded import locked_game


@dataclass(frozen=True)
class Written:
    page: Path
    json: Path
    seal: str


def export_game(referee: Referee, name: str, folder: Path) -> Written:
    with locked_game(referee, name) as game:
        gathered = gather(game)
    export, played = record_of(gathered)
    page = write_page(export, played, referee.texts)
    stem = re.sub(r"\W+", "-", game.name).strip("-").lower() + "-chronicle"
    written = Written(folder / f"{stem}.html", folder / f"{stem}.json", export.seal)
    folder.mkdir(parents=True, exist_ok=True)
    written.json.write_text(to_json(export), encoding="utf-8")
    written.page.write_text(page, encoding="utf-8")
    return written


def record_of(gathered: Gathered) -> tuple[Export, list[Played]]:
    return _made_public(gathered, _as_it_happened(gathered))


def _as_it_happened(gathered: Gathered) -> list[tuple[Chapter, Played]]:
    """The export is made by replay, so the replay must first prove to be the game that was played."""
    rerun, story = Rerun(gathered.game), []
    for chapter, state, fallback in zip(gathered.chapters, gathered.states, gathered.fallbacks, strict=True):
        played = _tried(rerun, chapter, older=fallback is not None)
        if played is None or played.state_digest != digest(
            msgspec.json.decode(state, type=rerun.engine.state_type)
        ):
            if fallback is None:
                raise Problem(
                    f"{chapter.name} does not replay to the result that was sent out: the rules or the "
                    "database have changed since. Nothing was written."
                )
            chapter = replace(chapter, stated=fallback)
            played = rerun.play(chapter)
        story.append((chapter, played))
    return story


def _made_public(gathered: Gathered, truth: Sequence[tuple[Chapter, Played]]) -> tuple[Export, list[Played]]:
    censor = Censor(gathered.keys, gathered.game.table.players)
    game = sealed(censor.clean(gathered.game))
    rerun, chapters, story = Rerun(game), list[Chapter](), list[Played]()
    blanked = without_messages(rerun.engine, truth)

    def gist(played: Played) -> object:
        return played.rolls, censor.clean(dict(rerun.engine.facts(played.state)))

    for chapter, (_, true) in zip(map(censor.clean, blanked), truth, strict=True):
        played = _tried(rerun, chapter)
        if played is None or gist(played) != gist(true):
            raise Problem(
                f"{chapter.name} goes another way once private messages and addresses are left out, so "
                "an export could not be verified. Nothing was written."
            )
        inputs = tuple(sealed(accepted) for accepted in chapter.inputs)
        filled = replace(chapter, inputs=inputs, rolls=played.rolls, state_digest=played.state_digest)
        chapters.append(sealed(filled, after=chapters[-1].seal if chapters else game.seal))
        story.append(played)
    result = dict(rerun.engine.facts(story[-1].state))
    return Export(FORMAT, FORMAT_VERSION, game, tuple(chapters), result), story


def _tried(rerun: Rerun, chapter: Chapter, *, older: bool = False) -> Played | None:
    """None unless every input counts and every question has its ruling."""
    # Older rules may have had orders that these do not know.
    failure = Exception if older else Refused
    try:
        played = rerun.play(chapter)
    except failure:
        return None
    is_whole = len(played.fold.events) == len(chapter.inputs) and not played.outcome.questions
    return played if is_whole or chapter.stated else None
