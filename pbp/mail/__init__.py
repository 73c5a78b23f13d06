"""Mail in and out: IMAP, SMTP and their logins. Internal."""

import logging

# These log whole mails and tokens, or tracebacks of errors that we handle.
for _library in ("flufl.bounce", "imapclient", "oauthlib", "requests_oauthlib"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)
