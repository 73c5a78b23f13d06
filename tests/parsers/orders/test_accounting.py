"""Every word is in a stretch, and one that may bear on an order makes the message unsure."""

import pytest

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.orders.context import Context
from parsers.orders.reader import read_orders
from parsers.orders.reading import Kind
from parsers.words import OwnWords
from tests.parsers.orders.games import grammar_of, read_in
from tests.parsers.orders.grammars import MAFIA, cases, marked_up, written

GAME = "trekongedommer"
MY_TURN = Context(my_turn=True)


@pytest.mark.parametrize(
    "text",
    [
        "Kill Egil. Hmm, although he might be on my side. Maybe don't? Argh.",
        "Kill Hugo. If he is protected, Erik.",
        "Do not do the following: kill Hugo",
        "Kill Hugo. Blorp.",
        "Kill Hugo. Shelve that.",
        "Kill Hugo. I recant it.",
        "Kill Hugo. Spare him.",
        "Kill Hugo. Erik, rather?",
        "Kill Hugo. That was a fib, not an order.",
        "Kill Hugo and give Erik the once-over.",
        "Kill Hugo. Mira gets the other one.",
        "I decline to kill Hugo",
        "Scan Erik\n\nsorry, autocorrect. Scan Egil.",
        "Replace the scan with a protect on Hakon.",
        "I want Hakon protected and Mads asleep.",
        "Kill Hugo. Quietly, I should have said.",
        "Kill Hugo tmrw",
        "Kill Hugo. That is, as long as nobody has claimed.",
        "Kill Hugo. But only after I get a reply.",
        "Kill Hugo, depending",
        "Kill Hugo. That's off.",
        "Kill Hugo. Save that for Easter.",
        "Kill Hugo. Whoops, I copied the wrong line.",
        "Kill Hugo. Actually let me check with the others first.",
        "Kill Hugo. Sit on this until you hear from me.",
        "One idea: kill Hugo",
        "Would this be legal: kill Hugo",
        "My friend suggested this: kill Hugo",
        "Please withdraw the following: kill Hugo",
        "Because I am away: if he agrees then I kill Hugo.",
        "Scan Hugo, and if it turns out he is Meer, kill him.",
    ],
)
def test_words_left_unread_are_asked_about_though_no_list_holds_them(text):
    assert read_in(GAME, text) == "?"


@cases(r"""
    Kill Hugo. Sorry, that should say Erik. => kill(Erik)
    Protect Hakon. I'll pass on the second stone. => protect(Hakon)
    Kill Hugo. He has been far too quiet, and I don't trust him. Fingers crossed! => kill(Hugo)
    The wind howls in the rafters. Kill Hugo. The candle gutters and goes out. => kill(Hugo)
    Kill Hugo.\n\nKind regards,\nEbba Berg\nSenior Analyst | Berg & Co\n+44 20 7946 0000 => kill(Hugo)
    Kill Hugo.\n\nThis email is confidential. If you are not the intended recipient, delete it. => kill(Hugo)
    Action: Resurrect\nTarget: Magnus => resurrect(Magnus)
    Target: Hilde\nAbility: kill\nReason: lurking harder than Mona => kill(Hilde)
    Protect - Mira\nKill - nobody\nPing - => protect(Mira)
    I'd like Elsa scanned and Hakon resurrected => scan(Elsa); resurrect(Hakon)
    Mira gets my protection => protect(Mira)
    I want Hakon protected, Erik scanned => protect(Hakon); scan(Erik)
    That's to say I protect myself and I scan Mads. => protect(Ebba); scan(Mads)
    Protect Hugo and yours truly. => protect(Hugo); protect(Ebba)
    To Egil: "Behave."\nTo Elsa: "Watch him." => ping(Egil, Behave.); ping(Elsa, Watch him.)
    I'll kill Mads, and keep Hakon protected => kill(Mads); protect(Hakon)
    Hakon is dead. Attune his Keys to me. => re-attune(Hakon)
    Here is a kill on Egil. => kill(Egil)
    Egil dies tonight. => kill(Egil)
    Magnus will be killed by me this night. => kill(Magnus)
    For this night my choose is kill Mads => kill(Mads)
    I am using one stone for to scan the Hilde => scan(Hilde)
    Ebba bars the shutters and spends a stone to protect herself. => protect(Ebba)
""")
def test_what_is_harmless_causes_no_question(text, expected):
    assert read_in(GAME, text) == expected


@cases(r"""
    Build walls in Gate. Traps at Eyrie. => build(walls=all, Gate); build(traps=all, Eyrie)
    Walls at the Gate. => build(walls=all, Gate)
    Passing this round. => pass()
    Touch Hollow and I attack Blackwater with everything => ?
    Blackwater, with the lot. => ?
    Let's give the Crypt a good kicking => ?
    Ouch, that plague. Condolences, Bors. => talk
""")
def test_what_may_be_the_move_of_the_turns_holder_is_never_ignored(text, expected):
    assert read_in("underdark", text, in_thread=True, context=MY_TURN) == expected


