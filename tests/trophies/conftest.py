from tests.people import ann, bob  # noqa: F401
