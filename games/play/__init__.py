"""How a game changes. People, bots, clocks and moderators all come through here.

Each function checks, writes and returns the `LiveGame`, or raises a `Refusal` having changed
nothing, except that a flag which had already fallen stays fallen. All but `move` take the game's
row lock first.
"""

from games.play.endings import (
    abort,
    adjudicate,
    claim,
    correct,
    expire,
    forfeit,
    mark_settled,
    resign,
    show_again,
)
from games.play.moves import move, move_as_read
from games.play.offers import (
    accept_draw,
    accept_takeback,
    decline_draw,
    decline_takeback,
    offer_draw,
    offer_takeback,
    takeback,
    use_help,
)
from games.play.seats import Conduct, Terms, create, create_many, hand_over, rematch, sit, stand

__all__ = [
    "Conduct",
    "Terms",
    "abort",
    "accept_draw",
    "accept_takeback",
    "adjudicate",
    "claim",
    "correct",
    "create",
    "create_many",
    "decline_draw",
    "decline_takeback",
    "expire",
    "forfeit",
    "hand_over",
    "mark_settled",
    "move",
    "move_as_read",
    "offer_draw",
    "offer_takeback",
    "rematch",
    "resign",
    "show_again",
    "sit",
    "stand",
    "takeback",
    "use_help",
]
