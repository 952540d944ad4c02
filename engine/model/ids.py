"""Ids: a slug and a short random suffix. They outlive renames, and two branches never pick the same."""

import re
import secrets
import unicodedata
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from engine.model.fields import Hint
from engine.model.frozen import Record

# An id names a file, so it keeps to what every file system takes and tells apart.
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,79}$")]
Name = Annotated[str, StringConstraints(max_length=200)]

_SUFFIX_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"


def slug(name: str) -> str:
    """At most 32 small ASCII letters, digits and dashes. It may be empty."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:32].strip("-")


def new_id(name: str) -> str:
    """Another at each call."""
    return f"{slug(name) or 'x'}-{''.join(secrets.choice(_SUFFIX_LETTERS) for _ in range(6))}"


class Named(Record):
    """Something that references can point at. Designers see only its name."""

    id: Annotated[Id, Hint.HIDDEN]
    name: Name = Field(description="What the editor calls it. Renaming breaks nothing.")

    name_is_shown: ClassVar[bool] = False  # players read it, so it is translated

    @property
    def label(self) -> str:
        """The name, for a list, where an empty one would leave a blank row."""
        return self.name if self.name.strip() else "(unnamed)"
