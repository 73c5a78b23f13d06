import pytest

from parsers.decisions import Decision, read_decisions
from parsers.requests import Ask, read_requests, says_yes


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("HELP!", [Ask.HELP]),
        ("Hi there, what's my role? Please resend my last mail.", [Ask.STATUS, Ask.RESEND]),
        ("I'll be away until Jan. 15, sorry", [Ask.AWAY]),
        ("kill Hugo\nready", [Ask.READY]),
        ("/in", [Ask.JOIN]),
        ("Ready?", []),
        ("Bors helps me with the rules", []),
        ("in my opinion Hugo lies", []),
    ],
)
def test_a_request_is_a_whole_sentence(text, asked):
    assert [request.ask for request in read_requests(text)] == asked


@pytest.mark.parametrize("text", ["yes", "Hi,\nYes, that was me.\n\nHugo", "I confirm", "Y"])
def test_a_plain_yes_confirms(text):
    assert says_yes(text)


@pytest.mark.parametrize(
    "text", ["yes?", "Yes but make it Mira", "yes\nno wait", "Yesterday I left", "Thanks"]
)
def test_nothing_less_confirms(text):
    assert not says_yes(text)


@pytest.mark.parametrize("text", ["A: 2\nB: reject", "a2, b reject", "Hi,\n\nB) Reject.\nA 2"])
def test_the_gms_answers_go_by_their_letters(text):
    decisions = read_decisions(text, 2)
    assert (decisions[0].number, decisions[1].reject) == (2, True)


def test_narration_that_starts_like_an_answer_is_narration():
    assert read_decisions("A: ok\nB: A cave opens.\nA bat flies out.", 2)[1] == Decision(
        text="A cave opens.\nA bat flies out."
    )
