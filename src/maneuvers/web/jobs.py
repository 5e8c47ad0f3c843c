"""Slow work runs in a process of its own, so that it holds nothing up and can be stopped at any point."""

import asyncio
import multiprocessing
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from maneuvers.web import work

_POLL_SECONDS = 0.02
# Where processes can be forked, each starts with the built-in games checked already.
_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_CONTEXT: Any = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
_running: set[BaseProcess] = set()


async def get_ready() -> None:
    if _CAN_FORK:
        _CONTEXT.set_forkserver_preload(["maneuvers.web.warmed"])
        await asyncio.to_thread(_CONTEXT.Process(target=int, daemon=True).start)


def stop_all() -> None:
    for process in _running:
        process.kill()


class Job:
    """One piece of work at a time. Starting the next stops the last."""

    def __init__(self) -> None:
        self._turn = 0

    def stop(self) -> None:
        self._turn += 1

    async def results(self, task: Callable[..., None], *arguments: Any) -> AsyncIterator[tuple[str, Any]]:
        """Whatever the task tells, each with its kind. The last is of the kind `done`, unless it was stopped."""
        self.stop()
        turn, (ours, theirs) = self._turn, _CONTEXT.Pipe(duplex=False)
        process = _CONTEXT.Process(target=work.run, args=(theirs, task, arguments), daemon=True)
        await asyncio.to_thread(process.start)
        theirs.close()
        _running.add(process)
        try:
            with suppress(EOFError):
                while turn == self._turn:
                    if not ours.poll():
                        await asyncio.sleep(_POLL_SECONDS)
                        continue
                    yield (told := ours.recv())
                    if told[0] == "done":
                        return
            if turn == self._turn:
                yield "done", "The work stopped short, perhaps for lack of memory."
        finally:
            process.kill()
            ours.close()
            _running.discard(process)