@cases(r"""
    Move: grab the crown => take_crown(the crown)
    Swift: none\nStandard: attack Bo [dice=Attack]1d20+7[/dice] => attack(Bo)
    Cast fireball at Bo [dice]5d6[/dice] => cast(fireball, Bo, 5d6)
    attack Bo with my greataxe => ?
""")
def test_labels_and_dice_are_no_orders_of_their_own(text, expected):
    assert read_in("crown", text, in_thread=True, context=MY_TURN) == expected


@pytest.mark.parametrize(
    ("text", "expected", "is_sure"),
    [
        ("«Hammer: Mira»", "vote(Mira)", True),
        ("##Vote Sleep", "vote(No Lynch)", True),
        ("Voting «Mira».", "vote(Mira)", True),
        ("My vote goes to «Mira». Sorry.", "vote(Mira)", True),
        ("[X] Mira", "vote(Mira)", True),
        ("She has lied all day.\n\n«Mira»", "vote(Mira)", False),
        ("Mira", "vote(Mira)", False),
        ("Vote Mira, she has lied all day", "vote(Mira)", False),
        ("I'm voting Mira because she lied.", "vote(Mira)", False),
        ("So «I am voting to Mira» and I hope others do.", "vote(Mira)", True),
        ("Mira gets my vote, she has lied all day", "vote(Mira)", False),
        ("I give my vote to Mira, because she lied.", "vote(Mira)", False),
        ("I believe him now. My new vote is Mira.", "vote(Mira)", False),
    ],
)
def test_a_vote_in_any_dress_counts_or_is_asked_about_with_that_reading_first(text, expected, is_sure):
    grammar = grammar_of(GAME)
    reading = read_orders(marked_up(text), grammar, in_thread=True)
    assert written(reading.orders if is_sure else reading.doubt.readings[0]) == expected


def stretches(text, *, in_thread=False):
    reading = read_orders(OwnWords(text), grammar_of(GAME), in_thread=in_thread)
    return [(stretch.kind, text[slice(*stretch.span)]) for stretch in reading.stretches]


def test_a_message_is_divided_into_stretches():
    assert stretches(
        "Hi! Kill Hugo, because he lies. Does a scan show Dod? I'm away next week. Blorp. Status"
    ) == [
        (Kind.COURTESY, "Hi!"),
        (Kind.ORDER, "Kill Hugo,"),
        (Kind.TALK, "because he lies."),
        (Kind.LETTER, "Does a scan show Dod?"),
        (Kind.ABSENCE, "I'm away next week."),
        (Kind.UNREAD, "Blorp."),
        (Kind.REQUEST, "Status"),
    ]


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize(
    "text", ["I have to drop out", "@mod, can we have an extension?", "Mod: is it plurality at the deadline"]
)
def test_words_for_the_gm_are_a_letter(text, in_thread):
    assert Kind.LETTER in dict(stretches(text, in_thread=in_thread))


@pytest.mark.parametrize("text", ["Who do you suspect, Hugo?", "The mod is doing well", "Hugo is away a lot"])
def test_table_talk_is_no_letter_and_no_absence(text):
    assert dict(stretches(text, in_thread=True)).keys() <= {Kind.TALK, Kind.COURTESY}


@pytest.mark.parametrize("in_thread", [False, True])
@cases(r"""
    I'm away next week => next week
    V/LA until Monday => Monday
    Heads up, I'll be out of town for 3 days. => for 3 days
    I won't be around this weekend, sorry => this weekend
    Going on holiday, back on Friday. => Friday
""")
def test_an_absence_in_any_words_has_its_time(text, expected, in_thread):
    reading = read_orders(OwnWords(text), grammar_of(GAME), in_thread=in_thread)
    assert [request.detail for request in reading.requests] == [expected]


@pytest.mark.parametrize("piece", ["kill Mona. ", "Mira, ", "a "])
def test_a_flood_of_short_clauses_is_refused_too(piece):
    with pytest.raises(Unreadable, match="too long and involved"):
        read_orders(OwnWords(piece * (120_000 // len(piece))), MAFIA)


def test_a_vote_for_a_new_name_on_every_line_is_refused_once_the_work_runs_out():
    names = (f"vote Zq{number:x}xk" for number in range(MAX_OWN_CHARACTERS // 15))
    with pytest.raises(Unreadable, match="too long and involved"):
        read_orders(OwnWords("\n".join(names)), MAFIA, in_thread=True)
