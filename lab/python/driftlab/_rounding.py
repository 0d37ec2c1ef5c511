"""Runs code under another rounding mode, in which a loop such as `while 1 + x > 1: x /= 2` never ends."""

import ctypes
import functools
import multiprocessing
import platform
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

# A child process can be stopped even inside C code, and takes with it whatever it cached. Windows cannot fork, and the
# numerical libraries of macOS do not survive a fork.
FORKS = sys.platform == "linux"


class NoResult(BaseException):
    """The run did not end in time, or crashed. A test's own `except Exception` must not catch this."""


@functools.cache
def modes() -> dict[str, int]:
    """Returns the arguments of C's `fesetround`, or none on a processor for which they are not known."""
    machine = platform.machine().lower()
    if sys.platform == "win32":
        return {"up": 0x200, "down": 0x100, "towards_zero": 0x300}
    if machine in ("x86_64", "amd64"):
        return {"up": 0x800, "down": 0x400, "towards_zero": 0xC00}
    if machine in ("aarch64", "arm64"):
        return {"up": 0x400000, "down": 0x800000, "towards_zero": 0xC00000}
    return {}


@contextmanager
def rounding(mode: str) -> Iterator[None]:
    c = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    before = c.fegetround()
    try:
        c.fesetround(modes()[mode])
        yield
    finally:
        c.fesetround(before)


def within(seconds: float, run: Callable[[], T]) -> T:
    """Returns what `run` returns, or raises `NoResult`."""
    return (_in_child if FORKS else _with_watchdog)(seconds, run)


def _in_child(seconds: float, run: Callable[[], T]) -> T:
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=lambda: writer.send(run()))
    with reader:
        with writer:
            child.start()
        try:
            if not reader.poll(seconds):
                raise NoResult
            result: T = reader.recv()
            return result
        except EOFError:
            raise NoResult from None
        finally:
            child.kill()
            child.join()


def _with_watchdog(seconds: float, run: Callable[[], T]) -> T:
    thread, is_late = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def interrupt() -> None:
        is_late.set()
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(NoResult))

    watchdog = threading.Timer(seconds, interrupt)
    watchdog.start()
    try:
        result = run()
    finally:
        watchdog.cancel()
        watchdog.join()
    # pytest catches every exception of a test.
    if is_late.is_set():
        raise NoResult
    return result
