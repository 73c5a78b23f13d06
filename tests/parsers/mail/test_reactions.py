import pytest

from parsers.mail import read_mail
from tests.parsers.mail.mails import html, mail, multipart, part

GMAIL = part('{"emoji": "👍", "version": 1}', "text/vnd.google.email-reaction+json; charset=UTF-8")
RFC_9078 = part("👍", more="Content-Disposition: reaction\n")
QUOTE = "\n________________________________\nFrom: GM <gm@pbp.example>\nSent: 7 June 2021 21:15\n\nNight 1"
PICTURE = '<img alt="like" src="https://outlook-1.cdn.office.net/assets/reaction/like.png">'


def gmail(words):
    return multipart("alternative", part(f"👍\n\n{words}"), GMAIL, html(f"<p>👍</p><p>{words}</p>"))


def outlook_html(words, above=""):
    banner = f"<table><tr><td>{PICTURE}</td><td><span>Ada Lund</span> {words}</td></tr></table>"
    return html(f'<head><style>p {{}}</style></head>{above}{banner}<div id="divRplyFwdMsg">Night 1</div>')


REACTIONS = {
    "Gmail": gmail("Ada Lund reacted via Gmail"),
    "Gmail in German": gmail("Ada Lund hat über Gmail reagiert"),
    "Gmail's part alone": GMAIL,
    "RFC 9078": RFC_9078,
    "RFC 9078 taken back": part("", more="Content-Disposition: reaction\n"),
    "RFC 9078 beside a quote": multipart("mixed", part("> Night 1"), RFC_9078),
    "Outlook": multipart(
        "alternative",
        part(f"[like]  Ada Lund reacted to your message:{QUOTE}"),
        outlook_html("reacted to your message:"),
    ),
    "Outlook in French, plain": part(f"[heart]\tAda Lund a réagi à votre message\xa0:{QUOTE}"),
    "Outlook in Japanese, HTML": outlook_html("さんがメッセージにリアクションしました"),
    "Outlook taken back": part(f"[0]  Ada Lund reacted to your message:{QUOTE}"),
    "Outlook with no picture": html('<img alt="0" src=""> Ada Lund reacted to your message:'),
}
MESSAGES = {
    "an emoji that was typed": part("👍"),
    "words beside a reaction": multipart("mixed", part("vote Bo"), RFC_9078),
    "words marked as a reaction": part("vote Bo", more="Content-Disposition: reaction\n"),
    "a mood in brackets": part("[sad] My orders:\nvote Bo"),
    "an order above a reaction": outlook_html("reacted to your message:", above="<p>vote Bo</p>"),
    "an order below one": part("Cy reacted to your message:\nvote Bo"),
    "a reaction that is attached": multipart("mixed", part("vote Bo"), part(mail(GMAIL), "message/rfc822")),
}


@pytest.mark.parametrize("form", REACTIONS)
def test_a_reaction_is_automatic(form):
    assert read_mail(mail(REACTIONS[form])).envelope.automatic


@pytest.mark.parametrize("form", MESSAGES)
def test_what_a_person_wrote_is_no_reaction(form):
    found = read_mail(mail(MESSAGES[form]))
    assert not found.envelope.automatic
    assert "vote Bo" in found.words.text or found.words.text == "👍"
