"""The line to the backend, kept out of reach of whatever the author's code prints or reads."""

import codecs
import io
import json
import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress

MOST_PRINTED = 50_000
END_OF_JOB = "\0selvedge:end\0"


class Channel:
    """Lines of JSON on private copies of the standard streams."""

    def __init__(self) -> None:
        self._incoming = os.fdopen(os.dup(0), encoding="utf-8")
        self._outgoing = os.fdopen(os.dup(1), "w", encoding="utf-8")
        self._lock = threading.Lock()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def lines(self) -> Iterator[str]:
        return iter(self._incoming)

    def send(self, message: Mapping[str, object]) -> None:
        with self._lock:
            self._outgoing.write(json.dumps(message) + "\n")
            self._outgoing.flush()


class Printed:
    """Forwards what a job writes to its standard streams, up to a limit."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._reading, self._writing = os.pipe()
        self._room = 0
        self._drained = threading.Event()
        threading.Thread(target=self._forward, daemon=True).start()

    def begin(self) -> None:
        """Renews the streams, which the last job may have closed or replaced."""
        self._room = MOST_PRINTED
        os.dup2(self._writing, 1)
        os.dup2(self._writing, 2)
        sys.stdin = io.StringIO()
        self._stream = os.fdopen(1, "w", 1, "utf-8", "backslashreplace", newline="\n", closefd=False)
        sys.stdout = sys.stderr = self._stream

    def end(self) -> None:
        """Returns once all that was printed has been sent."""
        with suppress(OSError, ValueError):
            self._stream.flush()
        self._drained.clear()
        os.write(self._writing, END_OF_JOB.encode())
        self._drained.wait(5)
        self._room = 0

    def _forward(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while chunk := os.read(self._reading, 1 << 20):
            text, ended, _ = decoder.decode(chunk).partition(END_OF_JOB)
            if text and self._room > 0:
                note = "\n[The rest of the output is left out.]\n" if len(text) >= self._room else ""
                self._channel.send({"kind": "output", "text": text[: self._room] + note})
                self._room -= len(text)
            if ended:
                self._drained.set()
