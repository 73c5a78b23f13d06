"""A freeform game on a stage, with the desk over it."""

import io
from email.message import EmailMessage

import pytest
from PIL import Image

from pbp.referee.outgoing.mail_delivery import as_mail
from pbp.rehearsal.letters import TRUSTED_SERVER, address_of, parse
from pbp.rehearsal.scenarios.stage import SETTINGS
from tests.pbp.desk.staged.conftest import config, gm, stage  # noqa: F401

SEATS = ["Ada", "Boris", "Zoë Fox"]
SCRIPT = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"


def png(colour="teal"):
    Image.new("RGB", (60, 40), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def mail_with_files(name, text="", files=(), subject=""):
    mail = EmailMessage()
    mail["Authentication-Results"] = f"{TRUSTED_SERVER}; dmarc=pass header.from=players.example"
    mail["From"], mail["To"], mail["Subject"] = address_of(name), SETTINGS.address, subject
    mail.set_content(text)
    for file_name, content in files:
        mail.add_attachment(content, "application", "octet-stream", filename=file_name)
    return bytes(mail)


def files_sent(table, name):
    mail = parse(as_mail(table.referee, table.last(name).letter))
    return {part.get_filename(): part for part in mail.iter_attachments()}


@pytest.fixture
def turn(stage):  # noqa: F811
    stage.start("freeform", SEATS, {}, None)
    stage.mail("Ada", "Bribe the <b>treasurer</b>.")
    stage.mail("Boris", "A Par - Bur")
    return stage


@pytest.fixture
def held(turn):
    turn.run_to_deadline()
    return turn
