"""The chronicle. It is told from the replay of the export, so it shows nothing that the JSON withholds."""

import base64
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from markupsafe import Markup
from PIL import Image

from engines.contract import Engine
from engines.dice import Dice, Key
from engines.events import GM, PUBLIC, Audience, Event, Note
from engines.rulings import Rulings
from parsers.orders.wording import wording
from pbp.chronicle.record import Accepted, Chapter, Export
from pbp.chronicle.rerun import Played, engine_of
from pbp.referee.game.signup_rulebook import rulebook_for
from pbp.referee.orders.rulings import in_words
from pbp.referee.outgoing.outbox import paragraphs
from pbp.store.moves import Answer, Decree, Orders
from pbp.texts import Texts
from pbp.texts.html import our_markup, web_link
from pbp.texts.macros import Macros, environment_for
from pbp.texts.moments import when
from pbp.texts.plain import plain, printable

MOST_PICTURES = 24
"""A game of turns has hundreds of phases, and the page should still go in a mail."""


@dataclass(frozen=True)
class Line:
    accepted: Accepted
    kind: str
    words: str
    question: str = ""
    """What a ruling answered."""


@dataclass(frozen=True)
class Picture:
    address: str
    size: tuple[int, int]


@dataclass(frozen=True)
class Section:
    chapter: Chapter
    lines: Sequence[Line]
    report: Markup
    private: dict[str, Markup]
    for_the_gm: Markup
    picture: Picture | None


def write_page(export: Export, story: Sequence[Played], texts: Texts) -> str:
    engine, table = engine_of(export.game), export.game.table
    macros, pictures = texts.game(engine), _pictures(engine, export.phases, story)
    sections = [
        Section(
            chapter,
            list(_lines(engine, chapter, played, _questions(export, macros, chapter, played))),
            Markup(chapter.stated.report) if chapter.stated else _told(macros, _events(played), PUBLIC),
            _private(engine, macros, chapter, played, table.players),
            _told(macros, _events(played), GM),
            pictures.get(place),
        )
        for place, (chapter, played) in enumerate(zip(export.phases, story, strict=True))
    ]
    sheets = {name: engine.read_entry(table, table.entries[name]).understood for name in table.players}
    environment = environment_for(texts.roots)
    environment.filters |= {"our_markup": our_markup, "web_link": web_link, "gist": _gist}
    environment.filters["rolled_for"] = partial(_rolled_for, macros)
    environment.filters["when"] = partial(when, zone=ZoneInfo(export.game.time_zone))
    page = environment.get_template("chronicle/page.html").render(
        export=export,
        title=engine.title,
        sections=sections,
        sheets={name: _in_the_story(macros, note) for name, note in sheets.items() if note},
        overview=macros.say(Note("overview", view=engine.view(story[-1].state, GM))),
    )
    return printable(page)


def _lines(
    engine: Engine[Any], chapter: Chapter, played: Played, questions: Mapping[str, str]
) -> Iterator[Line]:
    for accepted in chapter.inputs:
        move, words = accepted.move, ""
        if isinstance(move, Orders):
            grammar = engine.grammar(played.opening, move.seat)
            words = "; ".join(wording(order, grammar) for order in move.orders)
        elif isinstance(move, Answer | Decree):
            words = in_words(move.ruling, engine.effects(played.opening if chapter.number else played.state))
        question = questions.get(move.key, "") if isinstance(move, Answer) else ""
        yield Line(accepted, str(move.__struct_config__.tag), words, question)


def _questions(export: Export, macros: Macros, chapter: Chapter, played: Played) -> dict[str, str]:
    """How each question began, by its key. The record holds only the answers, so the phase is asked again."""
    moves = (accepted.move for accepted in chapter.inputs)
    rulings = Rulings({move.key: move.ruling for move in moves if isinstance(move, Answer)})
    if rulings.answers and chapter.closed == "resolved" and played.outcome.events:
        dice = Dice(bytes.fromhex(export.game.seed))
        rulebook = rulebook_for(engine_of(export.game), dice, chapter.number)
        rulebook.engine.resolve(rulebook.read(played.fold.state), rulebook.dice, rulings)
    return {question.key: plain(_first_sentence(macros.say(question.note))) for question in rulings.answered}


def _rolled_for(macros: Macros, key: Sequence[Key]) -> str:
    return macros.say(Note("rolled_for", key=key)) if macros.knows("rolled_for") else " ".join(map(str, key))


def _in_the_story(macros: Macros, note: Note) -> Markup:
    """A game may retell a note for readers, or leave out what only its players needed."""
    retold = Note(f"story_{note.macro}", **note.facts)
    return macros.say(retold if macros.knows(retold.macro) else note)


def _events(played: Played) -> list[Event]:
    """What happened between the deadlines, and then at this one."""
    return [*(event for events in played.fold.events.values() for event in events), *played.outcome.events]


def _told(macros: Macros, events: Iterable[Event], audience: Audience) -> Markup:
    return paragraphs(_in_the_story(macros, event.note) for event in events if event.to == audience)


def _private(
    engine: Engine[Any], macros: Macros, chapter: Chapter, played: Played, players: Sequence[str]
) -> dict[str, Markup]:
    """Nothing for a single player's turn, where it would mostly be the board once more."""
    opened = engine.phase(played.opening) if chapter.number else None
    if opened and opened.turn_of:
        return {}
    return {name: words for name in players if (words := _told(macros, played.outcome.events, name))}


def _gist(words: str) -> str:
    """A role or a sheet in a few words: what its first sentence stresses, or else all of that."""
    sentence = re.sub("^<b>[^<]*:</b>", "", _first_sentence(words))  # less any label
    stressed = re.search("<b>(.*?)</b>", sentence)
    return plain(stressed[1] if stressed else sentence).strip()


def _first_sentence(words: str) -> str:
    return re.split(r"\n|\. ", words, maxsplit=1)[0]


def phases_drawn(chapters: Sequence[Chapter]) -> set[int]:
    """The first, the last, and others evenly between them."""
    standing = [place for place, chapter in enumerate(chapters) if not chapter.rolled_back_at]
    return {standing[n * (len(standing) - 1) // (MOST_PICTURES - 1)] for n in range(MOST_PICTURES)}


def _pictures(
    engine: Engine[Any], chapters: Sequence[Chapter], story: Sequence[Played]
) -> dict[int, Picture]:
    """By the place of their phase. One that is the same as the last is left out."""
    pictures, last = {}, None
    for place in sorted(phases_drawn(chapters)):
        picture = _picture(engine, story[place])
        if picture and picture != last:
            pictures[place] = last = picture
    return pictures


def _picture(engine: Engine[Any], played: Played) -> Picture | None:
    png = engine.picture(engine.view(played.state, GM))
    if png is None:
        return None
    return Picture(
        f"data:image/png;base64,{base64.b64encode(png).decode()}", Image.open(io.BytesIO(png)).size
    )
