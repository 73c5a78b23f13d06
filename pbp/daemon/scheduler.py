"""Wakes the daemon's jobs, whatever is done to the system clock."""

import logging
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from pbp.daemon.recurring_job import RecurringJob

LOOK_SECONDS = 1


class _Every(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own interval lists each run that it missed, which after a jump can be billions."""

    def __init__(self, interval: timedelta) -> None:
        self._interval = interval

    def get_next_fire_time(self, previous: datetime | None, now: datetime) -> datetime:
        return now + self._interval


class Scheduler:
    """`pools` gives the number of threads in each, and must have a "default"."""

    def __init__(self, pools: Mapping[str, int], stopping: threading.Event) -> None:
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        self._scheduler = BackgroundScheduler(
            executors={name: ThreadPoolExecutor(threads) for name, threads in pools.items()},
            job_defaults={"misfire_grace_time": None, "coalesce": True, "max_instances": 2},
            timezone=UTC,
        )
        self._stopping = stopping
        self._intervals: dict[str, timedelta] = {}
        # The scheduler keeps its lock while it waits for its jobs to end, so no job may ask for it then.
        self._gate = threading.Lock()

    def every(self, seconds: float, job: RecurringJob) -> None:
        """From now on. Call it before `running`."""
        interval = timedelta(seconds=seconds)
        entry = self._scheduler.add_job(job.run, _Every(interval), next_run_time=datetime.now(UTC))
        self._intervals[entry.id] = interval

    def wake(self, job: RecurringJob, pool: str = "default") -> None:
        with self._gate:
            if not self._stopping.is_set():
                self._scheduler.add_job(job.run, executor=pool)

    @contextmanager
    def running(self) -> Iterator[None]:
        """At the end it sets `stopping`, and waits for the jobs that are under way."""
        self._scheduler.start()
        minder = threading.Thread(target=self._follow_the_clock_back, name="clock")
        minder.start()
        try:
            yield
        finally:
            with self._gate:
                self._stopping.set()
            minder.join()
            self._scheduler.remove_all_jobs()
            self._scheduler.shutdown()

    def _follow_the_clock_back(self) -> None:
        """Else a clock that is put back a month would leave every job asleep for a month."""
        while not self._stopping.wait(LOOK_SECONDS):
            for job_id, interval in self._intervals.items():
                job, now = self._scheduler.get_job(job_id), datetime.now(UTC)
                if job.next_run_time - now > interval + timedelta(seconds=LOOK_SECONDS):
                    job.modify(next_run_time=now)
