from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.players.identity import visitor
from games.rules.rulesets import BOARDS, RuleSet
from trophies import art
from trophies.cabinet import Cabinet, Card, Shelf
from trophies.catalogue import BY_BOARD
from trophies.trophy import Tier

register = template.Library()


@register.simple_tag(takes_context=True)
def board_shelf(context: template.RequestContext, rules: RuleSet) -> Shelf:
    """The trophies of a rule set's board, as the visitor has them."""
    return Cabinet(visitor(context.request)).shelf(BOARDS[rules.board], BY_BOARD[rules.board])


@register.simple_tag
@lru_cache(maxsize=1024)
def locked_card(card: Card) -> SafeString:
    """A card with no award holds nothing of its player but a count, so most pages share theirs."""
    return render_to_string("trophies/card.html", {"card": card})


@register.simple_tag
def medal(tier: Tier) -> SafeString:
    return art.medal(tier)
