import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pbp.mail.courier import Courier
from pbp.mail.inbox import Inbox
from pbp.mail.oauth import Tokens
from pbp.mail.trouble import MailTrouble
from tests.servers.certificates import make_certificate
from tests.servers.dovecot import Dovecot, needs_dovecot
from tests.servers.oauth import OAuthServer
from tests.servers.smtp import secure_smtp


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def provider(certificate):
    with OAuthServer(certificate) as running:
        yield running


def test_threads_share_one_token_while_it_lasts(provider):
    tokens = Tokens(provider.settings)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: tokens.access_token(), range(16))) == {"access-1"}


def test_a_token_that_is_about_to_expire_is_renewed(provider):
    provider.expires_in = 30
    remembered = []
    tokens = Tokens(provider.settings, "", remembered.append)
    assert [tokens.access_token(), tokens.access_token()] == ["access-1", "access-2"]
    assert remembered == []


def test_a_rotated_refresh_token_outlasts_a_restart(certificate):
    remembered = []
    with OAuthServer(certificate, client_secret="", rotates=True) as microsoft:
        Tokens(microsoft.settings, "", remembered.append).access_token()
        assert Tokens(microsoft.settings, remembered[-1], remembered.append).access_token() == "access-2"
    assert [memo.split()[-1] for memo in remembered] == ["refresh-1", "refresh-2"]


def test_a_new_token_in_the_config_wins_over_the_wrong_accounts_that_still_works(provider):
    provider.other_accounts["wrong"] = "wrong access"
    remembered = []
    wrong = replace(provider.settings, refresh_token="wrong")
    assert Tokens(wrong, "", remembered.append).access_token() == "wrong access"
    assert Tokens(provider.settings, remembered[-1]).access_token() == "access-1"
    with pytest.raises(MailTrouble, match="invalid_grant"):
        Tokens(replace(provider.settings, refresh_token="mistyped"), remembered[-1]).access_token()


def test_the_configs_token_replaces_a_remembered_one_that_has_died(provider):
    provider.other_accounts["refresh-0"] = "first"
    remembered = []
    Tokens(provider.settings, "", remembered.append).access_token()
    provider.other_accounts.clear()
    assert Tokens(provider.settings, remembered[-1], remembered.append).access_token() == "access-1"
    assert remembered[-1].endswith(" refresh-0")


@pytest.mark.parametrize(("configured", "access"), [("refresh-0", "access-1"), ("expired", "stored access")])
def test_a_token_that_the_first_release_stored_serves_if_the_configs_does_not(provider, configured, access):
    provider.other_accounts["stored"] = "stored access"
    assert Tokens(replace(provider.settings, refresh_token=configured), "stored").access_token() == access


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"refresh_token": "hunter2"}, "invalid_grant.*pbp authorize"),
        ({"refresh_token": ""}, "has no refresh_token"),
        ({"client_secret": "hunter2"}, "invalid_client.*client secret"),
        ({"ca_file": ""}, "certificate that can't be trusted"),
    ],
)
def test_a_refusal_is_explained_without_the_secrets(provider, change, cause):
    with pytest.raises(MailTrouble, match=cause) as trouble:
        Tokens(replace(provider.settings, **change)).access_token()
    assert "hunter2" not in str(trouble.value)


@pytest.mark.parametrize("outage", [(503, "<h1>Back soon</h1>"), (200, "[]"), (200, "null"), (200, "")])
def test_an_outage_is_trouble_that_passes(provider, outage):
    tokens = Tokens(provider.settings)
    provider.outage = outage
    with pytest.raises(MailTrouble, match="the OAuth2 server"):
        tokens.access_token()
    provider.outage = None
    assert tokens.access_token() == "access-1"


def test_no_token_is_logged(provider, caplog):
    caplog.set_level(logging.DEBUG)
    Tokens(provider.settings).access_token()
    for secret in "access-1", "refresh-0", "shh":
        assert secret not in caplog.text + repr(provider.settings)


def test_smtp_logs_in_by_token_and_gets_a_new_one_if_it_is_refused(provider, certificate):
    tokens = Tokens(provider.settings)
    with secure_smtp(certificate, access_token="access-2") as (smtp, received):
        with pytest.raises(MailTrouble, match="refused the login"), Courier(smtp, tokens):
            pass
        with Courier(smtp, tokens) as courier:
            courier.send(smtp.user, "ada@players.example", b"Subject: Night 1\r\n")
    assert received == [b"Subject: Night 1\r\n"]


def test_a_mailbox_whose_smtp_is_switched_off_is_not_told_to_authorize_again(provider, certificate):
    refusal = "535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled for the Tenant."
    with (
        secure_smtp(certificate, refuses_logins=refusal) as (smtp, _),
        pytest.raises(MailTrouble, match="switched off") as trouble,
        Courier(smtp, Tokens(provider.settings)),
    ):
        pass
    assert "authorize" not in str(trouble.value)


@pytest.mark.parametrize("login", ["password", "none"])
def test_another_providers_relay_is_given_no_token(provider, certificate, login):
    with (
        secure_smtp(certificate) as (smtp, received),
        Courier(replace(smtp, login=login), Tokens(provider.settings)) as courier,
    ):
        courier.send(smtp.user, "ada@players.example", b"Subject: Night 1\r\n")
    assert (len(received), provider.grants) == (1, 0)


@needs_dovecot
def test_imap_logs_in_by_token_and_gets_a_new_one_if_it_is_refused(provider):
    with Dovecot(access_token="access-2") as dovecot:
        dovecot.deliver(b"Subject: vote Bo\r\n\r\n")
        inbox = Inbox(dovecot.imap_tls, Tokens(provider.settings))
        with pytest.raises(MailTrouble, match="refused the login"):
            list(inbox.read(""))
        [batch] = inbox.read("")
    assert batch.arrivals[0].raw == b"Subject: vote Bo\r\n\r\n"
