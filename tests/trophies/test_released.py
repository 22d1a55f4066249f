"""`released.json` is what each trophy asked in a release: a tally and its goal, or its parts."""

import json
from pathlib import Path

from django.utils import timezone

from tests.trophies.learning import finish_lessons
from tests.trophies.playing import held, played, points
from trophies.cabinet import Cabinet
from trophies.catalogue import CATALOGUE
from trophies.ledger import recount
from trophies.models import Award

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())


def store(player, codes):
    Award.objects.bulk_create(
        Award(player=player, code=code, earned_at=timezone.now()) for code in codes
    )


def test_no_trophy_asks_for_more_than_it_did():
    asked = {code: [*each.parts] or [each.tally, each.goal] for code, each in CATALOGUE.items()}
    assert {code: asked.get(code) for code in RELEASED} == RELEASED


def test_every_stored_award_is_kept_and_shown(ann):
    store(ann, RELEASED)
    played(ann, "russian-quiet", "lost")
    recount(ann, corrected=True)
    assert held(ann) == {card.trophy.code for card in Cabinet(ann).whole().earned} == set(RELEASED)
    assert points(ann) == sum(CATALOGUE[code].points for code in RELEASED)


def test_someone_a_lesson_short_of_the_platinum_needs_no_new_course(ann):
    store(ann, set(RELEASED["learning-platinum"]) - {"course-8x8"})
    finish_lessons(ann, american=9)
    assert "learning-platinum" not in held(ann)
    finish_lessons(ann, american=10)
    assert "learning-platinum" in held(ann)
