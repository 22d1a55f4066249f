from tests.games.engine.tables import no_tables_yet, with_tables  # noqa: F401
