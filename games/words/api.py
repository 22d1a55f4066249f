"""Refusals that only a program is given."""

from games.words.marks import Sentences, _

SENTENCES: Sentences = {
    "api-abort-too-late": _("Both sides have moved, so the game can no longer be aborted."),
    "api-bad-choice": _("{name} cannot be {text}. It takes one of these: {choices}."),
    "api-bad-clock": _(
        "Send either days, or clock.limit as the seconds of a whole number of minutes."
    ),
    "api-bad-token": _("Send a bot's present token, as “Authorization: Bearer TOKEN”."),
    "api-challenge-crossed": _("{name} has challenged you first, on other terms. Answer that."),
    "api-chat-spectators": _("Spectators have no chat of their own. They read the players'."),
    "api-move-malformed": _("{text} is not a move. Send two digits for each square, as in 3228."),
    "api-name-shared": _("More than one player has that name. Send a profile's ID."),
    "api-needs-form": _("Send these fields as a form, not as JSON."),
    "api-no-challenge": _("This bot has no challenge with that ID."),
    "api-no-game": _("This bot has no game with that ID."),
    "api-no-route": _("The API has no such route for that method."),
    "api-too-many-requests": _("This bot has sent too many requests."),
    "api-too-many-streams": _("This bot has as many streams open as it may. Close one."),
    "api-wrong-method": _("This route takes only {methods}."),
}
