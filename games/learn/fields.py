"""Fields that refuse nothing, since the rules have better words for a bad position or move."""

from typing import Any

from django import forms


class Text(forms.Field):
    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> Any:
        return value or ""


class Paths(Text):
    """Moves, with spaces or commas between."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(value).replace(",", " ").split()
