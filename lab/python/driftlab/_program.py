"""The program inside this package, and the conversation with it."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

VERSION = "0.2.0"
PROGRAM = Path(__file__).parent / "bin" / ("driftlab.exe" if os.name == "nt" else "driftlab")


def main() -> None:
    """The command `driftlab`."""
    if os.name == "nt":
        sys.exit(subprocess.call([PROGRAM, *sys.argv[1:]]))
    os.execv(PROGRAM, ["driftlab", *sys.argv[1:]])


class Server:
    """A `driftlab serve`, which starts when it is first needed."""

    def __init__(self, flags: Sequence[str]) -> None:
        self._flags = flags
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            pipe = subprocess.PIPE
            command = [str(PROGRAM), "serve", VERSION, *self._flags]
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
            greeting = self._exchange(self._process, [])
            if "error" in greeting:
                self.stop()
                raise ValueError(greeting["error"])
        return self._process

    def stop(self) -> str:
        """Ends the program, and returns what it wrote to standard error."""
        process, self._process = self._process, None
        if process is None:
            return ""
        process.kill()
        return process.communicate()[1].decode(errors="replace")

    def ask(self, request: dict[str, Any], floats: Sequence[bytes] = ()) -> dict[str, Any]:
        line = f"{sum(map(len, floats)) // 8} {json.dumps(request)}\n"
        answer = self._exchange(self.start(), [line.encode(), *floats])
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer

    def _exchange(self, process: subprocess.Popen[bytes], request: list[bytes]) -> dict[str, Any]:
        assert process.stdin and process.stdout
        try:
            process.stdin.writelines(request)
            process.stdin.flush()
            return dict(json.loads(process.stdout.readline()))
        except (OSError, ValueError):
            raise RuntimeError(f"{PROGRAM} has stopped, so the test was not checked. {self.stop()}") from None
        except BaseException:
            # The answer that is still to come must not be taken for that of the next request.
            self.stop()
            raise
