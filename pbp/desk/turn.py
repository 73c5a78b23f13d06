"""The turn's page: every player's orders beside a box for their result, the preview, and the folder."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from engines.attachments import Attachment
from pbp.attachments import MOST_FILES, MOST_MB, picture_type, safe_name
from pbp.desk import LARGEST_UPLOAD
from pbp.desk.context import Page, download, game_of, referee, tell, typed
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.turn import drafts, folder, rolling, sending
from pbp.referee.gm.turn.drafts import Box
from pbp.referee.orders import rulings

pages = Blueprint("turn", __name__, url_prefix="/games/<int:game_id>/turn")


@pages.url_value_preprocessor
def allow_uploads(endpoint: str | None, values: dict[str, object] | None) -> None:
    """This runs before the guard reads the form."""
    request.max_content_length = request.max_form_memory_size = LARGEST_UPLOAD


@pages.get("")
def turn(game_id: int) -> Page:
    game = game_of(game_id)
    if game.engine.verbatim and not adjudicated(game):
        return redirect(url_for("games.game", game_id=game_id), 303)
    return _page(game)


@pages.post("")
def save(game_id: int) -> Page:
    """Whichever button was pressed, all that was typed is saved first."""
    with referee().store.transaction():
        game = game_of(game_id)
        boxes = [] if _has_moved_on(game) else drafts.boxes_of(game)
        unplaced = {
            key: text for key, text in _typed_drafts().items() if all(b.question.key != key for b in boxes)
        }
        faults = [fault for box in boxes if (fault := _save(game, box))]
        if unplaced or not boxes:
            return render_template("turn_gone.html", game=game, texts=unplaced), 409
        if faults:
            return _page(game, refusal="\n".join(faults)), 422
    if "roll" in request.form:
        return _roll(game_id)
    if "preview" in request.form:
        return redirect(url_for(".preview", game_id=game_id), 303)
    if "out" in request.form:
        return redirect(url_for(".folder_out", game_id=game_id), 303)
    if "in" in request.form:
        return _folder_in(game_id)
    places = [n for n, box in enumerate(boxes, 1) if _uploads(f"files {box.question.key}") or _detached(box)]
    return redirect(url_for(".turn", game_id=game_id, _anchor=f"write-{places[0]}" if places else None), 303)


@pages.post("/drafts")
def save_as_typed(game_id: int) -> tuple[dict[str, object], int]:
    """Saves the drafts that are sent, and answers with them all, so that a second tab can catch up."""
    with referee().store.transaction():
        game = game_of(game_id)
        if _has_moved_on(game):
            return {}, 409
        boxes = drafts.boxes_of(game)
        faults = {box.question.key: _save(game, box) for box in boxes}
    return {
        box.question.key: {"text": box.draft.text, "version": box.version, "fault": faults[box.question.key]}
        for box in boxes
    }, 200


@pages.get("/preview")
def preview(game_id: int) -> Page:
    game = game_of(game_id)
    return redirect(url_for("games.game", game_id=game_id), 303) if game.over else _preview(game_id)


@pages.post("/send")
def send(game_id: int) -> Page:
    try:
        with referee().store.transaction():
            game = game_of(game_id)
            if _has_moved_on(game):
                return render_template("turn_gone.html", game=game, texts={}), 409
            outcome = sending.send(game, typed("seal"))
    except Problem as problem:
        return _preview(game_id, refusal=str(problem)), 422
    return tell(outcome, url_for("games.game", game_id=game_id))


@pages.get("/folder.zip")
def folder_out(game_id: int) -> Response:
    game = game_of(game_id)
    return download(folder.zipped(folder.folder_of(game)), safe_name(f"{game.name} {game.phase.name}.zip"))


@pages.get("/files/<digest>")
def file(game_id: int, digest: str) -> Response:
    game = game_of(game_id)
    held = (
        file for box in drafts.boxes_of(game) for file in (*box.question.attachments, *box.draft.attachments)
    )
    found = next((file for file in held if file.digest == digest), None) or abort(404)
    content = game.store.files.content_of(found)
    return download(content, found.name, picture_type(content))


@pages.app_template_test()
def adjudicated(game: LoadedGame) -> bool:
    """Whether it has a turn's page now."""
    return game.rulebook.engine.verbatim and not game.over


@pages.app_template_test()
def picture(file: Attachment) -> bool:
    return picture_type(referee().store.files.content_of(file)) is not None


def _page(game: LoadedGame, refusal: str = "") -> str:
    return render_template(
        "turn.html",
        game=game,
        boxes=drafts.boxes_of(game),
        obstacle=sending.obstacle(game),
        late=[(game.store.seats.get(m.seat_id).name, m) for m in game.store.messages.parked(game.id)],
        letters=[letter for letter in game.store.letters.open() if letter.game_id == game.id],
        effects=rulings.effect_examples(game),
        can_roll=rolling.can_roll(game),
        limits={"files": MOST_FILES, "mb": MOST_MB, "characters": drafts.MOST_CHARACTERS},
        refusal=refusal,
    )


def _preview(game_id: int, refusal: str = "", taken: str = "") -> str:
    with referee().store.transaction():
        game, shown = game_of(game_id), None
        try:
            shown = sending.preview(game)
        except Problem as problem:
            refusal = str(problem)
    facts = {"preview": shown, "obstacle": sending.obstacle(game), "refusal": refusal, "taken": taken}
    return render_template("turn_preview.html", game=game, **facts)


def _has_moved_on(game: LoadedGame) -> bool:
    """What was typed for one turn must never land in the next."""
    return game.over or typed("number") != str(game.phase.number)


def _typed_drafts() -> dict[str, str]:
    """Those that differ from what the page was given, by their question's key."""
    texts = {name.removeprefix("text "): typed(name) for name in request.form if name.startswith("text ")}
    return {key: text for key, text in texts.items() if drafts.version_of(text) != typed(f"version {key}")}


def _save(game: LoadedGame, box: Box) -> str:
    """Returns what was wrong, if anything."""
    key = box.question.key
    try:
        if f"text {key}" in request.form:
            drafts.write(game, box, typed(f"text {key}"), typed(f"version {key}"))
        if name := _detached(box):
            drafts.detach(game, box, name)
        if files := _uploads(f"files {key}"):
            drafts.attach(game, box, files)
    except Problem as problem:
        return str(problem)
    return ""


def _detached(box: Box) -> str:
    return request.form.get(f"detach {box.question.key}", "")


def _uploads(field: str) -> dict[str, bytes]:
    return {upload.filename: upload.read() for upload in request.files.getlist(field) if upload.filename}


def _roll(game_id: int) -> Page:
    try:
        with referee().store.transaction():
            return tell(rolling.roll(game_of(game_id), typed("dice")), url_for(".turn", game_id=game_id))
    except Problem as problem:
        return _page(game_of(game_id), refusal=str(problem)), 422


def _folder_in(game_id: int) -> Page:
    try:
        files = _uploads("folder")
        if len(files) == 1 and (name := next(iter(files))).lower().endswith(".zip"):
            files = folder.unzipped(files[name])
        with referee().store.transaction():
            game = game_of(game_id)
            if _has_moved_on(game):
                return render_template("turn_gone.html", game=game, texts={}), 409
            taken = folder.take_back(game, files).in_words(game)
    except Problem as problem:
        return _page(game_of(game_id), refusal=str(problem)), 422
    return _preview(game_id, taken=taken)
