"""Saving a study. Its owner's row is held meanwhile, which also keeps out a merge or a deletion."""

import json
import unicodedata
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils import timezone

from games.learn.analysis.documents import document_of, fingerprints
from games.learn.analysis.models import MAX_TITLE_LENGTH, Fingerprint, Study
from games.learn.analysis.sources import is_free
from games.lib.refusals import Conflict, Forbidden, Invalid, NotFound
from games.players.bans import how_long
from games.players.identity import require_not_banned
from games.players.locks import holding
from games.players.models import Player
from games.players.profanity import is_profane
from games.rules import pdn
from games.rules.sides import Side

MAX_STUDIES = 1000
MAX_MEGABYTES = 20
"""In all of a player's studies, which their data download holds in memory at once."""
PLAIN_TITLE = "Untitled study"


class Outdated(Conflict):
    """Saving would overwrite what the page has not seen."""

    def __init__(self, study: Study) -> None:
        super().__init__(
            "This study has been saved since this page had it, most likely in another tab."
        )
        self.study = study


class NotOwner(Forbidden):
    def __init__(self) -> None:
        super().__init__("Only its owner can change a study. Save a copy instead.", field="owner")


def find(public_id: str, visitor: Player | None) -> Study:
    study = Study.objects.select_related("owner").filter(public_id=public_id).first()
    if study is None:
        raise NotFound("There is no study at this address. Its owner may have deleted it.")
    if study.hidden and study.owner != visitor:
        raise NotFound("A moderator has hidden this study.")
    return study


def require_may_publish(player: Player) -> None:
    """Anyone can read a study, so a mute covers it as it does chat."""
    require_not_banned(player)
    if player.muted_until and player.is_muted:
        raise Forbidden(
            f"A moderator has muted you {how_long(player.muted_until)}, so you cannot save a "
            "study. Export your work to keep it."
        )


def clean_title(typed: str) -> str:
    title = " ".join(typed.split())
    # Emoji and some scripts are spelt with joiners.
    seen = title.replace("\u200c", "").replace("\u200d", "")
    if len(title) > MAX_TITLE_LENGTH:
        fault = f"A title can have at most {MAX_TITLE_LENGTH} characters."
    elif any(unicodedata.category(char) in ("Cc", "Cf", "Cs") for char in seen):
        fault = "A title cannot hold invisible characters."
    elif is_profane(seen):
        fault = "Children play here too, so choose another title."
    else:
        return title if seen.strip() else PLAIN_TITLE
    raise Invalid(fault, field="title")


def create(owner: Player, tree: pdn.Tree, title: str, side: Side, key: str = "") -> Study:
    """The same `key` again is a retry, and gives the study that it made."""
    content = _content(tree, title)
    with holding(owner):
        if key and (made := owner.studies.filter(key=key).first()):
            if not _has(made, content):
                raise Outdated(made)
            return made
        if owner.studies.count() >= MAX_STUDIES:
            raise Forbidden(f"You have {MAX_STUDIES:,} studies, the most. Delete one to make room.")
        _refuse_hidden(fingerprints(title, content["document"]))
        _require_room(owner.studies.all(), content["size"])
        return owner.studies.create(**content, side=side, key=key)


def update(
    public_id: str, owner: Player, tree: pdn.Tree, title: str, side: Side, version: int
) -> Study:
    """`version` is the one that the page began from. What is already saved counts as a retry."""
    content = _content(tree, title)
    with holding(owner):
        study = find(public_id, owner)
        if study.owner != owner:
            raise NotOwner
        if study.hidden:
            raise Forbidden("A moderator has hidden this study, so it cannot be changed.")
        if not _has(study, content):
            if version != study.version:
                raise Outdated(study)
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
    with holding(owner):
        study = find(public_id, owner)
        if study.owner != owner:
            raise Forbidden("Only its owner can delete a study.")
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


def _refuse_hidden(digests: set[str]) -> None:
    if Fingerprint.objects.filter(digest__in=digests).exists():
        raise Forbidden("A moderator has hidden a study with these words, so it cannot be saved.")


def _content(tree: pdn.Tree, title: str) -> dict[str, Any]:
    document = document_of(tree)
    return {
        "title": title,
        "variant": tree.rules.key,
        "free_capture": is_free(tree.rules),
        "document": document,
        "moves": len(tree.nodes),
        "size": len(json.dumps(document, ensure_ascii=False).encode()),
    }


def _require_room(others: QuerySet[Study], size: int) -> None:
    if size + others.aggregate(used=Sum("size", default=0))["used"] > MAX_MEGABYTES * 2**20:
        raise Forbidden(
            f"Your studies would take more than {MAX_MEGABYTES} MB, the most. "
            "Delete one to make room."
        )


def _has(study: Study, content: dict[str, Any]) -> bool:
    return all(getattr(study, name) == value for name, value in content.items())
