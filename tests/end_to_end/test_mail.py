"""The real daemon against IMAP and SMTP on loopback."""

import stat
from datetime import timedelta

from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.letters import address_of, parse, write_mail
from pbp.rehearsal.world import ADDRESS, GM, NAME
from tests.players import EIGHT, PLAYERS, bot_posts, fact, texts


def test_each_player_is_mailed_their_role_and_nobody_elses(day_one):
    dragons = [name for name in PLAYERS if "You are Dod" in texts(day_one, name)[0]]
    assert len(dragons) == 1
    assert [len(day_one.mailbox(name)) for name in PLAYERS] == [1] * 16
    assert len({day_one.last_mail(name)["Reply-To"] for name in PLAYERS}) == 16
    assert stat.S_IMODE(day_one.config.database.stat().st_mode) == 0o600


def test_a_reply_with_the_key_counts_with_no_dmarc_and_gets_one_receipt(day_one):
    day_one.mail("Hugo", "I vote for Mira", day_one.mailbox("Hugo")[0], dmarc="none")
    day_one.daemon.catch_up()
    assert fact(day_one, "Hugo.vote") == "Mira"
    (_, receipt) = texts(day_one, "Hugo")
    assert "vote Mira" in receipt
    assert receipt.strip().endswith("Next deadline (Day 1): Thu 10 Jan 2030, 18:00 UTC")


def test_a_forged_from_counts_only_after_the_real_player_says_yes(day_one):
    day_one.mail("Hugo", "vote Mira", dmarc="fail")
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "none"
    question = day_one.mailbox("Hugo")[-1]
    assert 'Reply "yes"' in texts(day_one, "Hugo")[-1]

    day_one.mail("Hugo", "yes", dmarc="fail")  # the forger, who has not seen the question
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "none"

    day_one.mail("Hugo", "Yes", question, dmarc="none")
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") == "Mira"


def test_a_stolen_key_is_no_use_from_another_address(day_one):
    day_one.mail("Mallory", "vote Mira\nstatus", day_one.mailbox("Hugo")[0])
    day_one.daemon.catch_up()
    assert fact(day_one, "Hugo.vote") == "none"
    assert day_one.mailbox("Mallory") == []


def test_an_out_of_office_reply_is_neither_obeyed_nor_answered(day_one):
    reply = write_mail(address_of("Hugo"), ADDRESS, "I am away. vote Mira", "1", day_one.mailbox("Hugo")[0])
    day_one.servers.deliver(b"Auto-Submitted: auto-replied\r\n" + reply)
    day_one.daemon.catch_up()
    assert fact(day_one, "Hugo.vote") == "none"
    assert len(day_one.mailbox("Hugo")) == 1


def test_an_out_of_office_reply_does_not_confirm_a_forgery(day_one):
    day_one.mail("Hugo", "vote Mira", dmarc="fail")
    day_one.daemon.catch_up()
    reply = write_mail(address_of("Hugo"), ADDRESS, "yes", "1", day_one.mailbox("Hugo")[-1])
    day_one.servers.deliver(b"Auto-Submitted: auto-replied\r\n" + reply)
    day_one.daemon.catch_up()
    assert fact(day_one, "Hugo.vote") == "none"


def test_a_hammer_waits_for_an_earlier_unvote_that_is_still_unread(day_one):
    for name in EIGHT:
        day_one.board.post_as(name, "vote Mira")
    day_one.pass_time(minutes=1)
    unvoted_at = day_one.clock.now
    day_one.clock.now += timedelta(minutes=5)
    day_one.board.post_as("Elsa", "vote Mira")
    day_one.daemon.catch_up()
    assert day_one.game().phase.completed_at == day_one.clock.now

    day_one.servers.deliver(write_mail(address_of("Hakon"), ADDRESS, "unvote", "1"), at=unvoted_at)
    day_one.pass_time(minutes=1)
    assert (fact(day_one, "phase"), fact(day_one, "Mira.alive")) == ("Day 1", "yes")
    assert (fact(day_one, "Hakon.vote"), fact(day_one, "Elsa.vote")) == ("none", "Mira")


