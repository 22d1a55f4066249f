"""What the account views share: who may see a page, and how a form is answered."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.lib.forms import error
from games.lib.refusals import Conflict, Invalid, Refusal
from games.people.accounts.forms import AccountForm
from games.players.identity import visitor
from games.players.models import Player

View = Callable[..., HttpResponse]
NOBODY, GUEST, MEMBER = None, Player.Kind.GUEST, Player.Kind.MEMBER


def page_for(*kinds: str | None) -> Callable[[View], View]:
    """A private page. Other kinds of visitor are sent to the account page, to see who they are."""

    def decorate(view: View) -> View:
        @never_cache
        @sensitive_post_parameters()
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: str) -> HttpResponse:
            player = visitor(request)
            if (player.kind if player else NOBODY) not in kinds:
                if request.method == "POST":
                    return back_to_account(request, Conflict("account-page-stale"))
                return redirect("account")
            # A form names its `profile`, as it may come from a tab older than a login or a switch.
            if player and request.POST.get("profile", player.public_id) != player.public_id:
                return back_to_account(request, Conflict("account-page-of-another"))
            return view(request, **kwargs)

        return guarded

    return decorate


def back_to_account(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    messages.warning(request, refusal.message)
    return redirect("account")


def form_page(
    request: HttpRequest,
    form_class: type[AccountForm],
    template: str,
    done: Callable[[], HttpResponse],
    context: Callable[[HttpRequest], dict[str, Any]] = lambda _: {},
) -> HttpResponse:
    """Show a form, or submit it. If it is refused, show it again as typed, with the reason."""
    form = form_class(request, bound=request.method == "POST")
    status, refused = Invalid.status if form.is_bound else 200, None
    if form.is_valid():
        try:
            form.submit()
        except Refusal as refusal:
            form.add_error(refusal.field or None, error(refusal))
            refused = refusal
        else:
            return done()
    if wrong := next((name for name in form.fields if name in form.errors), None):
        form.fields[wrong].widget.attrs["autofocus"] = True
    response = render(request, template, context(request) | {form.key: form}, status=status)
    return refused.applied_to(response) if refused else response
