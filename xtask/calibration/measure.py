"""Measures how well `calibrate` tells noise from edits, beside two fixed tolerances. It exits with 1 if a target is missed."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

CONFIG = Path(__file__).with_name("lab.toml")
SCENES = tomllib.loads(CONFIG.read_text())["chapters"]
JUDGES = {
    "band": "the band",
    "guessed": "`rel` 1e-9, or 1e-5 for f32",
    "flat": "flat, 10 times the worst noise",
}


def lab(program: str, *arguments: str | Path, env: dict[str, str] | None = None) -> str:
    """Runs the lab with this Python first on the path. Drift is a result, and anything worse is an error."""
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    ran = subprocess.run(
        [program, *arguments],
        env=os.environ | path | (env or {}),
        capture_output=True,
        text=True,
        check=False,
    )
    if ran.returncode not in (0, 3):
        sys.exit(ran.stdout + ran.stderr)
    return ran.stdout


def write_fixed_baselines(folder: Path) -> None:
    """Copies each calibrated snapshot twice, with a fixed tolerance in place of its band."""
    for judge in ("guessed", "flat"):
        shutil.copytree(folder / "band", folder / judge)
        for file in (folder / judge).iterdir():
            record = json.loads(file.read_text())
            meta = record["_lab"]
            for name, band in meta.pop("noise").items():
                # A band is four times the noise.
                worst = max(width for _, width in band["jitter"]) / 4
                guess = 1e-5 if SCENES[file.stem].get("precision") == "f32" else 1e-9
                meta["metrics"][name] = (
                    {"rel": guess}
                    if judge == "guessed"
                    else {"abs": 10 * worst, "rel": 1e-9}
                )
            file.write_text(json.dumps(record))


def count_drift(
    program: str, folder: Path, changes: list[dict[str, str]]
) -> Counter[tuple[str, str]]:
    """Runs all scenes under each change, and counts how often each judge calls each scene drift."""
    counts: Counter[tuple[str, str]] = Counter()
    for env in changes:
        lab(
            program,
            "--config",
            CONFIG,
            "--snapshots",
            folder / "band",
            "--out",
            folder / "out",
            env=env,
        )
        for judge in JUDGES:
            diff = json.loads(
                lab(program, "diff", folder / judge, folder / "out", "--format", "json")
            )
            # The copies declare tolerances that the run does not, which is no drift.
            counts.update(
                {
                    (judge, change["chapter"])
                    for change in diff["changes"]
                    if change["kind"] != "contract"
                }
            )
    return counts


def edits(share: float) -> list[dict[str, str]]:
    return [
        {"BENCH_EDIT": f"{index} {1 + sign * share}"}
        for index in range(3)
        for sign in (1, -1)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driftlab", help="the program to measure")
    parser.add_argument(
        "--noisy-runs",
        type=int,
        default=100,
        help="how many fresh noisy runs to make of each scene",
    )
    args = parser.parse_args()
    trials = [
        [{"BENCH_NOISE": str(seed)} for seed in range(args.noisy_runs)],
        edits(0.01),
        edits(0.001),
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lab(
            args.driftlab,
            "accept",
            "--config",
            CONFIG,
            "--snapshots",
            folder / "band",
            "--out",
            folder / "out",
        )
        print(
            lab(
                args.driftlab,
                "calibrate",
                "--config",
                CONFIG,
                "--snapshots",
                folder / "band",
            ),
            flush=True,
        )
        write_fixed_baselines(folder)
        counts = [count_drift(args.driftlab, folder, changes) for changes in trials]

    def shares(judge: str, scenes: list[str]) -> list[float]:
        found = [sum(count[judge, scene] for scene in scenes) for count in counts]
        return [
            drifted / (len(changes) * len(scenes))
            for drifted, changes in zip(found, trials, strict=True)
        ]

    rows = [(label, shares(judge, list(SCENES))) for judge, label in JUDGES.items()]
    rows += [
        (f"the band on {scene} ({keys['question']})", shares("band", [scene]))
        for scene, keys in SCENES.items()
    ]
    print(
        "| tolerance | noisy runs called drift | 1% edits caught | 0.1% edits caught |\n|---|---|---|---|"
    )
    for label, figures in rows:
        print(f"| {label} | {' | '.join(f'{figure:.1%}' for figure in figures)} |")
    noisy, caught, _ = shares("band", list(SCENES))
    if (
        noisy > 0.01
        or caught < 0.9
        or any(shares("band", [scene])[0] > 0.03 for scene in SCENES)
    ):
        sys.exit(
            "The band misses a target: 1% of noisy runs, 3% in any scene, or 90% of the 1% edits."
        )


if __name__ == "__main__":
    main()
