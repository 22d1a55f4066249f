"""A moderator takes a trophy back."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html

from games.lib.refusals import Invalid
from games.models import Game
from games.players.admin import CheckedAdmin
from games.players.admin.search import players_called, public_id_in
from games.players.models import User
from games.players.ownership import holding
from trophies import notices
from trophies.catalogue import CATALOGUE
from trophies.ledger import points_of
from trophies.models import Award, Standing

SHOWN_WHEN_ASKING = 20


def revoke(award: Award, by: User, reason: str) -> bool:
    """Revoke an award for good, tell its holder and log it. False if it was no longer held."""
    if not (reason := reason.strip()):
        raise Invalid("trophy-reason-missing", field="reason")
    player = award.player
    with holding(player.pk):
        held = player.awards.filter(pk=award.pk, revoked_at=None)
        if not held.update(revoked_at=timezone.now(), revoked_by=by, revoked_for=reason):
            return False
        award.refresh_from_db()
        Standing.objects.filter(player=player).update(points=points_of(player.awards.all()))
        notices.REVOKED.send(player.pk, trophy=award.code, reason=reason)
        LogEntry.objects.log_actions(by.pk, [award], CHANGE, f"Revoked from {player}: {reason}")
    return True


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=300,
        widget=forms.Textarea({"rows": 3, "cols": 60}),
        help_text="The player sees this, and it is logged with your name.",
    )


@admin.register(Award)
class AwardAdmin(CheckedAdmin):
    list_display = ["__str__", "player", "game", "earned_at", "revoked_at", "revoked_by"]
    list_select_related = ["player", "game", "revoked_by"]
    list_filter = [("revoked_at", admin.EmptyFieldListFilter)]
    search_fields = ["=code"]
    search_help_text = "A trophy's name or code, a player's name, or a link to a profile or a game."
    ordering = ["-pk"]
    show_full_result_count = False
    actions = ["revoke_awards"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Award], search_term: str
    ) -> tuple[QuerySet[Award], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        named = [
            code for code, each in CATALOGUE.items() if term.casefold() in each.name.casefold()
        ]
        found = (
            Q(code__in=[term.lower(), *named])
            | Q(player__in=players_called(term))
            | Q(game__in=Game.objects.filter(public_id=public_id_in(term)))
        )
        return queryset.filter(found), False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description="Act")
        def acts(award: Award) -> str:
            if award.revoked_at:
                return ""
            url = reverse("admin:revoke_award", args=[award.pk], query=request.GET)
            return format_html('<a class="act" href="{}">Revoke</a>', url)

        return [*self.list_display, *([acts] if self.has_revoke_permission(request) else [])]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.revoke_view)
        return [path("<int:key>/revoke/", view, name="revoke_award"), *super().get_urls()]

    def revoke_view(self, request: HttpRequest, key: int) -> HttpResponse:
        """Revoke one trophy. The query is the list's, for the way back."""
        if not self.has_revoke_permission(request):
            raise PermissionDenied
        award = get_object_or_404(Award, pk=key)
        asking = self.revoke_awards(request, Award.objects.filter(pk=award.pk))
        return asking or redirect(_the_list(request))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("trophies.revoke_award")

    @admin.action(description="Revoke the selected trophies", permissions=["revoke"])
    def revoke_awards(self, request: HttpRequest, awards: QuerySet[Award]) -> HttpResponse | None:
        form = ReasonForm(request.POST if "confirm" in request.POST else None)
        if form.is_valid() and isinstance(request.user, User):
            reason = form.cleaned_data["reason"]
            done = [revoke(award, request.user, reason) for award in awards]
            if any(done):
                self.message_user(request, f"Trophies revoked: {sum(done)}.")
            if not all(done):
                self.message_user(request, f"Already revoked: {done.count(False)}.", messages.ERROR)
            return None
        context = {
            **self.admin_site.each_context(request),
            "title": "Revoke trophies",
            "form": form,
            "back": _the_list(request),
            "awards": awards[:SHOWN_WHEN_ASKING],
            "more": max(0, awards.count() - SHOWN_WHEN_ASKING),
            "selected": request.POST.getlist("_selected_action"),
        }
        return TemplateResponse(request, "trophies/admin/revoke.html", context)


def _the_list(request: HttpRequest) -> str:
    return reverse("admin:trophies_award_changelist", query=request.GET)
