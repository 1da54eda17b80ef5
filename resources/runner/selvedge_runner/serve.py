"""The process's life: it takes jobs in turn, stops one on request, and ends when the backend does."""

import _thread
import json
import logging
import os
import queue
import shutil
import signal
import sys
import threading
from pathlib import Path

from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

from .channel import Channel, Printed
from .jobs import run_job
from .protocol import Answer, Job
from .session import fresh_session, start_spark, warm_up


class Runner:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._channel = Channel()
        self._jobs: queue.Queue[tuple[int, Job]] = queue.Queue()
        self._cancelled = 0
        self._running: int | None = None
        self._spark: SparkSession | None = None

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        self._spark = start_spark(self._home)
        warm_up(self._spark, self._home)
        _silence_libraries()
        printed = Printed(self._channel)
        self._channel.send({"kind": "ready"})
        while True:
            number, job = self._jobs.get()
            printed.begin()
            answer = self._answer(number, job)
            printed.end()
            self._channel.send({"kind": "answer", "answer": answer})

    def _answer(self, number: int, job: Job) -> Answer:
        if self._spark is None or self._spark.sparkContext._jsc is None:
            self._spark = start_spark(self._home)
        spark = fresh_session(self._spark)
        spark.sparkContext.setJobGroup(str(number), job["contract"]["name"], interruptOnCancel=True)
        folder = self._home / f"job-{number}"
        folder.mkdir()
        os.chdir(folder)
        signal.signal(signal.SIGINT, lambda *_: self._interrupt())
        try:
            self._running = number
            self._interrupt()
            answer = run_job(spark, job, folder)
            self._running = None
            return answer
        except KeyboardInterrupt:
            return {"kind": "failure", "verdict": "error", "message": "It was interrupted.", "traceback": ""}
        finally:
            self._running = None
            os.chdir(self._home)
            shutil.rmtree(folder, ignore_errors=True)

    def _interrupt(self) -> None:
        if self._running == self._cancelled:
            self._running = None
            raise KeyboardInterrupt

    def _listen(self) -> None:
        try:
            for line in self._channel.lines():
                message = json.loads(line)
                if message["kind"] == "job":
                    self._jobs.put((message["number"], message["job"]))
                else:
                    threading.Thread(target=self._cancel, args=[message["number"]], daemon=True).start()
        finally:
            self._end()

    def _cancel(self, number: int) -> None:
        self._cancelled = number
        if sys.platform == "win32":
            _thread.interrupt_main()
        else:
            # Only a real signal wakes a thread that sleeps.
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        if self._spark is not None and (context := self._spark.sparkContext._jsc) is not None:
            context.sc().cancelJobGroupAndFutureJobs(str(number))

    def _end(self) -> None:
        """The JVM ends when this process does, as it watches a pipe from it."""
        shutil.rmtree(self._home, ignore_errors=True)
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


def _silence_libraries() -> None:
    """These would repeat each failure, with a Java stack, in the author's output."""
    for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger"):
        PySparkLogger.getLogger(name).disabled = True
    logging.getLogger("py4j").setLevel(logging.CRITICAL)


def serve() -> None:
    """Serves the backend from the working directory, which is this process's to fill and remove."""
    Runner(Path.cwd()).serve()
