import unicodedata

import pytest

from pbp.problem import Problem
from pbp.referee.gm.new_game import Plan
from pbp.referee.gm.turn import drafts, folder
from pbp.rehearsal.letters import text_of
from pbp.rehearsal.world import NAME
from tests.pbp.cli.conftest import pbp, world  # noqa: F401
from tests.pbp.turn.conftest import SEATS, mail_with_files, png

WORDS = "Zoë’s café\n\nburns."


def drafted(table):
    return {box.seat: box.draft.text for box in drafts.boxes_of(table.game) if box.draft.text}


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_a_file_reads_the_same_however_it_was_saved(held, encoding, end):
    folder.take_back(held.game, {"Ada.txt": WORDS.replace("\n", end).encode(encoding)})
    assert drafted(held) == {"Ada": WORDS}


@pytest.mark.parametrize(
    "path",
    ["zoë_fox.TXT", unicodedata.normalize("NFD", "Zoë Fox.md"), "Zoë Fox", "mine\\results\\Zoë Fox.txt"],
)
def test_a_file_is_matched_however_its_name_was_spelt(held, path):
    assert folder.take_back(held.game, {path: b"Yes.", ".DS_Store": b"x"}).strays == []
    assert drafted(held) == {"Zoë Fox": "Yes."}


def test_two_texts_for_one_player_are_refused(held):
    with pytest.raises(Problem, match=r"Ada\.md and Ada\.txt could each be Ada's result"):
        folder.take_back(held.game, {"Ada.txt": b"One.", "Ada.md": b"Two."})


def test_a_word_file_is_an_attachment_and_the_gm_is_told_so(held):
    assert folder.take_back(held.game, {"Ada.docx": b"PK"}).wordless == ["Ada"]


def test_awkward_names_get_files_of_their_own_inside_the_folder(stage):
    names = ["Report", "a/b", "a:b", "CON", "Dr. No", "orders"]
    stage.start("freeform", names, {}, None)
    stage.receive(mail_with_files("CON", "See these.", [("../../x.bin", b"1"), ("x.bin", b"2")]))
    out = folder.folder_of(stage.game)
    assert {out["orders/_CON/x.bin"], out["orders/_CON/2 x.bin"]} == {b"1", b"2"}
    results = [path for path in out if path.startswith("results/")]
    folder.take_back(
        stage.game,
        {path: f"for {name}".encode() for path, name in zip(results, [*names, "all"], strict=True)},
    )
    assert drafted(stage) == {name: f"for {name}" for name in names} | {"": "for all"}


def test_a_zip_that_would_unpack_too_large_is_refused_unread(monkeypatch):
    monkeypatch.setattr(folder, "MOST_MB", 1)
    with pytest.raises(Problem, match="1 MB at most"):
        folder.unzipped(folder.zipped({"Ada.txt": bytes(1_000_001)}))


def test_a_turn_goes_out_and_back_in_the_terminal(world, pbp, tmp_path, monkeypatch):  # noqa: F811
    world.create(Plan(NAME, "freeform"), SEATS, in_thread=False)
    world.mail("Ada", "Bribe the treasurer.")
    world.run_to_close()
    assert "Bribe the treasurer." in pbp("turn Demo").said
    assert "The GM rolls 2d6 (" in pbp("turn Demo --roll '2d6 for rain'").said
    assert not pbp("turn Demo --out t1").failed
    assert "Bribe the treasurer." in (tmp_path / "t1/orders/Ada.txt").read_text("utf-8")
    results = tmp_path / "t1/results"
    for name in "Ada", "Boris", "Zoe", "report":
        (results / f"{name}.txt").write_text(f"Words for {name}.")
    (results / "Ada.png").write_bytes(png())
    assert "not empty" in pbp("turn Demo --out t1").said

    monkeypatch.setattr("click.termui.visible_prompt_func", lambda _: "n")
    asked = pbp("turn Demo --in t1 --yes")
    assert asked.failed and world.game().phase.name == "Turn 1"
    assert "no player has that name: Zoe.txt" in asked.said and "empty one, for: Zoë Fox." in asked.said
    assert "===== To Ada (ada@players.example) =====" in asked.said

    (results / "Zoe.txt").replace(results / "Zoë Fox.txt")
    assert "on its way" in pbp("turn Demo --in t1 --yes").said
    world.pass_time(minutes=1)
    mail = world.last_mail("Ada")
    assert "Words for Ada." in text_of(mail) and "Words for Boris." not in text_of(mail)
    assert [part.get_content() for part in mail.iter_attachments()] == [png()]
