"""Field types for other programs' documents."""

from typing import Annotated

from pydantic import AfterValidator, Field

Name = Annotated[str, AfterValidator(lambda name: name[:200])]
Side = Annotated[int, Field(ge=1)]
Count = Annotated[int, Field(ge=0)]
