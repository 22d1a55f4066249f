"""From a move's text to a legal move."""

import re
from collections.abc import Sequence

from games.rules.errors import IllegalMove, MalformedMove, excerpt
from games.rules.moves import every_route
from games.rules.position import Move, Position
from games.rules.reasons import obligation, refusal
from games.rules.rulesets import RuleSet

_NUMBERED = re.compile(r"[0-9]{1,2}(?:[-x][0-9]{1,2}){1,50}")
_LETTERED = re.compile(r"[a-w][0-9](?:[-x:][a-w][0-9]){1,50}")
_SEPARATOR = re.compile("[-x:]")


def parse_path(rules: RuleSet, text: str) -> tuple[int, ...]:
    """The squares of `11-15` and `9x18x27`, or of `c3-d4` and `c3xe5xg3`."""
    text, named = text.strip(), rules.geometry.named
    if not (_LETTERED if rules.lettered else _NUMBERED).fullmatch(text.lower()):
        code = "move-malformed-letters" if rules.lettered else "move-malformed"
        raise MalformedMove(code, text=excerpt(text))
    try:
        return tuple(named[name.removeprefix("0")] for name in _SEPARATOR.split(text.lower()))
    except KeyError as error:
        code = "move-not-in-play" if rules.lettered else "move-off-board"
        raise IllegalMove(code, square=error.args[0] or "0") from None


def find_move(
    rules: RuleSet, position: Position, text: str, legal: Sequence[Move] | None = None
) -> Move:
    """The legal move with this full path. Pass `legal` if it is already known."""
    path = parse_path(rules, text)
    # The other pieces' steps cannot match, so they are not generated.
    for move in every_route(rules, position, 1 << path[0]) if legal is None else legal:
        if move.path == path:
            return move
    # `legal` may hold only one of several equal routes, and the others are legal too.
    routes = every_route(rules, position)
    for move in routes:
        if move.path == path:
            return move
    raise refusal(rules, position, path, routes)


def choices(rules: RuleSet, position: Position, legal: Sequence[Move]) -> dict[str, object]:
    """What a board needs in order to take a move."""
    return {"legal": list(map(str, legal)), "duty": obligation(rules, position, legal)}
