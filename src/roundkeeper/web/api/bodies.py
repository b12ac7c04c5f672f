"""What the bodies of requests have in common."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class Body(BaseModel):
    """A misspelt key is refused, or it would quietly turn an answer into "take the suggestion"."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _can_be_stored(cls, data: Any) -> Any:
        """Python's JSON reader lets through what no database, page or browser will take back."""
        try:
            json.dumps(data, ensure_ascii=False, allow_nan=False, default=str).encode()
        except (ValueError, RecursionError):
            raise ValueError("it holds broken Unicode, NaN or nesting without end") from None
        return data
