from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from games.players.models import Player
from trophies.profile import avatars


@require_safe
def avatar(request: HttpRequest, public_id: str) -> HttpResponse:
    player = get_object_or_404(Player, public_id=public_id)
    if player.is_bot:
        return redirect(static(f"img/bots/{player.bot_level}.svg"))
    drawn = avatars.BLANK if player.kind == Player.Kind.FORMER else avatars.shapes(public_id)
    return HttpResponse(
        avatars.svg(drawn),
        content_type="image/svg+xml",
        headers={"Cache-Control": "public, max-age=86400"},
    )
