import pytest
from django.db import DataError, OperationalError, connection

from games.lib import database

pytestmark = pytest.mark.django_db(transaction=True)


def backend():
    return database.run_often("SELECT pg_backend_pid()").fetchone()[0]


def test_a_kept_cursor_follows_the_thread_to_a_new_connection():
    before = backend()
    connection.connection.close()
    with pytest.raises(OperationalError):
        backend()
    database.release()
    assert before != backend() == connection.connection.info.backend_pid


def test_a_kept_cursor_is_counted_and_fails_as_any_other(django_assert_num_queries):
    def share(among):
        return database.run_often("SELECT 100000 / %s", [among]).fetchone()[0]

    with django_assert_num_queries(2):
        assert (share(2), share(100_000)) == (50_000, 1)
    with pytest.raises(DataError):
        share(0)
    assert share(4) == 25_000
