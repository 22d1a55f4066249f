"""The `--tables` option of the commands that use the engine."""

from django.core.management import CommandError

from games.rules.rulesets import RuleSet

TABLES_HELP = "first build the endgame tables that are missing, which can take two minutes"


def find_tables(rules: RuleSet, *, build: bool) -> int:
    """The most pieces that they cover."""
    from games.engine.tablebase import builder, endgames

    try:
        if build:
            builder.build([rules])
        return len(endgames.look_for(rules))
    except ValueError as error:
        raise CommandError(error) from error
    except OSError as error:
        raise CommandError(
            f"Cannot build the endgame tables in {endgames.folder()}: {error.strerror}."
        ) from error
