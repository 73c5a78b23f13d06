"""The turn's page, without JavaScript."""

import io
import zipfile

import pytest

from pbp.referee.gm.powers import rollback, seats, timing
from pbp.referee.orders import settling
from tests.pbp.turn.conftest import SCRIPT, files_sent, mail_with_files, png

PAGE = "/games/1/turn"
ADA, BORIS, REPORT = "text result Ada", "text result Boris", "text report"


def press(page, label, typed=(), files=None):
    button = next(button for button in page.soup.select("main button") if button.text.startswith(label))
    form = button.find_parent("form")
    fields = {
        f["name"]: f.text or f.get("value", "") for f in form.select("input:not([type=file]), textarea")
    }
    pressed = {button["name"]: button["value"]} if button.has_attr("name") else {}
    return page.visitor.post(form["action"], fields | dict(typed) | pressed, files)


def test_orders_stand_beside_a_box_for_each_player_and_the_report(gm, held):
    page = gm.get("/reviews").follow("Turn 1")
    assert page.all(".box h2") == ["Ada", "Boris", "Zoë Fox", "The report"]
    assert "Bribe the <b>treasurer</b>." in page.all(".box .orders")[0]
    assert "Zoë Fox has sent no orders" in page.text


def test_nothing_goes_out_until_the_preview_is_sent_and_then_just_what_it_showed(gm, held):
    told = len(held.told)
    preview = press(gm.get(PAGE), "Preview", {ADA: "He takes it. [gain Ada 3 gold]", REPORT: "War."})
    held.settle()
    assert len(held.told) == told
    assert preview.all(".outgoing h2")[:2] == ["To everyone, in the thread", "To Ada ada@players.example"]
    assert ["He takes it." in text for text in preview.all(".outgoing")] == [False, True, False, False]
    assert preview.all(".gists > *") == ["Ada", "He takes it. [gain Ada 3 gold]", "Everyone", "War."]
    assert preview.all(".doubts li") == ["There is no result for Boris and Zoë Fox."]
    assert "on its way" in press(preview, "Send Turn 1").text
    held.settle()
    assert held.last("Ada").text == preview.soup.select(".outgoing .prose")[1].text
    assert held.game.phase.name == "Turn 2"
    assert press(preview, "Send Turn 1").status == 409


def test_a_ruling_cannot_be_settled_at_the_desk_without_the_preview(gm, held):
    token = gm.get(PAGE).value("token")
    for review in held.reviews:
        assert gm.post(f"/reviews/{review.id}", {"token": token, "pick": "1", "shown": ""}).url.endswith(PAGE)
    assert len(held.reviews) == 4


@pytest.mark.parametrize("change", ["draft", "roll", "address"])
def test_a_preview_that_is_out_of_date_sends_nothing(gm, held, change):
    preview = press(gm.get(PAGE), "Preview", {ADA: "First."})
    if change == "draft":
        press(gm.get(PAGE), "Save", {ADA: "Second."})
    elif change == "roll":
        held.mail("Ada", "roll d6")
    else:
        held.use(seats.change_address, "Ada", "other@players.example")
    assert "has changed since that preview" in press(preview, "Send").text
    assert held.game.phase.name == "Turn 1"


def test_drafts_can_be_begun_before_the_deadline_but_not_sent(gm, turn):
    preview = press(gm.get(PAGE), "Preview", {ADA: "Early."})
    assert "takes orders until" in preview.text
    assert not preview.soup.select("main button")
    turn.run_to_deadline()
    assert gm.get(PAGE).value(ADA) == "Early."


def test_a_stale_tab_wipes_nothing_and_a_clash_keeps_both_and_stops_the_turn(gm, held):
    one, other = gm.get(PAGE), gm.get(PAGE)
    press(one, "Save", {ADA: "From the laptop.", BORIS: "Burgundy."})
    preview = press(other, "Preview", {ADA: "From the phone."})
    assert "In Ada's result: It holds two versions" in preview.text
    page = gm.get(PAGE)
    assert page.value(BORIS) == "Burgundy."
    assert page.value(ADA).startswith("From the laptop.") and page.value(ADA).endswith("From the phone.")


def test_words_for_a_turn_that_has_gone_are_handed_back_and_do_not_enter_the_next(gm, held):
    stale = gm.get(PAGE)
    press(press(gm.get(PAGE), "Preview"), "Send")
    assert "Too late." in press(stale, "Save", {ADA: "Too late."}).text
    assert gm.get(PAGE).value(ADA) == ""


@pytest.mark.parametrize(
    ("box", "text", "doubt"),
    [
        (
            ADA,
            "Burgundy falls. [gain Boris 1 army]",
            "Its effects are all on Boris, but only Ada will read it",
        ),
        (ADA, "Dear Boris,\nyou win.", "It is addressed to Boris, but only Ada will read it"),
        (REPORT, "Ada: he takes the bribe.", "It is addressed to Ada, but everyone will read it"),
    ],
)
def test_the_preview_points_out_what_seems_to_be_in_the_wrong_box(gm, held, box, text, doubt):
    assert doubt in press(gm.get(PAGE), "Preview", {box: text}).text


