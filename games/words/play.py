"""Refusals of what is done in a game."""

from games.words.marks import Sentences, _

SENTENCES: Sentences = {
    "game-held": _("This game cannot be saved just now. Try again shortly."),
    "game-held-clock-stopped": _(
        "This game cannot be saved just now. Its clock is stopped until it can."
    ),
}
