"""What the analysis board opens with: a position and moves, a finished game, or a study."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from games.learn.analysis.documents import Document, document_of
from games.learn.analysis.models import Study
from games.lib.refusals import Forbidden
from games.models import Game
from games.players.models import Player
from games.records.record import record_of
from games.records.replay.export import tags_of
from games.rules import pdn
from games.rules.errors import MoveError
from games.rules.fen import parse_start
from games.rules.pdn.tags import RESULTS
from games.rules.position import Position, starting_position
from games.rules.rulesets import RuleSet
from games.rules.state import replay
from games.rules.steps import move_number

CUT_SHORT = f"Only the first {pdn.MAX_PLIES:,} moves are here, counting both sides’."


@dataclass
class Opening:
    rules: RuleSet
    document: Document
    title: str = ""
    at: int = 0
    """How far into the document's nodes the board stands; 0 is the start."""
    side: str = ""
    notes: list[str] = field(default_factory=list)
    """What could not be taken in, in sentences."""
    study: Study | None = None
    game: Game | None = None
    is_imported: bool = False
    """No address leads to it, so the page must keep it from the first."""


def start_of(rules: RuleSet, fen: str) -> Position:
    return parse_start(rules, fen) if fen.strip() else starting_position(rules)


def of_moves(rules: RuleSet, start: Position, asked: Sequence[str]) -> Opening:
    """Opens at the end of the moves, or before the first that cannot be played."""
    paths, notes = [], []
    try:
        for ply in replay(rules, start, asked[: pdn.MAX_PLIES]):
            paths.append(str(ply.move))
        if len(asked) > pdn.MAX_PLIES:
            notes.append(CUT_SHORT)
    except MoveError as error:
        notes.append(f"The link’s moves stop at move {move_number(start, len(paths) + 1)}. {error}")
    tree = pdn.Tree(rules, start, _line(paths))
    return Opening(rules, document_of(tree), at=len(paths), notes=notes)


def of_game(game: Game, visitor: Player | None, site: str) -> Opening:
    if not game.is_over:
        raise Forbidden("analysis-game-unfinished")
    record = record_of(game)
    tags = record.entry.tags if record.entry else tags_of(record, site)
    tree = pdn.Tree(
        game.rules,
        game.start,
        _line(game.path_list[: pdn.MAX_PLIES]),
        tags={name: value for name, value in tags.items() if value},
        result=game.result if game.result in RESULTS else None,
    )
    side = record.side_of(visitor) or ""
    opened = Opening(game.rules, document_of(tree), record.title, len(tree.nodes), side, game=game)
    if game.ply > pdn.MAX_PLIES:
        opened.notes.append(CUT_SHORT)
    return opened


def of_study(study: Study) -> Opening:
    return Opening(study.rules, study.document, study.title, side=study.side, study=study)


def _line(paths: Iterable[str]) -> tuple[pdn.Node, ...]:
    return tuple(pdn.Node(parent, path) for parent, path in enumerate(paths, -1))
