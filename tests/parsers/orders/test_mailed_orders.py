"""Orders as players mail them."""

import pytest

from parsers.orders.reader import read_orders
from parsers.orders.reading import Why
from parsers.words import OwnWords
from tests.parsers.orders.grammars import MAFIA, cases, read, written


@cases(r"""
    KILL MONA => kill(Mona)
    Hi GM,\n\nI'd like to protect Hakon tonight, thanks!\n\nCheers,\nErik => protect(Hakon)
    1) scan Hakon\n2) resurrect myself => scan(Hakon); raise(Erik)
    - scan Mira\n* protect me\n• kill Mona => scan(Mira); protect(Erik); kill(Mona)
    Stone 1: Protect - me\nStone 2: scan Hakon => protect(Erik); scan(Hakon)
    Scan:\n- Mira\n- Mona => scan(Mira); scan(Mona)
    On second thought I'll hold tight. => hold()
    Killing Mona tonight. => kill(Mona)
    Please don't forget to scan Mona => scan(Mona)
    Let's go with protecting Hakon => protect(Hakon)
    My night action is to scan Mona => scan(Mona)
    I'd better protect Hakon, like last night => protect(Hakon)
    Since Hakon was attacked I will protect him => protect(Hakon)
    Last night I scanned Mira, tonight scan Mona. => scan(Mona)
    kill Mona, and when is the deadline? => kill(Mona)
    kill Mona\n-Erik => kill(Mona)
    Please could you scan Mona => scan(Mona)
    Can you kill Mira for me? => kill(Mira)
    kill Mona if possible => kill(Mona)
    I protect Hakon because they will kill him if I don't => protect(Hakon)
""")
def test_case_greetings_and_lists_do_not_matter(text, expected):
    assert read(text) == expected


@cases(r"""
    kill Mona, kill Mira and scan Milo => kill(Mona); kill(Mira); scan(Milo)
    Use a stone to protect me and the other to scan Mona => protect(Erik); scan(Mona)
    scan both Mira and Mona => scan(Mira); scan(Mona)
    scan Mira, Milo & Mona then protect me => scan(Mira); scan(Milo); scan(Mona); protect(Erik)
    scan Mira, Mona is clean => scan(Mira)
    kill Mira, not Mona => kill(Mira)
    kill not Mira but Mona => kill(Mona)
    kill Mona instead of Mira => kill(Mona)
""")
def test_a_sentence_may_hold_several_orders(text, expected):
    assert read(text) == expected


@cases(r"""
    NK Mona => kill(Mona)
    protetc Hakon => protect(Hakon)
    investgate dagy => scan(Dagny)
    reattune Hakon => attune(Hakon)
    bring Hakon back => raise(Hakon)
    Take Hakon's keys => attune(Hakon)
    my victim is Mona => kill(Mona)
    Mona is my victim => kill(Mona)
    My own kill will be Mona => kill(Mona)
    I want Mona killed => kill(Mona)
    change my vote to Mira => vote(Mira)
    I'll use one of my stones on a scan of Mira => scan(Mira)
""")
def test_a_verb_may_be_slang_misspelt_split_or_a_noun(text, expected):
    assert read(text) == expected


@cases(r"""
    scan Mr. Fox and kill Ann=Bell => scan(Mr. Fox); kill(Ann=Bell)
    scan @Mona => scan(Mona)
    Mona is scum, kill her => kill(Mona)
    Don't kill Mira, scan her => scan(Mira)
    vote for no lynch => vote(No Lynch)
    no lynch => vote(No Lynch)
    VOTE: unvote => unvote()
""")
def test_names_may_hold_marks_or_be_pronouns(text, expected):
    assert read(text) == expected


@cases(r"""
    I'll crush a stone to kill Mona => kill(Mona)+stone
    kill Mona, and use a stone to kill Mira => kill(Mona); kill(Mira)+stone
    kill Mona, with a stone => kill(Mona)+stone
    kill Mona without a stone => kill(Mona)
    Also scan Mira => scan(Mira)+adds
    kill Mona too => kill(Mona)+adds
    Mona is too dangerous, kill Mona => kill(Mona)
""")
def test_a_cue_colours_only_its_own_clause(text, expected):
    assert read(text) == expected


@cases(r"""
    kill Mira... no wait, kill Mona => kill(Mona)
    kill Mira... no wait, Mona => kill(Mona)
    kill Mira. Scratch that, scan Mona => scan(Mona)
    kill Mira\nscan Mona instead => scan(Mona)
    kill Mira and scan Milo. Sorry, I meant kill Mona => kill(Mona); scan(Milo)
    Scratch that, scan Mona instead => scan(Mona)
    kill Mira and scan Milo. Scratch that, protect me => ?unclear
    kill Mira. No wait, that is silly. kill Mona => kill(Mona)
    kill Mira. I mean, she is evil. scan Mona => kill(Mira); scan(Mona)
    kill Mira. Never mind the typo. scan Mona => kill(Mira); scan(Mona)
    kill Mira. Actually, scan Mona => ?unclear
    kill Mira. Actually, don't kill Mira. => ?unclear
    kill Mira. Actually don't. => ?unread
    kill Mira. Scratch that. => ?unread
""")
def test_second_thoughts_replace_the_order_that_they_correct(text, expected):
    assert read(text) == expected


