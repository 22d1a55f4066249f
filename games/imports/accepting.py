"""Taking in a paste or an upload. A web process reads only small ones; the rest go to the lane."""

from django.db import transaction
from django.db.models.functions import Now
from django.http import HttpRequest

from games.imports import keeping
from games.imports.models import MAX_NAME_LENGTH, Import, Upload
from games.imports.reading import Reader, store
from games.players.identity import require_not_banned, visitor
from games.players.limits import Limit
from games.players.refusals import Invalid
from games.rules.errors import RulesError
from games.rules.pdn import MAX_BYTES, PdnError
from games.rules.rulesets import rule_set

MEGABYTE = 1024 * 1024
AT_ONCE_BYTES = 16 * 1024
AT_ONCE_SECONDS = 0.2
TOO_LARGE = f"That is larger than {MAX_BYTES // MEGABYTE} MB. Split it into smaller files."

IMPORTS = Limit("imports", per_player="30 per 10 minutes", per_address="300 per 10 minutes")
KILOBYTES = Limit("large imports", per_address="61440 per hour")


def pasted(request: HttpRequest) -> bytes:
    """The page sends a long paste as a file, since Django holds plain fields to a small size."""
    if long_paste := request.FILES.get("text"):
        return long_paste.read(MAX_BYTES + 1)
    return request.POST.get("text", "").encode(errors="replace")


def accept(request: HttpRequest, text: bytes) -> Import:
    player = visitor(request)
    if player:
        require_not_banned(player)
    name, data, field = _chosen(request, text)
    source = Import(player=player, name=name, variant=_variant(request), due_at=Now())
    IMPORTS.spend(request, player.pk if player else None)
    reader = None
    if len(data) > AT_ONCE_BYTES:
        KILOBYTES.spend(request, cost=len(data) // 1024)
    else:
        try:
            reader = Reader.of(source, data)
        except PdnError as error:
            raise Invalid(str(error), field=field) from None
    items = reader.take(AT_ONCE_SECONDS) if reader else []
    with transaction.atomic():
        source.save()
        Upload.objects.create(source=source, data=data)
        if reader:
            store(source, items, reader.total)
    keeping.remember(request, source)
    return source


def _chosen(request: HttpRequest, text: bytes) -> tuple[str, bytes, str]:
    """The name and content of what was sent, and the field that it came in."""
    upload = request.FILES.get("file")
    if upload is not None and text.strip():
        raise Invalid("Paste games or choose a file, not both at once.", field="file")
    if upload is not None:
        name = "".join(filter(str.isprintable, upload.name or ""))[:MAX_NAME_LENGTH] or "File"
        data, field = upload.read(MAX_BYTES + 1), "file"
    else:
        name, data, field = "", text, "text"
    if len(data) > MAX_BYTES:
        raise Invalid(TOO_LARGE, field=field)
    if not data.strip():
        why = "That file is empty." if name else "Paste a game, or choose a file."
        raise Invalid(why, field=field)
    return name, data, field


def _variant(request: HttpRequest) -> str:
    key = request.POST.get("variant", "").strip().lower()
    try:
        return key and rule_set(key).key
    except RulesError as error:
        raise Invalid(str(error), field="variant") from None
