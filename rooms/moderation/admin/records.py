"""A read-only list that also offers the acts that apply to its records."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join

from games.players.admin.lists import ReadOnlyAdmin
from rooms.moderation.admin.acts import ACTS, Act
from rooms.moderation.admin.views import MOST_AT_ONCE, ask


class RecordAdmin(ReadOnlyAdmin):
    def row_acts(self, request: HttpRequest, record: Any) -> list[str]:
        return [act.link(request, record) for act in self._acts()]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description="Act")
        def acts(record: Model) -> str:
            links = format_html_join("", "{}", zip(self.row_acts(request, record)))
            return format_html('<div class="acts">{}</div>', links)

        return [*self.list_display, *([acts] if self._acts() else [])]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            act.name: (_for_selection(act), act.name, act.label)
            for act in self._acts()
            if act.is_allowed(request)
        }

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        own = [
            path(f"{act.name.replace('_', '-')}/", guarded(partial(ask, act=act)), name=act.name)
            for act in self._acts()
        ]
        return [*own, *super().get_urls()]

    def _acts(self) -> list[Act]:
        return [act for act in ACTS.values() if act.model is self.model]


def _for_selection(act: Act) -> Callable[..., HttpResponse | None]:
    def action(_: Any, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        keys = list(chosen.values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
        if len(keys) > MOST_AT_ONCE:
            messages.error(request, f"Choose at most {MOST_AT_ONCE} at a time.")
            return None
        return redirect(act.url(request, keys))

    return action
