"""Reads the pages of forum threads, and writes reports in each forum's markup."""

from parsers.forums.page import read_page
from parsers.forums.post import Post, PrivateMessage, ThreadPage

__all__ = ["Post", "PrivateMessage", "ThreadPage", "read_page"]
