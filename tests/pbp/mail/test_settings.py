import pytest

from pbp.mail.settings import ImapSettings, OAuthSettings, SmtpSettings
from pbp.problem import Problem


@pytest.mark.parametrize("settings", [ImapSettings, SmtpSettings])
@pytest.mark.parametrize("host", ["mail.example", "localhost.example", "127.0.0.1.example", "192.0.2.1"])
def test_a_password_may_not_leave_the_machine_unencrypted(settings, host):
    with pytest.raises(Problem, match="unencrypted"):
        settings(host, security="none")


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "::1"])
def test_loopback_needs_no_tls(host):
    assert ImapSettings(host, security="none").security == "none"


@pytest.mark.parametrize(
    ("settings", "values", "cause"),
    [
        (ImapSettings, {"security": "ssl"}, r"\[imap\] security"),
        (SmtpSettings, {"port": 70000}, r"\[smtp\] port"),
        (SmtpSettings, {"timeout_seconds": 0}, "timeout_seconds"),
        (OAuthSettings, {"provider": "pigeon"}, "gmail or microsoft"),
        (OAuthSettings, {"token_url": "http://login.example/token"}, "https"),
        (OAuthSettings, {"refresh_token": "r"}, "provider or a token_url"),
    ],
)
def test_a_wrong_setting_is_named(settings, values, cause):
    with pytest.raises(Problem, match=cause):
        settings(**values)
