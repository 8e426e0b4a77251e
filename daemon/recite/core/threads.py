"""Work that may never return, on daemon threads: a pool's would keep Recite from stopping."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


def started(job: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    # With the caller's context, so that background work stays in the background.
    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


def overlapped(
    next_job: Callable[[], Callable[[], T] | None], at_once: Callable[[], int]
) -> Iterator[T]:
    """Each job's result as it comes. The next job is asked for only when there is room for it.

    After a failure none is begun, and those under way are heard out before it is raised.
    """
    running: set[Future[T]] = set()
    failure: BaseException | None = None
    while True:
        while not failure and len(running) < at_once() and (job := next_job()):
            running.add(started(job))
        if not running:
            break
        finished, running = wait(running, return_when=FIRST_COMPLETED)
        for future in finished:
            if error := future.exception():
                failure = failure or error
            else:
                yield future.result()
    if failure:
        raise failure
