"""What the admin's lists share: they are read-only, and cost the same however long they are."""

from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.paginator import Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from games.lib.forms import whole_number


class CheckedAdmin(admin.ModelAdmin):
    """Django hands a list's filters, and the keys of its ticked rows, to the database unchecked."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return "\0" not in value and super().lookup_allowed(lookup, value, request)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        if any(whole_number(key) is None for key in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            messages.error(request, "That selection is not a list of rows. Tick them again.")
            return None
        return super().response_action(request, queryset)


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


class ReadOnlyAdmin(CheckedAdmin):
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

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        record = context["original"]
        context |= {"title": str(record), "subtitle": None, **self.page_context(record)}
        return super().render_change_form(request, context, *args, **kwargs)


def link_to(record: Model, text: str = "") -> str:
    options = record._meta
    url = reverse(f"admin:{options.app_label}_{options.model_name}_change", args=[record.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text or record)


def tag(text: str, tone: str = "plain") -> str:
    return format_html('<span class="tag tag-{}">{}</span>', tone, text)