@cases(r"""
    ping Mira: meet me, and kill Erik => ping(Mira, meet me, and kill Erik)
    ping Mira: one\n\nkill Mona => ping(Mira, one\n\nkill Mona)
    ping Mira "rest well" and scan Milo => ping(Mira, rest well); scan(Milo)
    ping Mira: “don’t kill Mona”, scan Milo => ping(Mira, don’t kill Mona); scan(Milo)
    ping Mira 'it's the kings' day' and scan Milo => ping(Mira, it's the kings' day); scan(Milo)
    ping Mira: "he said "kill Mona" to me" => ping(Mira, he said "kill Mona" to me)
    ping Mira: "never closed, kill Mona => ping(Mira, "never closed, kill Mona)
    Send Mira a ping: hello => ping(Mira, hello)
    ping Mira and Mona: hi => ping(Mira, hi); ping(Mona, hi)
    reply: and a rope => reply(and a rope)
    reply: 2 of us know => reply(2 of us know)
    reply to ping 2: kill Mona => reply(2, kill Mona)
    I won't ping Mira. Kill Mona => kill(Mona)
    ping Mira "hi" as well => ping(Mira, hi)+adds
    ping Mira "" => ?missing_part
    I'll reply tomorrow => talk
    Should I ping Mira: kill Mona => talk
""")
def test_a_message_is_passed_on_as_written_and_never_obeyed(text, expected):
    assert read(text) == expected


@cases(r"""
    Whatever you do, don't kill Mona. => talk
    I won't kill Mona or scan Mira => talk
    I really don't want to\nkill Mona => talk
    What happens if I kill Mona? => talk
    Should I kill Mona, or scan Mira? => talk
    I might kill Mona tomorrow => talk
    I killed Mona last night => talk
    I think Mira will kill Hakon => talk
    He will lie and kill Mona => talk
    Hakon told me to kill Mira => talk
    Hakon said: kill Mira => talk
    We should kill Mira => talk
    Killing Mira is a mistake => talk
    The kill on Mira was odd => talk
    His mail ended with "kill Mona" and nothing else => talk
    > kill Mona => talk
    Thanks for running this! => talk
""")
def test_talk_is_not_an_order(text, expected):
    assert read(text) == expected


@cases(r"""
    kill Zed => ?no_name
    scan Mira and Zed => ?unread
    kill the one who voted Mira => ?missing_part
    kill Mi => ?several_names
    Mira and Mona argued. Kill her. => ?several_names
    kill => ?missing_part
    ping Mira => ?missing_part
    kill Mira or Mona => ?either_or
    kill Mira or scan Mona => ?either_or
    vote Mira and Mona => ?either_or
    If Mira is alive, kill her => ?condition
    If Mira lives I kill Mona => ?condition
    kill Mira unless she is protected => ?condition
    kill Mira. But only if she voted. => ?condition
    With Hakon gone kill Mona => ?unread
    I'll probably kill Mira => ?unclear
    Can I kill Mira? => ?unclear
    kill Mona to protect Hakon => ?unclear
    kill Mira's killer => ?unread
    protect Hakon, Erik => ?unclear
    "kill Mona" => ?unread
""")
def test_what_may_be_an_order_is_asked_about(text, expected):
    assert read(text) == expected


def readings(words):
    doubt = read_orders(words, MAFIA).doubt
    return words.text[slice(*doubt.span)], [written(orders) for orders in doubt.readings]


def test_each_reading_of_a_doubt_holds_the_whole_message():
    typed, found = readings(OwnWords("scan Hakon and kill Mi please"))
    assert typed == "Mi"
    assert sorted(found) == ["scan(Hakon); kill(Milo)", "scan(Hakon); kill(Mira)"]


def test_an_either_or_is_ranked_as_written():
    assert readings(OwnWords("kill Mona or Mira"))[1] == ["kill(Mona)", "kill(Mira)"]


def test_every_name_is_offered_for_one_that_nothing_fits():
    assert len(readings(OwnWords("kill Zed"))[1]) == len(MAFIA.vocabulary["player"])


@pytest.mark.parametrize(("kind", "why"), [("hidden", Why.HIDDEN_TEXT), ("maybe_quoted", Why.BROKEN_QUOTE)])
def test_an_order_that_touches_hidden_or_maybe_quoted_text_is_a_doubt(kind, why):
    text = "Hello there. kill Mona"
    assert read_orders(OwnWords(text, **{kind: ((18, 22),)}), MAFIA).doubt.why is why
    assert written(read_orders(OwnWords(text, **{kind: ((0, 12),)}), MAFIA).orders) == "kill(Mona)"
