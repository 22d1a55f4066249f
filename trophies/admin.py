from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from games.players.admin import CheckedAdmin
from games.players.models import User
from trophies.models import Award
from trophies.revoking import revoke

SHOWN_WHEN_ASKING = 20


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
    search_fields = ["player__name", "player__public_id__exact", "game__public_id__exact", "=code"]
    search_help_text = "A player's name or ID, a game's ID or a trophy's code."
    ordering = ["-pk"]
    show_full_result_count = False
    actions = ["revoke_awards"]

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
            count = sum(revoke(award, request.user, reason) for award in awards)
            self.message_user(request, f"Trophies revoked: {count}.")
            return None
        context = {
            **self.admin_site.each_context(request),
            "title": "Revoke trophies",
            "form": form,
            "awards": awards[:SHOWN_WHEN_ASKING],
            "more": max(0, awards.count() - SHOWN_WHEN_ASKING),
            "selected": request.POST.getlist("_selected_action"),
        }
        return TemplateResponse(request, "trophies/admin/revoke.html", context)
