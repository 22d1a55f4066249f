"""Why a bot declined a challenge, for those of the protocol's reasons that a person can act on."""

from django.utils.translation import gettext_noop

from rooms.notices import challenge_notice

_CLOCK = challenge_notice("bot-declined-clock", gettext_noop("{name} does not play this clock"))
_RULES = challenge_notice("bot-declined-rules", gettext_noop("{name} does not play these rules"))
_LATER = challenge_notice("bot-declined-later", gettext_noop("{name} is busy. Ask again later"))
_PEOPLE = challenge_notice("bot-declined-people", gettext_noop("{name} plays only other bots"))

BY_REASON = {
    **dict.fromkeys(("timeControl", "tooFast", "tooSlow"), _CLOCK),
    **dict.fromkeys(("variant", "standard"), _RULES),
    "later": _LATER,
    "onlyBot": _PEOPLE,
}
