"""Puts the program into the wheel. Cargo builds it, unless DRIFTLAB_BUILT_PROGRAM is the path of one."""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


class ProgramHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("an editable install would have no program; install driftlab without -e")
        program = Path(os.environ.get("DRIFTLAB_BUILT_PROGRAM") or build(self.root))
        build_data["force_include"][str(program)] = f"driftlab/bin/driftlab{program.suffix}"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag()}"


def build(folder: str) -> str:
    if not shutil.which("cargo"):
        raise RuntimeError("building driftlab from its source needs Rust; install Rust, or install a wheel of driftlab")
    command = (
        "cargo build --release --locked --package driftlab --bin driftlab --message-format json-render-diagnostics"
    )
    messages = subprocess.run(command.split(), cwd=folder, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return str(next(filter(None, (json.loads(message).get("executable") for message in messages))))


def platform_tag() -> str:
    """Names the systems that can run the program. On Linux, their C library must be as new as this one's."""
    if sys.platform == "darwin":
        return "macosx_11_0_arm64" if platform.machine() == "arm64" else "macosx_10_12_x86_64"
    tags = list(platform_tags())
    return next((tag for tag in tags if not tag.startswith("linux_")), tags[0])
