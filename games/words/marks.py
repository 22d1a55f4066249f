"""Marks by which gettext's tools find a sentence. Django's own would import Django."""

Sentences = dict[str, str | tuple[str, str]]


def _(sentence: str) -> str:
    return sentence


def ngettext(one: str, several: str) -> tuple[str, str]:
    """The value `count` chooses between them."""
    return one, several
