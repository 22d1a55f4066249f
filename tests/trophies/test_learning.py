from games.people.accounts.profiles import merge
from tests.trophies.learning import finish_lessons, solve_puzzles
from tests.trophies.playing import held, played, points
from trophies.management.commands.backfill_trophies import backfill
from trophies.models import Award, Standing


def test_a_lesson_that_is_finished_twice_is_awarded_and_announced_once(ann):
    for _ in range(2):
        finish_lessons(ann, american=1)
    assert (held(ann), points(ann), ann.notices.count()) == ({"lesson"}, 15, 1)


def test_a_merge_adds_up_the_lessons_and_puzzles_of_both(ann, bob):
    finish_lessons(ann, american=3)
    finish_lessons(bob, american=1, nigerian=2)
    solve_puzzles(ann, 20)
    solve_puzzles(bob, 5, first=100)
    assert held(ann) == held(bob) == {"lesson", "puzzle"}
    merge(ann.pk, bob.pk)
    assert held(bob) == {"lesson", "lessons-5", "puzzle", "puzzles-25"}


def test_a_game_leaves_the_tallies_of_learning_as_they_were(ann):
    finish_lessons(ann, american=2)
    played(ann)
    assert Standing.objects.get(player=ann).tallies["lessons"] == 2


def test_someone_who_has_only_learnt_is_backfilled(ann):
    finish_lessons(ann, international=3)
    for model in (Award, Standing):
        model.objects.all().delete()
    assert {award.code for award in backfill(ann)} == {"lesson", "course-10x10"}


def test_a_national_course_counts_as_lessons_but_not_towards_the_american_one(ann):
    finish_lessons(ann, american=1, russian=4)
    assert held(ann) == {"lesson", "lessons-5"}
    assert Standing.objects.get(player=ann).tallies == {"lessons": 5, "lessons.8": 1}
