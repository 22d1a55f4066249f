"""The engine's opinion of a game's moves. It loads numba, so only the reviews lane imports it.

It works from the last move back. A move is worth what the position after it turned out to be
worth, so only its rivals are searched, and they are searched longer where the game turned. Every
search is limited by nodes and builds only on the findings after it. So with the same endgame tables
a review comes out the same on any machine, and wherever it was interrupted.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from games.engine import verdicts
from games.engine.search import MATE, WIN, analyse
from games.engine.tablebase import endgames
from games.engine.verdicts import AS_GOOD, SLIDE, Judgement, Standing, Verdict, chance, standing
from games.records.reviews.findings import Finding, judgement_of
from games.rules.moves import distinct
from games.rules.position import Move, Position
from games.rules.rulesets import RuleSet
from games.rules.sides import Side
from games.rules.state import Ply, State
from games.rules.steps import mover

NODES = 100_000
LONGER = (400_000, 1_400_000, 4_000_000)
"""A move is blamed only while each of these searches still finds a better one."""
RESERVE = 14_000_000
"""For the longer searches. A short game has `RESERVE_A_PLY`, and each ply adds `INCOME`."""
RESERVE_A_PLY = 350_000
INCOME = 170_000
NODES_FOR_ALTERNATIVES = 2 * NODES
"""Shared among the other moves that a player could have made in place of an error."""
FEWEST_NODES = 2_000
LINE_PLIES = 10

_PROOF = 120
"""A later position with a score this far from level is not searched again."""
_PLIES_PROVED = 12


class Worth(NamedTuple):
    score: int
    """For the side to move."""
    line: tuple[Move, ...]


class _Inquiry:
    """One ply's searches: what they may take on trust, and what they have spent."""

    def __init__(self, plies: Sequence[Ply], later: Sequence[Finding], effort: int) -> None:
        at = len(plies) - len(later) - 1
        self.ply, self.later, self.effort, self.spent = plies[at], later, effort, 0
        self.proved = {
            ply.before.position: found["best"]
            for ply, found in zip(plies[at + 1 :], later[:_PLIES_PROVED], strict=False)
            if abs(found["best"]) >= _PROOF
        }
        allowed = min(RESERVE, RESERVE_A_PLY * len(plies)) + INCOME * len(later)
        self.allowed = effort * allowed - sum(found["nodes"] for found in later)

    def affords(self, nodes: int) -> bool:
        return self.spent + self.effort * nodes <= self.allowed

    def worth(self, state: State, nodes: int, only: Sequence[Move] | None = None) -> Worth:
        if outcome := state.outcome:
            won = outcome.winner is state.position.turn
            return Worth(0 if outcome.winner is None else MATE if won else -MATE, ())
        if _is_known(state):
            nodes = min(nodes, NODES)
        analysis = analyse(state, nodes=self.effort * nodes, only=only, proved=self.proved)
        self.spent += analysis.nodes
        return Worth(analysis.score, analysis.line)

    def judged(self, best: int, played: int) -> Judgement:
        side = self.ply.before.position.turn
        own = [played, *(found["played"] for found in self.later[1::2])]
        sinks = all(standing(score) < Standing.LEVEL for score in own)
        slides = sinks and Judgement(0, side, best, played).added_risk >= SLIDE
        return Judgement(0, side, best, played, slides=slides)


def findings(
    rules: RuleSet, start: Position, paths: Sequence[str], skip: int = 0
) -> Iterator[Finding]:
    """One for each ply after the first `skip`, in the order of play."""
    return reversed(list(islice(backward(rules, start, paths), max(len(paths) - skip, 0))))


def backward(
    rules: RuleSet,
    start: Position,
    paths: Sequence[str],
    later: Sequence[Finding] = (),
    *,
    effort: int = 1,
) -> Iterator[Finding]:
    """From the ply before those found `later` back to the first, each when it is asked for.

    `effort` multiplies the nodes of every search.
    """
    endgames.look_for(rules)
    plies = list(_plies(rules, start, paths))
    while len(later) < len(plies):
        later = [_judge(_Inquiry(plies, later, effort)), *later]
        yield later[0]


def decline(
    rules: RuleSet, start: Position, paths: Sequence[str], loser: Side, *, effort: int = 1
) -> list[Judgement]:
    """The end of a whole review, from as far back as `verdicts.losing_move` needs."""
    judgements: list[Judgement] = []
    for found in backward(rules, start, paths, effort=effort):
        ply = len(paths) - len(judgements)
        side = mover(start, ply)
        judgements.insert(0, judgement_of(ply, side, found))
        is_level = side is loser and standing(found["played"]) >= Standing.LEVEL
        if is_level or verdicts.held(judgements, loser):
            break
    return judgements


