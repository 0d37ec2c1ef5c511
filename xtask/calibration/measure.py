"""Measures how well `calibrate` tells noise from bugs. It exits with 1 if a target is missed.

It needs x86-64 Linux with FMA, and a C compiler for the other build of pymunk.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import scenes

HERE = Path(__file__).resolve().parent
OTHER_PYMUNK = ["--no-binary=pymunk", "pymunk==7.4.0"]
OTHER_FLAGS = {"CFLAGS": "-O2 -DNDEBUG -mfma -ffp-contract=fast"}
# The other build also takes other BLAS kernels, the C library's sines without FMA, and MuJoCo's sparse algebra.
OTHER_KERNELS = {"OPENBLAS_CORETYPE": "Nehalem", "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2", "BENCH_SPARSE": "1"}
MODES = {
    "calm": "calm, free",
    "anchored": "chaotic, anchored",
    "free": "chaotic, free",
    "wide": "chaotic, free, `noise_limit = inf`",
}
COLUMNS = {
    "noise": "noisy runs called drift",
    "other": "the same, on the other build",
    "1%": "1% edits caught",
    "0.1%": "0.1% edits caught",
    "event": "pushes and freezes caught",
}


@dataclass
class Tally:
    """How many runs were made for each column, and how many of them were called drift."""

    runs: Counter[str]
    drifts: Counter[str]

    def share(self, *columns: str) -> float:
        return sum(self.drifts[c] for c in columns) / max(1, sum(self.runs[c] for c in columns))

    def row(self, label: str) -> str:
        return f"| {label} | {' | '.join(f'{self.drifts[c]} of {self.runs[c]}' for c in COLUMNS)} |"


@contextmanager
def server(socket: Path, env: dict[str, str]) -> Iterator[Path]:
    socket.unlink(missing_ok=True)
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | env
    with subprocess.Popen([sys.executable, HERE / "server.py", socket], env=env, stdout=subprocess.PIPE) as process:
        try:
            if not process.stdout or not process.stdout.readline():
                sys.exit("A server did not start.")
            yield socket
        finally:
            process.terminate()


def lab_toml(name: str, mode: str) -> str:
    """No scene declares a tolerance, and an anchored one has no parameter."""
    scene = scenes.SCENES[name]
    command = [sys.executable, "-IS", str(HERE / "client.py"), name]
    lines = [
        f"[chapters.{name}]",
        f"command = {json.dumps(command)}",
        'args = ["{out}/state.csv"]',
        'outputs = ["state.csv"]',
        f'precision = "{"f32" if scene.is_f32 else "f64"}"',
        "snapshot_only = true",
    ]
    if mode == "anchored":
        lines.append('anchors = "state.csv"')
    else:
        lines += [f"params.{key} = {x}" for key, x in scene.constants.items()]
    if scene.has_ids:
        lines.append('metrics."state.*".by = "id"')
    if mode == "wide":
        lines.append('metrics."state.*".noise_limit = inf')
    return "\n".join(lines) + "\n"


def bugs(name: str, mode: str) -> list[tuple[str, str]]:
    """Returns each bug with its column. In a calm scene an edit holds from the start, and in the others it begins late.

    A bug that changes no bit of a free run is left out, such as another restitution after the last bounce.
    """
    start = "edit" if mode == "calm" else "late"
    edits = [
        (column, f"{start} {index} {1 + sign * share}")
        for column, share in [("1%", 0.01), ("0.1%", 0.001)]
        for index in range(3)
        for sign in (1, -1)
    ]
    plain = scenes.run(name, {})
    found = [*edits, ("event", "push"), ("event", "freeze")]
    return [bug for bug in found if scenes.run(name, {"BENCH_CHANGE": bug[1]}) != plain]


def measure(program: Path, folder: Path, name: str, mode: str, sockets: dict[str, Path], noisy_runs: int) -> Tally:
    def drifts(*arguments: str, build: str = "own", change: str = "none") -> bool:
        env = os.environ | {"CI": "0", "BENCH_SOCKET": str(sockets[build]), "BENCH_CHANGE": change}
        ran = subprocess.run([program, *arguments], cwd=folder, env=env, capture_output=True, text=True, check=False)
        with (folder / "log.txt").open("a") as log:
            log.write(f"$ {' '.join(arguments)} ({build} build, {change})\n{ran.stdout}\n")
        if ran.returncode not in (0, 3):
            sys.exit(ran.stdout + ran.stderr)
        return ran.returncode == 3

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "lab.toml").write_text(lab_toml(name, mode))
    snapshot = folder / "snapshots" / f"{name}.json"
    for file in (snapshot, folder / "log.txt"):
        file.unlink(missing_ok=True)
    drifts("accept")
    plain_size = snapshot.stat().st_size
    is_too_noisy = drifts("calibrate")
    if drifts("run"):
        sys.exit(f"{name} differs from its own snapshot; see {folder / 'log.txt'}")

    trials = [("noise", "own", f"noise {seed}") for seed in range(noisy_runs)]
    trials += [("other", "other", f"noise {-seed}" if seed else "none") for seed in range(max(1, noisy_runs // 4))]
    trials += [(column, "own", change) for column, change in bugs(name, mode)]
    tally = Tally(Counter(), Counter())
    for column, build, change in trials:
        tally.runs[column] += 1
        tally.drifts[column] += drifts("run", build=build, change=change)
    growth = snapshot.stat().st_size / plain_size - 1
    print(tally.row(f"{name}, {mode}{', too noisy' * is_too_noisy}; bands add {growth:.0%}"), flush=True)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driftlab", type=Path, help="the program to measure")
    parser.add_argument("--scenes", nargs="+", choices=scenes.SCENES, default=list(scenes.SCENES))
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    parser.add_argument(
        "--noisy-runs", type=int, default=40, help="for each scene; a chaotic one that is free gets a tenth of them"
    )
    parser.add_argument(
        "--work", type=Path, default=HERE.parents[1] / "target/calibration", help="for the other build and the logs"
    )
    args = parser.parse_args()
    work, other = args.work.resolve(), args.work.resolve() / "other"
    if not other.exists():
        install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-cache-dir", f"--target={other}"]
        subprocess.run(install + OTHER_PYMUNK, env=os.environ | OTHER_FLAGS, check=True)

    header = f"| scenes | {' | '.join(COLUMNS.values())} |\n{'|---' * (len(COLUMNS) + 1)}|"
    print(header)
    totals = {mode: Tally(Counter(), Counter()) for mode in args.modes}
    with (
        server(work / "own.socket", {}) as own,
        server(work / "other.socket", OTHER_KERNELS | {"PYTHONPATH": str(other)}) as others,
    ):
        sockets, program = {"own": own, "other": others}, args.driftlab.resolve()
        for mode, name in product(args.modes, args.scenes):
            if scenes.SCENES[name].is_calm == (mode == "calm"):
                runs = args.noisy_runs if mode in ("calm", "anchored") else max(1, args.noisy_runs // 10)
                tally = measure(program, work / mode / name, name, mode, sockets, runs)
                totals[mode].runs += tally.runs
                totals[mode].drifts += tally.drifts
    print("", header, *(total.row(MODES[mode]) for mode, total in totals.items()), sep="\n")

    for mode, most_noisy, least_caught in [("calm", 0.0, 1.0), ("anchored", 0.01, 0.95)]:
        if mode in totals and (
            totals[mode].share("noise", "other") > most_noisy or totals[mode].share("1%") < least_caught
        ):
            sys.exit(
                f"The {mode} scenes miss a target: at most {most_noisy:.0%} of the noisy runs are called drift, and "
                f"at least {least_caught:.0%} of the 1% edits are caught. The logs are in {work}."
            )


if __name__ == "__main__":
    main()
