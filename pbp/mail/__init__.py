"""Mail in and out: IMAP, SMTP and their logins. Internal."""

import logging

# At their lower levels these libraries log whole mails and tokens.
for _library in ("flufl.bounce", "imapclient", "oauthlib", "requests_oauthlib"):
    logging.getLogger(_library).setLevel(logging.WARNING)
