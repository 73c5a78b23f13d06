"""Brings a name down to the letters that somebody with a plain keyboard would type for it."""

import re
import unicodedata
from functools import lru_cache

CYRILLIC = "абвгдежзиклмнопрстуфхцчшщъыьэюяієґ"
CYRILLIC_SOUNDS = "a,b,v,g,d,e,zh,z,i,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya,i,ye,g"
GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
GREEK_SOUNDS = "a,b,g,d,e,z,i,th,i,k,l,m,n,x,o,p,r,s,t,y,f,ch,ps,o"
SOUNDS = {
    **dict(zip(CYRILLIC, CYRILLIC_SOUNDS.split(","), strict=True)),
    **dict(zip(GREEK, GREEK_SOUNDS.split(","), strict=True)),
} | {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i"}
# Unicode can't take ø or ł apart, but it does call them "O WITH STROKE" and "L WITH STROKE".
ORNAMENTED = re.compile(r"LATIN (?:SMALL )?LETTER (?:SMALL CAPITAL )?([A-Z])(?: WITH .*)?")
LEET = str.maketrans("0134578@$", "oieastbas")


def plain(text: str) -> str:
    """Lower-case letters and digits, without accents, and in the Latin script where we know how."""
    return "".join(map(_plain_character, text))


def without_leet(text: str) -> str:
    # A 1 stands for either letter, so the two are made one.
    return plain(text.translate(LEET)).replace("l", "i")


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(_latin(part) for part in parts if part.isalnum() or unicodedata.category(part) == "So")


def _latin(letter: str) -> str:
    if ornamented := ORNAMENTED.fullmatch(unicodedata.name(letter, "")):
        return ornamented[1].lower()
    return SOUNDS.get(letter, letter)
