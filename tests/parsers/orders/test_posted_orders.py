"""Orders in a thread, which is mostly talk. «This» is marked."""

from dataclasses import replace

from tests.parsers.orders.grammars import MAFIA, WAR, cases, read


@cases(r"""
    I don't trust her, so «Vote: Mira» and that is that => vote(Mira)
    «Unvote, vote mona» => unvote(); vote(Mona)
    «Un-vote Mira» => unvote()
    «UNVOTE: MiraVOTE: Mona» => unvote(); vote(Mona)
    «VOTE: Vote: Mira» => vote(Mira)
    «VOTE: unvote» => unvote()
    «Vote:» Mira, obviously => vote(Mira)
    «Vote:\nMr. Fox» => vote(Mr. Fox)
    «vote: Ann=Bell until she talks» => vote(Ann=Bell)
    «Vote to end it: Mira» => vote(Mira)
    «No lynch» => vote(No Lynch)
    «Vote: me» => vote(Erik)
    Fine. ##vote Milo => vote(Milo)
    «VOTE: Zed» «VOTE: Mira» => vote(Mira)
    «VOTE: Mira»\nvote Mona => vote(Mira)
    «VOTE: Mira» if you are town, say why => vote(Mira)
""")
def test_a_marked_vote_counts_whatever_surrounds_it(text, expected):
    assert read(text, in_thread=True) == expected


@cases(r"""
    «Vote count please» => talk
    «Mira's vote was the fifth» => talk
    «Lynching me is a bad idea» => talk
    «I am voting Mira as it stands» => talk
    Please don't «vote Mira» => talk
    «Not voting: Mira, Milo» => talk
    «fakevote: Mira» => talk
    «VOTE: Zed» => ?no_name
    «vote Mi» => ?several_names
    «vote Mira or Milo» => ?either_or
    «Vote: Milo» if he doesn't claim => ?condition
""")
def test_marked_text_may_still_be_talk_or_a_doubt(text, expected):
    assert read(text, in_thread=True) == expected


@cases(r"""
    vote Mira => vote(Mira)
    I vote for Mira. => vote(Mira)
    Vote: Mira for lying => vote(Mira)
    Mira is lying.\nvote Mira => vote(Mira)
    Changed my mind. Unvote, vote dagyn => unvote(); vote(Dagny)
    vote Mona\nno wait\nvote Dag => vote(Dagny)
    Vote Mira. She is lying. => vote(Mira)
    unvote Mira => unvote()
    vote Mi => ?several_names
    Mira is lying. Vote Mira. => ?unclear
    Vote Mira, she is lying => ?unclear
    I'm voting Mira => ?unclear
    vote zed => ?no_name
    Unvote right now. => ?unclear
    Vote Mira then! => ?unclear
    Then vote Mira. => talk
    Vote me. => talk
    Everyone should vote Mira => talk
    I might vote Dagny tomorrow, but not today. => talk
    Why did you vote Mira, Hakon? => talk
    My vote is on Mira => talk
    kill Mona => talk
    «kill Mona» => talk
""")
def test_an_unmarked_vote_must_be_a_plain_order_on_its_own(text, expected):
    assert read(text, in_thread=True) == expected


@cases(r"""
    I attack Blackwater. => attack(Blackwater)
    «attack Blackwater, then resign» => attack(Blackwater); resign()
    We march at dawn! => talk
    Resign, Bo! => talk
    Bo, attack Blackwater and you'll regret it => ?unclear
""")
def test_other_orders_in_a_thread_need_no_marks_but_must_be_the_posters_own(text, expected):
    assert read(text, WAR, in_thread=True) == expected


def test_a_verb_that_must_be_marked_is_talk_when_plain():
    strict = replace(MAFIA, verbs=[replace(verb, must_be_marked=True) for verb in MAFIA.verbs])
    assert read("Vote: Mira", strict, in_thread=True) == "talk"
    assert read("«Vote: Mira»", strict, in_thread=True) == "vote(Mira)"
    assert read("Vote: Mira", strict) == "vote(Mira)"
