import pytest

from tests.parsers.mail.mails import ATTRIBUTION, doubted, own

GM = "The GM <gm@pbp.example>"
ATTRIBUTIONS = [
    ATTRIBUTION,
    f"On Jun 7, 2021, at 21:15, {GM} wrote:",
    "On 07/06/2021 21:15, The GM wrote:",
    "On 7 June 2021, The GM wrote:",
    f"On Monday, June 7th, 2021 at 9:15 PM, {GM}\nwrote:",
    "On Mon, Jun 7, 2021 at 9:15 PM The Long Night Game Master <\ngm@pbp.example> wrote:",
    "On Mon, Jun 7, 2021 at 9:15 PM The GM <gm@pbp.example\n> wrote:",
    "On Mon, Jun 7, 2021 at 9:15 PM The Long Night Game\nMaster <gm@pbp.example> wrote:",
    "On Mon, Jun 7, 2021 at 9:15 PM The GM <gm@pbp.example\n<mailto:gm@pbp.example>> wrote:",
    "On Mon, 7 Jun 2021 at 21:15 The GM\n\n<\nmailto:GM <gm@pbp.example>\n> wrote:",
    f"On Mon, Jun 7, 2021 at 9:15\u202fPM {GM} wrote:",
    f"--- On Mon, 6/7/21, {GM} wrote:",
    f"---- On Mon, 07 Jun 2021 21:15:00 +0200 {GM} wrote ----",
    f"---- {GM} wrote ----",
    "In a message dated 6/7/2021 9:15:00 P.M. Eastern Daylight Time,\ngm@pbp.example writes:",
    f"{GM} wrote:",
    f"{GM} wrote on 06/07/2021 09:15:00 PM:",
    f">>> {GM} 6/7/2021 9:15 PM >>>",
    f"2021-06-07 21:15 GMT+02:00 {GM}:",
    f"07.06.2021, 21:15, {GM}:",
    f"Am 07.06.2021 um 21:15 schrieb {GM}:",
    "Am Mo., 7. Juni 2021 um 21:15 Uhr schrieb The GM <\ngm@pbp.example>:",
    f"{GM} schrieb am Mo., 7. Juni\n2021, 21:15:",
    f"{GM} schrieb am\n7. Juni 2021 um 21:15:",
    f"{GM} hat am 7. Juni 2021 um 21:15\ngeschrieben:",
    f"Le lun. 7 juin 2021 à 21:15, {GM} a\nécrit\xa0:",
    f"Le lun. 7 juin 2021 à 21:15, {GM} a écrit\n:",
    "El lun, 7 jun 2021 a las 21:15, The GM (<gm@pbp.example>)\nescribió:",
    f"Em seg., 7 de jun. de 2021 às 21:15, {GM} escreveu:",
    f"Il giorno lun 7 giu 2021 alle ore 21:15 {GM} ha\nscritto:",
    f"Op 7 jun. 2021 om 21:15 heeft {GM} het volgende\ngeschreven:",
    f"man. 7. jun. 2021 kl. 21:15 skrev {GM}:",
    f"Den mån 7 juni 2021 21:15{GM} skrev:",
    f"ma 7. kesäk. 2021 klo 21.15 {GM} kirjoitti:",
    f"pon., 7 cze 2021 o 21:15 {GM} napisał(a):",
    f"po 7. 6. 2021 v 21:15 odesílatel {GM} napsal:",
    f"{GM} ezt írta (időpont: 2021. jún. 7., H, 21:15):",
    f"{GM}, 7 Haz 2021 Pzt, 21:15 tarihinde şunu yazdı:",
    f"пн, 7 июн. 2021 г. в 21:15, {GM}:",
    f"Понедельник, 7 июня 2021, 21:15 +03:00 от {GM}:",
    f"Στις Δευ 7 Ιουν 2021 στις 9:15 μ.μ., ο/η {GM} έγραψε:",
    f"\u202bבתאריך יום ב׳, 7 ביוני 2021 ב-21:15 מאת {GM}:\u202c",
    f"{GM} 于2021年6月7日周一 下午9:15写道：",
    f"2021年6月7日(月) 21:15 {GM}:",
    f"2021/06/07 21:15、{GM}のメール:",
    f"2021년 6월 7일 (월) 오후 9:15, {GM}님이 작성:",
    f"Ar Llun, 7 Meh 2021 am 21:15 ysgrifennodd {GM}:",
]
BLOCKS = [
    f"From: {GM}\nSent: Monday, June 7, 2021 9:15 PM\nTo: Ada\nSubject: Night 1",
    "________________\nFrom: The GM\nSent: 07 June 2021 21:15\nTo: Ada\nSubject: Night 1",
    "*From:* The GM\n*Sent:* 2021-06-07\n*To:* Ada\n*Subject:* Night 1",
    f"From: {GM}\n\nSent: Monday\n\nTo: Ada\n\nSubject: Night 1",
    "From: The GM [mailto:gm@pbp.example] On Behalf\nOf Someone\nSent: Monday\nSubject: Night 1",
    "Date: Mon, 7 Jun 2021 21:15:00 +0200\nSubject: Night 1\nFrom: gm@pbp.example\nTo: ada@players.example",
    "To: ada@players.example\nFrom: gm@pbp.example\nDate: Mon, 7 Jun 2021 21:15:00 +0200\nSubject: Night 1",
    f"From: {GM} Sent: Monday, June 7, 2021 9:15 PM To: Ada Subject: Night 1",
    f"De\xa0: {GM}\nEnvoyé\xa0: lundi 7 juin 2021 21:15\nÀ\xa0: Ada\nObjet\xa0: Night 1",
    f"发件人：{GM}\n发送时间：2021年6月7日 21:15\n收件人：Ada\n主题：Night 1",
    f"Oddi wrth: {GM}\nAnfonwyd: 7 Mehefin 2021 21:15\nAt: Ada\nPwnc: Night 1",
    "-----Original Message-----",
    "-------- Opprinnelig melding --------\nFra: The GM",
    "---------- Forwarded message ---------\nFrom: The GM",
    "Begin forwarded message:",
    "##- Please type your reply above this line -##",
]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_a_reply_may_stand_above_inside_and_below_a_marked_quote(attribution):
    reply = f"vote Bo\n{attribution}\n\n> kill Cy\n>> scan Di\nprotect me\n > ping Ed\n\nscan Flo"
    assert own(reply) == "vote Bo\nprotect me\nscan Flo"


