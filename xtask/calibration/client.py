"""`client.py SCENE FILE` is the program that the lab runs. It has the server in BENCH_SOCKET make the run."""

import os
import socket
import sys

variables = [f"{k}={x}" for k, x in os.environ.items() if k.startswith(("LAB_", "BENCH_"))]
with socket.socket(socket.AF_UNIX) as server:
    server.connect(os.environ["BENCH_SOCKET"])
    server.sendall(os.fsencode("\0".join([sys.argv[1], *variables])))
    server.shutdown(socket.SHUT_WR)
    table = server.makefile("rb").read()
if not table:
    sys.exit("the run failed; the server has printed why")
with open(sys.argv[2], "wb") as file:
    file.write(table)
