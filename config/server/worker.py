"""The worker: it runs the jobs that the apps list in their `work` modules, a thread to a lane."""

import logging
import time
from collections.abc import Callable, Iterable
from importlib import import_module
from threading import Event
from typing import get_args

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from games.lib import database
from games.lib.due import Chore, Lane, Queue, seconds_overdue

logger = logging.getLogger(__name__)

LANES: tuple[Lane, ...] = get_args(Lane)
POLL_SECONDS = 0.1
NAP_WHEN_NOT_YET = 0.05
PAUSE_AFTER_FAILURE = 0.5
STATEMENT_SECONDS = 600
"""Room for a large import or a pruning."""


def all_jobs() -> list[Queue | Chore]:
    return [
        job
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "work")
        for job in import_module(f"{app.name}.work").JOBS
    ]


def lanes_for(named: Iterable[Lane]) -> set[Lane]:
    """Analysis runs wherever reviews do, in a thread of its own, so that they share one engine."""
    lanes = set(named) or set(LANES)
    return lanes | {"analysis"} if "reviews" in lanes else lanes


def run_lane(lane: Lane, stop: Event) -> None:
    """Work until `stop` is set, finishing the row in hand. No failure ends the loop."""
    jobs = [job for job in all_jobs() if job.lane == lane]
    queues = [job for job in jobs if isinstance(job, Queue)]
    chores = {job: 0.0 for job in jobs if isinstance(job, Chore)}
    for prepare in dict.fromkeys(queue.prepare for queue in queues if queue.prepare):
        prepare()
    logger.info("The %s lane is ready.", lane)
    failing = False
    while not stop.is_set():
        try:
            nap = _work_once(queues)
            _do_chores(chores)
            failing = False
        except database.FAULTS as error:
            if not failing:
                logger.warning("The %s lane cannot use the database: %s", lane, error)
            failing = True
            database.reconnect_all()
            nap = PAUSE_AFTER_FAILURE
        except Exception:
            # A table can be missing for a moment, when a worker starts before a migration.
            logger.exception("The %s lane cannot read its queues.", lane)
            nap = 10 * PAUSE_AFTER_FAILURE
        stop.wait(nap)
    database.release()


def _work_once(queues: list[Queue]) -> float:
    """Give each queue that is due one step, and return how long the lane may then sleep."""
    nap = POLL_SECONDS
    for queue, age in zip(queues, seconds_overdue(queues), strict=True):
        if age is None:
            continue
        if age < 0:
            nap = min(nap, -age)
        else:
            nap = min(nap, 0 if _attempt(queue.name, queue.step) else NAP_WHEN_NOT_YET)
    return nap


def _do_chores(chores: dict[Chore, float]) -> None:
    for chore, due in chores.items():
        if time.monotonic() >= due:
            chores[chore] = time.monotonic() + chore.every.total_seconds()
            _attempt(chore.name, chore.run)


def _attempt(name: str, job: Callable[[], object]) -> object:
    try:
        return job()
    except database.FAULTS as error:
        if not database.gave_up_waiting(error):
            raise
        logger.warning("The %s job was held up: %s", name, error)
        return False
    except Exception:
        logger.exception("The %s job failed.", name)
        return False