def test_the_servers_time_decides_one_second_either_side_of_the_deadline(world):
    world.create(Plan(NAME, "trekongedommer", rules={"hammer": "no"}), PLAYERS)
    for name in EIGHT:
        world.board.post_as(name, "vote Mira")
    deadline, second = world.game().phase.deadline, timedelta(seconds=1)
    late_by_its_header = b"Date: Mon, 1 Jan 2035 00:00:00 +0000\r\n"
    early_by_its_header = b"Date: Mon, 7 Jan 2030 19:00:00 +0000\r\n"
    world.servers.deliver(
        late_by_its_header + write_mail(address_of("Elsa"), ADDRESS, "vote Mira", "1"), deadline - second
    )
    world.servers.deliver(
        early_by_its_header + write_mail(address_of("Hakon"), ADDRESS, "unvote", "2"), deadline + second
    )
    world.clock.now = deadline + timedelta(minutes=5)
    world.daemon.catch_up()
    assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", "no")
    assert "meant for Day 1, which has closed" in texts(world, "Hakon")[-1]


def test_a_restart_in_mid_phase_loses_and_repeats_nothing(day_one):
    day_one.mail("Hugo", "vote Mira")
    day_one.board.post_as("Helga", "vote Mira")
    day_one.pass_time(minutes=1)
    day_one.mail("Erik", "vote Mira")  # arrives while the daemon is down
    day_one.board.post_as("Ebba", "vote Mira")
    day_one.restart()
    day_one.pass_time(minutes=1)
    assert {fact(day_one, f"{name}.vote") for name in ("Hugo", "Helga", "Erik", "Ebba")} == {"Mira"}
    day_one.restart()
    day_one.run_to_close()
    ids = [parse(delivery.raw)["Message-ID"] for delivery in day_one.servers.received]
    assert len(ids) == len(set(ids))
    assert sum("Night 1 has begun" in post for post in bot_posts(day_one)) == 1
    assert sum("I read your message" in text for text in texts(day_one, "Hugo")) == 1


def test_the_gm_settles_reviews_that_came_together_by_answering_one_mail(day_one):
    for name in "Hugo", "Helga", "Hans":
        day_one.mail(name, "vote Mi")
    day_one.daemon.catch_up()
    (asked,) = day_one.mailbox(GM)
    day_one.mail(GM, "A: 1\nB: vote Dagny\nC: reject, too vague", asked, dmarc="none")
    day_one.pass_time(minutes=1)
    assert fact(day_one, "Hugo.vote") in ("Milo", "Mira")
    assert (fact(day_one, "Helga.vote"), fact(day_one, "Hans.vote")) == ("Dagny", "none")
    assert "too vague" in texts(day_one, "Hans")[-1]


def test_a_forged_mail_from_the_gm_settles_nothing(day_one):
    day_one.mail("Hugo", "vote Mi")
    day_one.daemon.catch_up()
    day_one.mail(GM, "1", dmarc="none")
    day_one.mail(GM, "1", day_one.mailbox(GM)[0], dmarc="fail")
    day_one.mail("Mallory", "1", day_one.mailbox(GM)[0])
    day_one.daemon.catch_up()
    assert len(day_one.game().open_reviews()) == 1


def test_with_no_thread_public_reports_and_counts_are_mailed_to_all(world):
    world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
    world.mail("Hugo", "vote Mira")
    world.pass_time(minutes=1)
    assert all(any("Mira (1)" in text for text in texts(world, name)) for name in PLAYERS)
    world.run_to_close()
    assert all("Final vote count" in texts(world, name)[-1] for name in PLAYERS)
    assert bot_posts(world) == []


def test_mail_finds_its_game_by_the_key_then_by_its_name_and_else_we_ask(day_one):
    day_one.create(Plan("Second", "trekongedommer"), PLAYERS, in_thread=False)
    second = lambda name: day_one.game("Second").view(name)  # noqa: E731
    before = second("Hugo")
    day_one.mail("Hugo", "vote Mira")
    day_one.daemon.catch_up()
    assert "Which game" in day_one.last_mail("Hugo")["Subject"]
    day_one.mail("Hugo", "vote Milo", day_one.mailbox("Hugo")[0])
    day_one.daemon.catch_up()
    assert (fact(day_one, "Hugo.vote"), second("Hugo")) == ("Milo", before)
    day_one.mail("Hugo", "vote Dagny", subject="for second")
    day_one.daemon.catch_up()
    assert fact(day_one, "Hugo.vote") == "Milo"
    assert second("Hugo") != before


def test_no_clock_runs_out_on_players_whose_notice_could_not_be_sent(world):
    world.servers.interfere = lambda stage, address: "451 later" if address == address_of("Hugo") else None
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.run_to_close()
    assert (fact(world, "phase"), world.game().phase.hold) == ("Day 1", "notices")
    assert "Hugo" in texts(world, GM)[-1]
    world.servers.interfere = lambda stage, address: None
    world.pass_time(hours=6)
    assert world.game().phase.deadline - world.clock.now >= timedelta(hours=72)
    assert "more time" in world.last_mail("Mira")["Subject"]