@pytest.mark.parametrize("introduction", ATTRIBUTIONS[:-1] + BLOCKS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_unmarked_quote_runs_to_the_end(introduction, gap):
    assert own(f"vote Bo{gap}{introduction}\n\nkill Cy\n\nscan Di") == "vote Bo"


OWN_TEXTS = [
    "-move north\n- scan Bo\n--kill Cy",
    "Orders\n---\nvote Bo\n__________\nscan Cy",
    "From: Zone 3\nTo: Zone 4",
    "To: Bo",
    "Subject: Bo",
    "Unit: Scout\nFrom: Zone 3\nTo: Zone 4\nDate: turn 5\nSubject: attack",
    "From: ada@players.example\nVote: Bo",
    "Bo wrote:\nI am the cop.\nSo vote Cy",
    "On 7 June 2021 at 21:15 Bo wrote: trust me. So I vote Bo",
    "On 7 June 2021 I vote Bo",
    "On 7 June 2021 at 21:15 I will be away, so I vote Bo now",
    "My new address is Ada <ada@other.example>",
    "| unit | to |\n| scout | Z4 |",
    "Z3> Z4\nA > B",
    "Original message\nvote Bo",
    "Sent from my base to Zone 4",
    "Sent from my iPhone, vote Bo",
    "vote Bo\nThanks,\nAda Lund",
]


@pytest.mark.parametrize("text", OWN_TEXTS)
@pytest.mark.parametrize("quote", ["", f"\n{ATTRIBUTION}\n> kill Cy", f"\n\n{BLOCKS[0]}\n\nkill Cy"])
def test_what_only_looks_like_a_quote_or_a_signature_is_kept(text, quote):
    assert own(text + quote) == text


@pytest.mark.parametrize("line", ["I vote Bo, who wrote:", "vote Bo, who wrote on 7 June 2021 at 21:15:"])
def test_the_authors_own_lead_into_a_quote_is_kept(line):
    assert own(f"{line}\n> kill Cy\nscan Di") == f"{line}\nscan Di"


@pytest.mark.parametrize(
    "line", ["The GM wrote:", f"Quoting {GM}:", f"2021/6/7 {GM}", f"* {GM} [2021-06-07 21:15]:"]
)
def test_a_slight_attribution_goes_only_with_a_marked_quote(line):
    assert own(f"{line}\n> kill Cy\nvote Bo") == "vote Bo"
    assert own(f"{line}\nvote Bo") == f"{line}\nvote Bo"


@pytest.mark.parametrize(
    "rest",
    [
        f"{ATTRIBUTION}\n> kill Cy",
        f"    {ATTRIBUTION}  kill Cy\nscan Di",
        f"-------- Original message --------From: {GM} Date: 07/06/2021 kill Cy\nscan Di",
    ],
)
def test_a_reply_that_runs_into_the_quote_without_a_line_break_is_kept(rest):
    assert own(f"vote Bo{rest}") == "vote Bo"


@pytest.mark.parametrize(
    "quote", [f"{ATTRIBUTION}\n| kill Cy\n| scan Di", "| kill Cy\n| scan Di", "GM> kill Cy\nGM> scan Di"]
)
def test_other_quote_marks_are_known(quote):
    assert own(f"{quote}\nvote Bo") == "vote Bo"


def test_a_divider_over_a_marked_quote_leaves_room_for_a_reply_below():
    assert own(f"------- Original Message -------\n{ATTRIBUTION}\n\n> kill Cy\n\nvote Bo") == "vote Bo"


@pytest.mark.parametrize(
    "forward",
    [
        f"Begin forwarded message:\n\n> From: {GM}\n> kill Cy",
        f"----- Forwarded message from {GM} -----\nkill Cy\n----- End forwarded message -----",
    ],
)
def test_words_under_a_forward_that_shows_its_end_are_kept(forward):
    assert own(f"{forward}\nvote Bo") == "vote Bo"


def test_a_forwarded_mails_own_reply_is_not_the_senders():
    assert own(f"See this\n----- Forwarded Message -----\n{BLOCKS[0]}\n\n> scan Di\nkill Cy") == "See this"


@pytest.mark.parametrize("text", [f"{ATTRIBUTION}\nvote Bo\n> kill Cy", f"{BLOCKS[0]}\n\n> kill Cy\nvote Bo"])
def test_words_that_could_be_either_persons_are_kept_in_doubt(text):
    assert doubted(text) == ["vote Bo"]


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nAda Lund\nVote Lund for council!",
        "-- \t \nVote Lund for council!",
        "--\nAda of the north\nVote Lund for council!",
        "Sent from my iPhone",
        "Sent from my Verizon, Samsung Galaxy smartphone",
        "Get Outlook for Android<https://outlook.example/get>",
        "Sent with Proton Mail secure email.",
        "Von meinem iPad gesendet",
        "Envoyé de mon iPhone",
    ],
)
def test_a_signature_is_left_out_but_not_an_answer_under_the_quote(signature):
    assert own(f"vote Bo\n\n{signature}\n\n{ATTRIBUTION}\n> kill Cy\nscan Di") == "vote Bo\nscan Di"


def test_a_postscript_under_a_signature_is_kept():
    assert own("vote Bo\n-- \nAda Lund\nP.S. scan Di") == "vote Bo\nP.S. scan Di"


@pytest.mark.parametrize("text", ["Orders\n--\nvote Bo", "\n-- \nvote Bo"])
def test_what_may_or_may_not_be_a_signature_is_kept_in_doubt(text):
    assert doubted(text) == ["vote Bo"]