@pytest.mark.parametrize(
    ("box", "text", "why"),
    [
        (BORIS, "[gain Zed 3 gold]", "In Boris's result: I can't be sure"),
        (REPORT, "[gain 3 gold]", "In the report: "),
    ],
)
def test_a_faulty_effect_is_named_with_its_box_and_the_draft_is_kept(gm, held, box, text, why):
    assert why in press(gm.get(PAGE), "Preview", {box: text}).text
    assert gm.get(PAGE).value(box) == text


def test_an_answer_from_elsewhere_fills_its_box_and_can_be_changed(gm, held):
    settling.rewrite(held.referee, held.reviews[0].id, "By mail. [gain Ada 3 gold]")
    held.settle()
    page = gm.get(PAGE)
    assert page.value(ADA) == "By mail. [gain Ada 3 gold]"
    press(press(page, "Preview", {ADA: "At the desk. [gain Ada 1 gold]"}), "Send")
    assert held.game.engine.facts(held.game.state)["Ada.gold"] == "1"


def test_after_a_rollback_the_drafts_are_there_to_be_mended(gm, held):
    press(press(gm.get(PAGE), "Preview", {ADA: "A slip."}), "Send")
    held.use(rollback.roll_back, "Turn 1")
    assert gm.get(PAGE).value(ADA) == "A slip."
    assert "paused" in gm.get(PAGE).text
    held.use(timing.resume)


def test_twelve_long_drafts_fit_in_one_form_and_one_that_is_too_long_is_not_lost(gm, stage):
    stage.start("freeform", [f"Realm {n}" for n in range(12)], {}, None)
    long = {f"text result Realm {n}": f"{n} é" * 20_000 for n in range(12)}
    page = press(gm.get(PAGE), "Save", long | {REPORT: "x" * 100_001})
    assert "longer than 100000 characters" in page.text
    assert {name: page.value(name) for name in long} == long
    assert len(page.value(REPORT)) == 100_001


def test_the_gm_rolls_on_the_record_without_losing_a_draft(gm, held):
    held.set_rolls.append((set(), 3))
    page = press(gm.get(PAGE), "Roll", {"dice": "2d6+1 for rain", ADA: "Wet."})
    assert "You rolled 2d6+1 (3, 3) = 7, for rain" in page.soup.select(".orders")[-1].text
    assert page.value(ADA) == "Wet."
    assert "does not start with dice" in press(page, "Roll", {"dice": "high"}).text


def test_a_players_files_reach_the_gm_and_only_a_true_picture_is_shown(gm, turn):
    turn.receive(
        mail_with_files(
            "Zoë Fox", files=[("map.png", png()), ("trap.png", SCRIPT), ("a.html", SCRIPT + b" ")]
        )
    )
    assert "Attached: map.png, trap.png, a.html" in turn.last("Zoë Fox").text
    picture, *others = (gm.get(link["href"]).response for link in gm.get(PAGE).soup.select("a.attachment"))
    assert (picture.headers["Content-Type"], picture.content) == ("image/png", png())
    assert len(others) == 2
    for other in others:
        assert other.headers["Content-Type"] == "application/octet-stream"
        assert other.headers["Content-Disposition"].startswith("attachment")


def test_the_gms_files_go_to_their_readers_alone(gm, held):
    files = {"files result Ada": ("Kärtchen.svg", SCRIPT), "files report": ("world.png", png())}
    page = press(gm.get(PAGE), "Save", files=files | {"files result Boris": ("slip.txt", b"oops")})
    page = page.visitor.post(
        PAGE, {"token": page.value("token"), "number": "1", "detach result Boris": "slip.txt"}
    )
    press(press(page, "Preview"), "Send")
    held.settle()
    assert list(files_sent(held, "Boris")) == ["world.png"]
    own = files_sent(held, "Ada")["Kärtchen.svg"]
    assert (own.get_content(), own.get_content_type()) == (SCRIPT, "application/octet-stream")
    assert own.is_attachment()


def test_files_past_the_limit_are_refused_and_the_words_are_kept(gm, held):
    page = press(gm.get(PAGE), "Save", {ADA: "Kept."}, {"files result Ada": ("big.bin", bytes(5_000_001))})
    assert "big.bin can't go with Ada's result, which takes 10 files and 5 MB in all" in page.text
    assert (page.value(ADA), page.all(".attachment")) == ("Kept.", [])


def test_the_folder_goes_out_and_comes_back_as_a_zip(gm, held):
    out = zipfile.ZipFile(io.BytesIO(press(gm.get(PAGE), "Download").response.content))
    assert "A Par - Bur" in out.read("orders/Boris.txt").decode()
    with zipfile.ZipFile(back := io.BytesIO(), "w") as archive:
        for name in out.namelist():
            archive.writestr(f"Turn 1/{name}", "Burgundy." if name == "results/Boris.txt" else out.read(name))
        archive.writestr("Turn 1/results/Adda.txt", "Astray.")
        archive.writestr("__MACOSX/Turn 1/._x", "litter")
    preview = press(gm.get(PAGE), "Fill", files={"folder": ("back.zip", back.getvalue())})
    assert "no player has that name: Adda.txt." in preview.text
    assert "No file, or an empty one, for: Ada, Zoë Fox, the report." in preview.text
    assert "Astray" not in preview.text and "Burgundy." in preview.text
    assert held.game.phase.name == "Turn 1"
    assert "cannot be read" in press(gm.get(PAGE), "Fill", files={"folder": ("back.zip", b"PK")}).text
