import re
from dataclasses import replace

import click
import pytest

from pbp.cli.authorize import authorize
from pbp.mail.providers import PROVIDERS
from pbp.problem import Problem
from tests.servers.certificates import make_certificate
from tests.servers.oauth import OAuthServer


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command against a stand-in, with a GM who pastes `paste(the address that they land at)`."""
    certificate = make_certificate(tmp_path)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", certificate.ca_file)

    def run(provider, paste=lambda address: address):
        with OAuthServer(certificate, client_secret="shh" if provider == "gmail" else "") as server:

            def prompt(text, hide_input=False):
                if hide_input:
                    return "shh"
                return paste(server.consent(re.search(r"https://\S+", capsys.readouterr().out)[0]))

            urls = {"consent_url": f"{server.url}/consent", "token_url": f"{server.url}/token"}
            monkeypatch.setitem(PROVIDERS, provider, replace(PROVIDERS[provider], **urls))
            monkeypatch.setattr(click, "prompt", prompt)
            authorize(["--provider", provider, "--client-id", "pbp"], standalone_mode=False)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("provider", ["gmail", "microsoft"])
def test_the_gm_gets_a_section_to_paste_into_the_config(run, provider):
    output = run(provider)
    assert f"[oauth]\nprovider = {provider}\nclient_id = pbp\n" in output
    assert output.endswith("refresh_token = refresh-1\n")
    assert "shh" not in output


@pytest.mark.parametrize(
    ("paste", "cause"),
    [
        (lambda address: "c0de", "not the whole address"),
        (lambda address: address + "0", "from this attempt"),
        (lambda address: address.replace("code=c0de", "error=access_denied"), "not given.*access_denied"),
        (lambda address: address.replace("c0de", "stale"), "invalid_grant"),
    ],
)
def test_a_wrong_paste_is_explained(run, paste, cause):
    with pytest.raises(Problem, match=cause):
        run("microsoft", paste)
