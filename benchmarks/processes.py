"""Runs and measures commands and servers, for the other benchmarks."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import psutil

VERIDIC = Path(sys.executable).with_name("veridic")
_SAMPLE_SECONDS = 0.025


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@contextmanager
def watched(process):
    """Fills in the time that passes, and a process's peak memory: in all, and on Linux apart from mapped files.

    It is sampled, because the system's own peak for a child begins at its parent's.
    """
    figures, ended = {"peak_mb": 0, "private_mb": 0}, Event()

    def sample():
        with suppress(psutil.Error):
            memory = process.memory_info()
            for name, size in (("peak_mb", memory.rss), ("private_mb", memory.rss - getattr(memory, "shared", 0))):
                figures[name] = max(figures[name], size // 10**6)

    def watch():
        while not ended.wait(_SAMPLE_SECONDS):
            sample()

    (watcher := Thread(target=watch)).start()
    started = time.perf_counter()
    try:
        yield figures
    finally:
        figures["wall_s"] = time.perf_counter() - started
        ended.set()
        watcher.join()
        sample()


@contextmanager
def measured(process):
    """The same, with its processor time, for a process that lives on."""
    before = sum(process.cpu_times()[:2])
    with watched(process) as figures:
        yield figures
    figures["cpu_s"] = sum(process.cpu_times()[:2]) - before


def run(*command, given="", statuses=(0,)):
    """The lines that a command prints, and its figures."""
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as source,
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,
        tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
    ):
        source.write(given)
        source.seek(0)
        process = subprocess.Popen(list(map(str, command)), stdin=source, stdout=output, stderr=errors)
        with watched(psutil.Process(process.pid)) as figures:
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in statuses:
            sys.exit(f"{errors.read()}{shlex.join(process.args)} failed.")
        return output.readlines(), figures | {"cpu_s": usage.ru_utime + usage.ru_stime}


@contextmanager
def serving(library, effort):
    """A real `veridic serve` on loopback: its process and its address."""
    command = [VERIDIC, "serve", "--port", "0", "--library", library, "--effort", effort]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            ready = next(line for line in process.stderr if line.startswith("Veridic is at"))
            yield psutil.Process(process.pid), ready.split()[3].removeprefix("http://")
        finally:
            process.terminate()


def request(connection, method, route, body):
    connection.request(method, f"/v1/{route}", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    if response.status != 200:
        sys.exit(f"{response.status}: {response.read().decode()}")
    return response
