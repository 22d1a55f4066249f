"""The answer to "Why not my move?": how the opponent replies, and what that comes to."""

from typing import Any

from games.analysis import answers, asking, questions
from games.engine.verdicts import AS_GOOD, chance, standing
from games.fair_play import refuse_engine_help
from games.puzzles.solving import Progress
from games.reviews.finding import Finding, judgement_of
from games.reviews.words import explain
from games.rules.position import Move

Answer = dict[str, Any]
"""`text`, and once there is one the `reply`, a list of paths."""

_UNCLEAR = "A short search finds nothing against it, but a much deeper one chose another move."


def ask_engine(
    progress: Progress, move: Move, better: Finding, address: str, player_id: int | None
) -> Answer:
    """Ask again until it has a `reply`. `better` has the right move's `line`, and its score."""
    state = progress.state.after(move)
    if outcome := state.outcome:
        played = better["best"] if outcome.winner else 0
        return in_words(progress, move, better | {"played": played})
    refuse_engine_help(player_id, state.rules, [state.position])
    # Everyone who made this move waits as one page.
    page = asking.Page(questions.key_of(questions.pack(state)), 0)
    search = asking.ask(state, page, address, player_id)
    assert search
    # The first look is too short to judge a move by.
    if search.rounds_left <= len(asking.BUDGETS) - 2:
        top = search.answer["lines"][0]
        found = better | {"played": -top["score"], "reply": top["moves"]}
        if standing(found["played"]) < standing(found["best"]) or not search.rounds_left:
            asking.leave(page)
            return in_words(progress, move, found)
    if asking.is_away():
        return {"text": answers.AWAY}
    is_queued = not search.answer and asking.ahead_of(search)
    return {"text": "The engine is busy. Waiting…" if is_queued else "The engine is looking…"}


def in_words(progress: Progress, move: Move, found: Finding) -> Answer:
    rules, before = progress.state.rules, progress.state.position
    reply = found.get("reply", [])
    if chance(found["best"]) - chance(found["played"]) < AS_GOOD:
        return {"text": _UNCLEAR, "reply": reply}
    judged = judgement_of(1, before.turn, found)
    text = explain(rules, before, str(move), found | {"reply": reply}, judged)
    return {"text": text, "reply": reply}
