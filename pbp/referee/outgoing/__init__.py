"""All that is said to anyone: receipts, notices, bulletins, the outbox and delivery."""
