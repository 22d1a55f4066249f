"""Refusals that any request can meet."""

from games.words.marks import Sentences, _

SENTENCES: Sentences = {
    "bad-field": _("{label}: {why}"),
    "banned-for-good": _("A moderator has banned you for good."),
    "banned-until": _("A moderator has banned you until {until:%-d %B %Y, %H:%M} UTC."),
    "database-away": _("The site cannot use its database just now. Try again shortly."),
}