def _plies(rules: RuleSet, start: Position, paths: Sequence[str]) -> Iterator[Ply]:
    state = State(rules, start)
    for number, path in enumerate(paths, 1):
        move = state.find(path)
        after = state.after(move)
        if number < len(paths) and after.outcome:
            # An imported game may play on past a draw that nobody claimed.
            after = State(rules, after.position)
        yield Ply(state, move, after)
        state = after


def _judge(inquiry: _Inquiry) -> Finding:
    before, move, after = inquiry.ply
    played = _one_ply_back(inquiry.later[0]["best"] if inquiry.later else _last_score(inquiry))
    found: Finding = {"best": played, "played": played}
    if rivals := [each for each in distinct(before.legal) if each.effect != move.effect]:
        found = _against(inquiry, rivals, played)
    else:
        found["forced"] = True
    if _is_known(after):
        found["known"] = [_bears_out(before, found["best"]), _bears_out(after, -found["played"])]
    found["nodes"] = inquiry.spent
    return found


def _last_score(inquiry: _Inquiry) -> int:
    """A player may resign long before a short search sees why."""
    score = inquiry.worth(inquiry.ply.after, LONGER[0]).score
    for nodes in LONGER[1:]:
        if abs(score) < _PROOF and inquiry.affords(nodes):
            score = inquiry.worth(inquiry.ply.after, nodes).score
    return score


def _against(inquiry: _Inquiry, rivals: Sequence[Move], played: int) -> Finding:
    before, _, after = inquiry.ply
    rival, answer = inquiry.worth(before, NODES, rivals), None
    for nodes in LONGER:
        judged = inquiry.judged(rival.score, played)
        matters = judged.slides or (judged.verdict is Verdict.BLUNDER and nodes < LONGER[-1])
        if not judged.is_error or (nodes > LONGER[0] and not (matters and inquiry.affords(nodes))):
            break
        rival = inquiry.worth(before, nodes, rivals)
        judged = inquiry.judged(rival.score, played)
        if judged.is_error and not judged.slides and abs(played) < _PROOF and inquiry.later:
            # Unless the game bore it out, a much shorter search than its rival's blames no move.
            answer = inquiry.worth(after, nodes // 3)
            played = _one_ply_back(answer.score)

    judged = inquiry.judged(max(rival.score, played), played)
    found: Finding = {"best": judged.best, "played": played}
    if not judged.is_error:
        return found
    if judged.slides:
        found["slides"] = True
    better = rival.line[0]
    others = [each for each in rivals if each.effect != better.effect]
    good = {each.effect for each in (better, *_as_good(inquiry, others, judged.best))}
    # A line would stop short at the first position that is taken on trust.
    inquiry.proved = {}
    return found | {
        "line": _shown(rival.line),
        "reply": _shown((answer or inquiry.worth(after, NODES)).line),
        "legal": [str(each) for each in before.legal],
        "good": [str(each) for each in before.legal if each.effect in good],
    }


def _shown(line: Sequence[Move]) -> list[str]:
    """The start of a line, and the rest of any exchange that is under way there."""
    end = LINE_PLIES
    while any(move.captured for move in line[end : end + 2]):
        end += 1
    return [str(move) for move in line[:end]]


def _as_good(inquiry: _Inquiry, moves: Sequence[Move], best: int) -> Iterator[Move]:
    """Those that give up next to nothing, and any that wins, however much more slowly."""
    before, rest = inquiry.ply.before, []
    for move in moves:
        nodes = max(FEWEST_NODES, min(NODES, NODES_FOR_ALTERNATIVES // len(moves)))
        score = -inquiry.worth(before.after(move), nodes).score
        if chance(best) - chance(score) < AS_GOOD or standing(score) is Standing.WINNING:
            yield move
        else:
            rest.append(move)
    # The win may lie too deep for those short searches, as the better move's own may have.
    while rest and standing(best) is Standing.WINNING:
        found = inquiry.worth(before, LONGER[0], rest)
        if standing(found.score) is not Standing.WINNING:
            return
        yield found.line[0]
        rest = [move for move in rest if move.effect != found.line[0].effect]


def _one_ply_back(score: int) -> int:
    """The score for the side that has just moved."""
    return -score + (score > WIN) - (score < -WIN)


def _is_known(state: State) -> bool:
    pieces = state.position.first | state.position.second
    return pieces.bit_count() <= len(endgames.tables(state.rules))


def _bears_out(state: State, score: int) -> bool:
    """A move limit can make a draw of what the tables call a win."""
    if state.outcome or not _is_known(state):
        return False
    return analyse(state, depth=1).known == ("win" if score > 0 else "loss" if score else "draw")
