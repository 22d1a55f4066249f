"""What the admin's lists share: they are read-only, and cost the same however long they are."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join

from games.players.admin import CheckedAdmin
from games.players.models import Player
from rooms.moderation.admin.acts import ACTS, Act
from rooms.moderation.admin.asking import MOST_AT_ONCE, ask


class CappedPaginator(Paginator):
    """Stops counting, since Postgres has to read every row that it counts."""

    cap = 1000

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[: self.cap].count()


class Choice(admin.SimpleListFilter):
    """A filter whose `options` give each value a label and a condition."""

    def options(self) -> dict[str, tuple[str, Q]]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.options().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.options().get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


class RecordAdmin(CheckedAdmin):
    """Nobody, not even a superuser, adds, edits or deletes these."""

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    list_max_show_all = 0
    ordering = ["-pk"]
    sortable_by = ()
    fields = ["id"]

    def search(self, term: str) -> Q:
        raise NotImplementedError

    def page_context(self, record: Any) -> dict[str, Any]:
        """What the record's own page shows, beyond the record."""
        return {}

    def row_acts(self, request: HttpRequest, record: Any) -> list[str]:
        return [act.link(request, record) for act in self._acts()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Only the filters on show, which are known to be quick."""
        return any(lookup == getattr(each, "parameter_name", "") for each in self.list_filter)

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        # Django draws the search box only if there is a field, though `search` does the work.
        return ["pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search_term.strip()
        return (queryset.filter(self.search(term)) if term else queryset), False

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

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        record = context["original"]
        context |= {"title": str(record), "subtitle": None, **self.page_context(record)}
        return super().render_change_form(request, context, *args, **kwargs)

    def _acts(self) -> list[Act]:
        return [act for act in ACTS.values() if act.model is self.model]


def link_to(record: Model, text: str = "") -> str:
    options = record._meta
    url = reverse(f"admin:{options.app_label}_{options.model_name}_change", args=[record.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text or record)


def tag(text: str, tone: str = "plain") -> str:
    return format_html('<span class="tag tag-{}">{}</span>', tone, text)


def players_called(term: str) -> QuerySet[Player]:
    """By part of a name, a public id, or the link to a profile."""
    public_id = term.rstrip("/").rpartition("/")[2]
    return Player.objects.filter(Q(name__icontains=term) | Q(public_id=public_id))


def _for_selection(act: Act) -> Callable[..., HttpResponse | None]:
    def action(_: Any, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        keys = list(chosen.values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
        if len(keys) > MOST_AT_ONCE:
            messages.error(request, f"Choose at most {MOST_AT_ONCE} at a time.")
            return None
        return redirect(act.url(request, keys))

    return action
