"""Saving a study. Its owner's row is held meanwhile, which also keeps out a merge or a deletion."""

import json
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils import timezone

from games.learn.analysis.documents import document_of, fingerprints
from games.learn.analysis.models import Fingerprint, Study
from games.lib.refusals import Conflict, Forbidden, NotFound
from games.players.identity import require_not_banned
from games.players.models import FOR_GOOD, Player
from games.players.ownership import holding_one
from games.rules import pdn
from games.rules.sides import Side

MAX_STUDIES = 1000
MAX_MEGABYTES = 20
"""In all of a player's studies, which their data download holds in memory at once."""


def find(public_id: str, visitor: Player | None) -> Study:
    study = Study.objects.select_related("owner").filter(public_id=public_id).first()
    if study is None:
        raise NotFound("study-not-found")
    if study.hidden and study.owner != visitor:
        raise NotFound("study-hidden")
    return study


def require_may_publish(player: Player) -> None:
    """Anyone can read a study, so a mute covers it as it does chat."""
    require_not_banned(player)
    if player.muted_until and player.is_muted:
        code = "study-muted-for-good" if player.muted_until >= FOR_GOOD else "study-muted-until"
        raise Forbidden(code, until=player.muted_until)


def create(owner: Player, tree: pdn.Tree, title: str, side: Side, key: str = "") -> Study:
    """The same `key` again is a retry, and gives the study that it made."""
    content = _content(tree, title)
    with holding_one(owner):
        if key and (made := owner.studies.filter(key=key).first()):
            if not _has(made, content):
                raise _outdated(made)
            return made
        if owner.studies.count() >= MAX_STUDIES:
            raise Forbidden("studies-many", most=MAX_STUDIES)
        _refuse_hidden(fingerprints(title, content["document"]))
        _require_room(owner.studies.all(), content["size"])
        return owner.studies.create(**content, side=side, key=key)


def update(
    public_id: str, owner: Player, tree: pdn.Tree, title: str, side: Side, version: int
) -> Study:
    """`version` is the one that the page began from. What is already saved counts as a retry."""
    content = _content(tree, title)
    with holding_one(owner):
        study = find(public_id, owner)
        if study.owner != owner:
            raise Forbidden("study-not-yours-to-change", field="owner")
        if study.hidden:
            raise Forbidden("study-hidden-fixed")
        if not _has(study, content):
            if version != study.version:
                raise _outdated(study)
            # The original stays its owner's to change when somebody's copy of it is hidden.
            known = fingerprints(study.title, study.document)
            _refuse_hidden(fingerprints(title, content["document"]) - known)
            if content["size"] > study.size:
                _require_room(owner.studies.exclude(pk=study.pk), content["size"])
            content |= {"version": study.version + 1, "saved_at": timezone.now()}
        Study.objects.filter(pk=study.pk).update(**content, side=side)
        study.refresh_from_db(fields=["title", "version"])
    return study


def delete(public_id: str, owner: Player) -> None:
    with holding_one(owner):
        study = find(public_id, owner)
        if study.owner != owner:
            raise Forbidden("study-not-yours-to-delete")
        study.delete()


def set_hidden(study: Study, hidden: bool) -> bool:
    """Say whether that changed anything. Call it in a transaction."""
    if not Study.objects.filter(pk=study.pk, hidden=not hidden).update(hidden=hidden):
        return False
    if hidden:
        study.refresh_from_db(fields=["title", "document"])
        for digest in fingerprints(study.title, study.document):
            Fingerprint.objects.create(study=study, digest=digest)
    else:
        Fingerprint.objects.filter(study=study).delete()
    return True


def _outdated(study: Study) -> Conflict:
    """Saving would overwrite what the page has not seen."""
    return Conflict("study-outdated", url=study.get_absolute_url(), version=study.version)


def _refuse_hidden(digests: set[str]) -> None:
    if Fingerprint.objects.filter(digest__in=digests).exists():
        raise Forbidden("study-hidden-copy")


def _content(tree: pdn.Tree, title: str) -> dict[str, Any]:
    document = document_of(tree)
    return {
        "title": title,
        "variant": tree.rules.key,
        "free_capture": tree.rules.free_capture,
        "jumps": tree.rules.movement.jumps,
        "document": document,
        "moves": len(tree.nodes),
        "size": len(json.dumps(document, ensure_ascii=False).encode()),
    }


def _require_room(others: QuerySet[Study], size: int) -> None:
    if size + others.aggregate(used=Sum("size", default=0))["used"] > MAX_MEGABYTES * 2**20:
        raise Forbidden("studies-full", megabytes=MAX_MEGABYTES)


def _has(study: Study, content: dict[str, Any]) -> bool:
    return all(getattr(study, name) == value for name, value in content.items())
