"""Ids: a slug and a short random suffix. They outlive renames, and two branches never pick the same."""

import hashlib
import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from engine.model.fields import Hint
from engine.model.frozen import Record

# An id names a file, so it keeps to what every file system takes and tells apart.
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,79}$")]
Name = Annotated[str, StringConstraints(max_length=200)]

_SUFFIX_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_times_named: ContextVar[Counter[str] | None] = ContextVar("times_named", default=None)


def slug(name: str) -> str:
    """At most 32 small ASCII letters, digits and dashes. It may be empty."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:32].strip("-")


def new_id(name: str) -> str:
    """Another at each call."""
    times = _times_named.get()
    if times is None:
        return f"{slug(name) or 'x'}-{_suffix(secrets.token_bytes(6))}"
    times[name] += 1
    return fixed_id(name, f"{times[name]} {name}")


def fixed_id(name: str, key: str) -> str:
    """The same whenever the key is."""
    return f"{slug(name) or 'x'}-{fixed_suffix(key)}"


def fixed_suffix(key: str) -> str:
    """The end of a `fixed_id`."""
    return _suffix(hashlib.sha256(key.encode(errors="backslashreplace")).digest()[:6])


def _suffix(noise: bytes) -> str:
    return "".join([_SUFFIX_LETTERS[byte % len(_SUFFIX_LETTERS)] for byte in noise])


@contextmanager
def repeatable_ids() -> Iterator[None]:
    """In the block, `new_id` goes by the name and how often that came up, so like work gives like ids."""
    token = _times_named.set(Counter())
    try:
        yield
    finally:
        _times_named.reset(token)


class Named(Record):
    """Something that references can point at. Designers see only its name."""

    id: Annotated[Id, Hint.HIDDEN]
    name: Name = Field(description="What the editor calls it. Renaming breaks nothing.")

    name_is_shown: ClassVar[bool] = False  # players read it, so it is translated

    @property
    def label(self) -> str:
        """The name, for a list, where an empty one would leave a blank row."""
        return self.name if self.name.strip() else "(unnamed)"
