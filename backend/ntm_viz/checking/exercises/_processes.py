"""Run a student's code in a process of its own, so that it can neither hang nor affect the rest."""

import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any

from ntm_viz.checking.exercises import _words as words
from ntm_viz.checking.exercises._words import Text

JOBS = "ntm_viz.checking.exercises._jobs"


class Unfinished(Exception):
    """The process gave no result. `why` completes "it …"."""

    def __init__(self, why: Text) -> None:
        super().__init__(why.english)
        self.why = why


def run_apart(job: str, *arguments: object, seconds: float) -> Any:
    """Call the function of that name in `JOBS`. The time limit starts once torch is imported."""
    # A fork server imports torch once for all the processes. Windows has none.
    has_server = "forkserver" in multiprocessing.get_all_start_methods()
    context: Any = multiprocessing.get_context("forkserver" if has_server else "spawn")
    context.set_forkserver_preload([JOBS])
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(sender, job, arguments))
    with sender:
        process.start()
    try:
        receiver.recv()
        if not receiver.poll(seconds):
            raise Unfinished(words.TOO_SLOW.fill(seconds=seconds))
        return receiver.recv()
    except EOFError:
        raise Unfinished(words.CRASHED) from None
    finally:
        process.kill()
        process.join()
        receiver.close()


def _work(sender: "Connection", job: str, arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C, and ends this one.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    sys.dont_write_bytecode = True  # Importing a neighbour leaves nothing in the student's folder.
    function = resolve_name(f"{JOBS}:{job}")
    sender.send("started")
    result = function(*arguments)
    sys.stdout.flush()
    sender.send(result)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
