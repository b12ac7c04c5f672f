"""What the bodies of requests have in common."""

from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    """A misspelt key is refused, or it would quietly turn an answer into "take the suggestion"."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)
