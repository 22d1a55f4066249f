"""A rule set's automatic draws, as sentences for its page."""

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import gettext as _

from games.rules.draws import Ending, Limit
from games.rules.rulesets import RuleSet


def draw_rules(rules: RuleSet) -> list[str]:
    draws = rules.draws
    repetitions = {
        3: _("The same position comes up a third time, with the same player to move."),
        4: _("The same position comes up a fourth time, with the same player to move."),
    }
    sentences = [repetitions[draws.repetitions]] if draws.repetitions else []
    if not draws.man_move_is_progress:
        quiet = _("Each player makes {moves} moves with no capture and no crowning.")
    elif rules.movement.straight:
        quiet = _("Each player makes {moves} moves with no capture and no forward move by a {man}.")
    else:
        quiet = _("Each player makes {moves} moves with no capture and no move by a {man}.")
    sentences.append(quiet.format(moves=draws.quiet_limit, man=rules.man_word))
    return sentences + [
        _sentence(limit).format(
            moves=limit.moves,
            least=limit.pieces[0],
            most=limit.pieces[-1],
            against=apnumber(limit.pieces[-1] - 1),
            kings=apnumber(limit.kings),
            piece=rules.piece_word,
        )
        for limit in draws.limits
    ]


def _sentence(limit: Limit) -> str:
    if limit.ending is Ending.ONE_EACH:
        return _("Each side is down to one {piece}.")
    if limit.ending is Ending.FEW_PIECES:
        return _(
            "Both sides have a king, with {least} or {most} {piece}s on the board, and each makes "
            "{moves} moves with no capture and no crowning."
        )
    if limit.lone_moves_last:
        return _("A lone king makes {moves} moves against {kings} kings.")
    if limit.diagonal == "lone":
        return _(
            "A lone king holds out for {moves} moves each against {against} {piece}s that include "
            "a king, alone on the long diagonal."
        )
    if limit.diagonal == "stronger":
        return _(
            "A lone king holds out for {moves} moves each against {kings} kings, counted from when "
            "one of them is on the long diagonal."
        )
    if limit.kings > 1:
        return _("A lone king holds out for {moves} moves each against {kings} or more kings.")
    if len(limit.pieces) > 1:
        return _(
            "A lone king holds out for {moves} moves each against {against} {piece}s or fewer, at "
            "least one of them a king."
        )
    return _(
        "A lone king holds out for {moves} moves each against {against} {piece}s, at least one of "
        "them a king."
    )
