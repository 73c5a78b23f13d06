"""Reads the files that a GM brings."""

from pathlib import Path

from bs4 import UnicodeDammit


def as_text(raw: bytes) -> str:
    return UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    return as_text(path.read_bytes())
