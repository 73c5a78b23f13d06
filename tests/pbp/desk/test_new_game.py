from tests.players import PLAYERS, bot_posts, fact

ROSTER = "\n".join(f"{name}, {name.lower()}@players.example, {name}" for name in PLAYERS)


def blank(gm):
    return gm.get("/").follow("New game").follow("Trekongedommer")


def join(world, name):
    world.mail(name, f"I'd like to join as {name}.")
    world.pass_time(minutes=1)
    world.mail(name, "yes", world.mailbox(name)[-1])
    world.pass_time(minutes=1)


def test_a_game_is_created_from_the_roster_to_the_first_deadline(world, gm):
    for name in PLAYERS:
        world.board.add_user(name)
    typed = {"rule-day_hours": "24", "rule-hold_hours": "6", "thread": world.board.thread_url}
    checked = blank(gm).press("Check it", name="Demo", roster=ROSTER, time_zone="europe/oslo", **typed)
    assert "Day 1 would end Tue 8 Jan 2030, 19:00 CET" in checked.text
    assert world.referee.store.games.all() == []
    page = checked.press("Create it")
    assert "Day 1 1 d left Ends Tue 8 Jan 2030, 19:00 CET" in page.text
    world.pass_time(minutes=1)
    assert all(len(world.mailbox(name)) == 1 for name in PLAYERS)
    assert "Day 1" in bot_posts(world)[0]
    assert (world.game().policy.hold_hours, world.game().policy.early_end) == (6, False)
    assert "there is already a game called Demo" in checked.press("Create it").text


def test_no_first_deadline_is_promised_for_an_opening_that_needs_approval(gm):
    checked = blank(gm).press("Check it", name="Demo", roster=ROSTER, **{"rule-approve_results": "yes"})
    assert "Its opening would come to your reviews" in checked.text
    assert "Waits for your approval" in checked.press("Create it").text


def test_a_roster_can_be_a_file_as_a_spreadsheet_saves_it(world, gm):
    rows = [
        "Name;E-mail",
        *(f"{name};{name}@players.example" for name in PLAYERS[1:]),
        "Åse;aase@players.example",
    ]
    saved = "\r\n".join(rows).encode("windows-1252")
    blank(gm).press("Check it", files={"file": ("players.csv", saved)}, name="Demo").press("Create it")
    assert world.game().seat("Åse").address == "aase@players.example"


def test_a_pasted_sheet_may_start_with_an_empty_column(gm):
    pasted = "".join(f"\t{name}\t{name}@players.example\n" for name in PLAYERS)
    assert sorted(blank(gm).press("Check it", name="Demo", roster=pasted).all("dt")) == sorted(PLAYERS)


def test_the_role_mails_can_be_read_before_anything_is_sent(world, gm):
    typed = {"name": "Demo", "roster": "\n".join(ROSTER.splitlines()[:5])}
    form = gm.get("/new/mafia").press("Check it", setup="1 Mafia Goon\n1 Cop\n3 Vanilla Townie", **typed)
    assert form.all(".ready .prose") == []
    assert "Cop" in " ".join(form.press("Read the role messages").all(".ready .prose"))
    assert world.referee.store.games.all() == []


def test_each_mistake_is_one_line_and_the_form_is_kept(world, gm):
    form, sound = blank(gm), {"name": "Demo", "roster": ROSTER, "rule-first_phase": "night"}
    mistakes = {
        "is not a mail address": {"roster": "Ada, ada@"},
        "and the roster has 1": {"roster": "Ada, ada@players.example"},
        "give a roster, or a closing time": {"roster": ""},
        "Write it like Europe/Oslo": {"time_zone": "Oslo"},
        "write a number": {"rule-day_hours": "long"},
        "is no date": {"signup_until": "soon"},
        "is not a thread's address": {"thread": "the usual one"},
    }
    for cause, mistake in mistakes.items():
        page = form.press("Check it", **sound | mistake)
        (line,) = page.all("[role=alert]")
        assert cause in line
        assert {name: page.value(name).replace("\r", "") for name in sound | mistake} == sound | mistake
    assert world.referee.store.games.all() == []


def test_sign_ups_are_admitted_and_the_waiting_list_fills_a_seat(world, gm):
    form = blank(gm).press("Check it", name="Demo", roster=ROSTER, signup_until="2 days")
    form.press("Create it")
    join(world, "Nora")
    join(world, "Troll")
    assert gm.get("/games/1/seats").all("h2") == ["Asking to join 2", "Seated 16"]
    gm.get("/reviews").opened.press("Admit").opened.press("Turn down", reason="Not this time.")
    assert gm.get("/games/1/seats").all("h2") == ["Seated 16", "Waiting list 1", "No longer in the game 1"]
    world.run_to_close()
    assert fact(world, "phase") == "Day 1"
    gm.seat("Hugo").follow("Replace").follow("Nora").press("Hand over")
    assert world.game().seat("Hugo").address == "nora@players.example"
    assert "Waiting list" not in gm.get("/games/1/seats").text


def test_the_waiting_list_is_in_the_order_of_admission(world, gm):
    blank(gm).press("Check it", name="Demo", roster=ROSTER, signup_until="2 days").press("Create it")
    for name in "Abe", "Zoe", "Kim":
        join(world, name)
    asked = {review.why.split()[0]: review.id for review in world.referee.store.reviews.waiting_for_gm()}
    for name in "Zoe", "Abe", "Kim":
        gm.get(f"/reviews/{asked[name]}").press("Admit")
    assert gm.get("/games/1/seats").all(".tiles b")[16:] == ["1. Zoe", "2. Abe", "3. Kim"]
    world.run_to_close()
    assert gm.get("/games/1/seats").all(".tiles b")[16:] == ["1. Zoe", "2. Abe", "3. Kim"]
    assert "waiting list: Zoe Abe Kim" in gm.seat("Hugo").follow("Replace").text
