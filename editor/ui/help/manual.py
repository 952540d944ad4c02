"""The pages of the manual. They are the Markdown files of `docs/`, in the order of the README's table."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from editor.shipped_projects import README

_ROW = re.compile(r"^\| \[(.+?)\]\((docs/.+?\.md)\) \|", re.MULTILINE)


class ManualPage(NamedTuple):
    title: str
    file: Path
    text: str


@cache
def pages() -> dict[str, ManualPage]:
    """By the stems of their files."""
    listed = ((title, README.parent / path) for title, path in _ROW.findall(README.read_text("utf-8")))
    return {file.stem: ManualPage(title, file, file.read_text("utf-8")) for title, file in listed}


def pages_with(words: str) -> list[ManualPage]:
    """Those that have every word: first by their titles, then by their headings, then by how often."""
    wanted = words.casefold().split()

    def rank(page: ManualPage) -> list[int]:
        parts = page.title, "\n".join(headings_of(page.text)), page.text
        return [-sum(part.casefold().count(word) for word in wanted) for part in parts]

    found = (page for page in pages().values() if all(word in page.text.casefold() for word in wanted))
    return sorted(found, key=rank)


def headings_of(text: str) -> list[str]:
    return re.findall(r"^#+ (.+)", text, re.MULTILINE)


def anchor_of(heading: str) -> str:
    """As code hosts make it, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")
