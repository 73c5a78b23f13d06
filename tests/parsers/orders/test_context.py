"""A message is read against what its sender has standing, did last time, and was asked."""

from parsers.orders.context import Context
from parsers.orders.order import START_OVER
from parsers.orders.reader import read_orders
from parsers.orders.reading import Kind
from parsers.orders.wording import wording
from parsers.words import OwnWords
from tests.parsers.orders.games import grammar_of, read_in
from tests.parsers.orders.grammars import cases

GAME = "trekongedommer"


def orders(text, game=GAME):
    return read_orders(OwnWords(text), grammar_of(game)).orders


@cases(r"""
    Cancel my scan => start over(); protect(Hakon)
    Please call off the protection. => start over(); scan(Erik)
    Don't scan Erik after all => start over(); protect(Hakon)
    Cancel everything => start over()
    Cancel the scan and the protection => start over()
    Drop the scan on Erik and my protection of Hakon too => start over()
    Cancel the scan and the kill on Mira => ?
    Cancel the scan on Mira => ?
    ignore my last email => start over(); protect(Hakon)
    Disregard my previous message. Kill Hugo as well. => start over(); protect(Hakon); kill(Hugo)+adds
    Switch my scan from Erik to Elsa; the protect stays => start over(); protect(Hakon); scan(Elsa)
    scan Elsa instead of Erik => start over(); protect(Hakon); scan(Elsa)
    change Erik to Elsa => start over(); protect(Hakon); scan(Elsa)
    Keep Hakon, change Erik to Elsa. => start over(); protect(Hakon); scan(Elsa)
    If anyone drops out before the deadline, cancel my orders => ?
    Cancel everything. Sorry, tantrum over. Uncancel. => ?
    Still weighing this one up, so leave it aside: move my scan to Mira => ?
    Take the protection off Hakon and put it on Mira. => start over(); scan(Erik); protect(Mira)
    Keep the protect, but scan Elsa instead. => start over(); protect(Hakon); scan(Elsa)
    kill Hugo => kill(Hugo)
    No changes, happy with what I sent. => talk
    Please don't cancel anything. => talk
    Cancel my kill => talk
    Cancel one of those => ?
    Change that to Elsa => ?
    Maybe drop the scan => ?
""")
def test_two_standing_orders_are_edited_one_by_one(text, expected):
    history = [orders("protect Hakon"), orders("protect Hakon and scan Erik")]
    assert read_in(GAME, text, context=Context(history)) == expected


@cases(r"""
    Cancel my kill => start over()
    Change that to Erik => start over(); kill(Erik)
    Sorry, I meant Erik. => start over(); kill(Erik)
    oh and scan Mira => start over(); kill(Hugo); scan(Mira)
    And for my second stone: scan Mira => scan(Mira)+adds
    The Hugo order stands. Shield Mira. => start over(); kill(Hugo); protect(Mira)
    Scratch that. => ?
    Moving my kill over there. Sorry Hugo! => ?
    I'm saving my other stone. => talk
    hold tight => hold()
""")
def test_one_standing_order_is_what_that_means(text, expected):
    assert read_in(GAME, text, context=Context([orders("kill Hugo")])) == expected


@cases(r"""
    same as last night => kill(Egil)
    Same again please, he can't be lucky twice. => kill(Egil)
    Same as last night, and scan Mira => kill(Egil); scan(Mira)
    Scan Mira, same as last night => scan(Mira)
    Not the same as last night. Scan Mira. => scan(Mira)
""")
def test_last_times_orders_can_be_given_again(text, expected):
    assert read_in(GAME, text, context=Context(last_time=orders("kill Egil"))) == expected


def test_with_nothing_to_repeat_the_sender_is_asked():
    assert read_in(GAME, "same as last night") == "?"


def test_one_unit_may_differ_from_last_time():
    context = Context(last_time=orders("Wren forages. Bors patrols.", "paigeturne"))
    reading = read_in("paigeturne", "Same as last turn, but Wren rests.", context=context)
    assert sorted(reading.split("; ")) == ["Patrol(Sir Bors)", "Rest(Wren)"]


@cases(r"""
    For Night 2: kill Mads => kill(Mads)
    N2 actions\nkill Mads => kill(Mads)
    For Night 3: kill Mads => ?
    Note to self for Night 3: kill Mads => talk
""")
def test_an_order_for_a_later_phase_is_none_for_this_one(text, expected):
    assert read_in(GAME, text, context=Context(phase="Night 2")) == expected


@cases(r"""
    Milo => kill(Milo)
    Milo please, thanks! => kill(Milo)
    I meant Magnus => kill(Magnus)
    Milo? => ?
    scan Hugo => scan(Hugo)
""")
def test_a_bare_name_answers_our_question(text, expected):
    asked = [orders("kill Mira"), orders("kill Milo")]
    assert read_in(GAME, text, context=Context(asked=asked)) == expected


def test_never_mind_withdraws_what_was_asked_about():
    reading = read_orders(
        OwnWords("Never mind"), grammar_of(GAME), context=Context(asked=[orders("kill Mira")])
    )
    assert reading.is_talk and reading.spans(Kind.ANSWER)


def test_starting_over_reads_back_from_its_wording():
    words = OwnWords(wording(START_OVER, grammar_of("echo-deep")))
    context = Context([orders("Vex guards", "echo-deep")])
    assert read_orders(words, grammar_of("echo-deep"), context=context).orders == (START_OVER,)


class Untouchable(list):
    def __len__(self):
        raise AssertionError("the referee pays for a look at this")


def test_a_plain_order_does_not_look_at_what_stands():
    context = Context(Untouchable(), Untouchable())
    assert read_in(GAME, "Hi! Kill Hugo please, he is lying.\n\nThanks", context=context) == "kill(Hugo)"
