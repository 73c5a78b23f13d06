"""Where each mail provider grants OAuth2 tokens, and what to ask it for."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    consent_url: str
    token_url: str
    scopes: tuple[str, ...]
    redirect_host: str
    """The name of loopback that the provider lets a desktop application return to, on any port."""
    has_secret: bool
    consent_options: Mapping[str, str]


PROVIDERS = {
    "gmail": Provider(
        consent_url="https://accounts.google.com/o/oauth2/v2/auth",
        token_url="https://oauth2.googleapis.com/token",
        scopes=("https://mail.google.com/",),
        redirect_host="127.0.0.1",
        has_secret=True,
        consent_options={"access_type": "offline", "prompt": "consent"},
    ),
    "microsoft": Provider(
        consent_url="https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
        token_url="https://login.microsoftonline.com/common/oauth2/v2.0/token",
        scopes=(
            "https://outlook.office.com/IMAP.AccessAsUser.All",
            "https://outlook.office.com/SMTP.Send",
            "offline_access",
        ),
        redirect_host="localhost",
        has_secret=False,
        consent_options={"prompt": "select_account"},
    ),
}
