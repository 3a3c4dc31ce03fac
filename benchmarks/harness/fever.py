"""FEVER's text as plain text, and the model that reads it."""

import re

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-COLON-": ":"}
QUOTES = {"``": '"', "''": '"'}


def plain(text: str) -> str:
    """Undoes FEVER's tokenising, as factmill would, so that both sides read the same tokens."""
    for escape, character in (ESCAPES | QUOTES).items():
        text = text.replace(escape, character)
    return re.sub(r"(?<=[(\[]) | (?=([,.;:!?%)\]]|'s|'|n't)( |$))", "", text)


def title(page: str) -> str:
    return plain(page).replace("_", " ")
