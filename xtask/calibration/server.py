"""`server.py SOCKET` makes runs of the scenes for `client.py`. Importing an engine takes far longer than a run."""

import os
import sys
from socketserver import StreamRequestHandler, UnixStreamServer

import scenes


class Handler(StreamRequestHandler):
    def handle(self) -> None:
        name, *variables = os.fsdecode(self.rfile.read()).split("\0")
        env = dict(variable.split("=", 1) for variable in variables)
        self.wfile.write(scenes.run(name, env).encode())


if __name__ == "__main__":
    with UnixStreamServer(sys.argv[1], Handler) as server:
        print("ready", flush=True)
        server.serve_forever()
