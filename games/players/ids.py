"""Public identifiers for URLs. They cannot be guessed, but are never a credential."""

from django.utils.crypto import get_random_string

LENGTH = 10
PATTERN = f"[0-9A-Za-z]{{{LENGTH}}}"


class PublicIdConverter:
    """The `<id:…>` part of a route."""

    regex = PATTERN

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        return value


def new_public_id() -> str:
    return get_random_string(LENGTH)
