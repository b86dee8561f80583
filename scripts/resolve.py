"""Resolves what set-up installs, wheels only, for each system and each Python that it takes.

Usage: .venv/bin/python scripts/resolve.py
"""

import os
import subprocess
import sys
from pathlib import Path

from wheels import ONLY_WHEELS, pythons

PROJECT = Path(__file__).parent.parent / "pyproject.toml"
# As uv names them. A Mac comes with each version of macOS at which the answer changes.
SYSTEMS = [
    ("x86_64-pc-windows-msvc", None),
    ("x86_64-manylinux_2_28", None),
    ("aarch64-manylinux_2_28", None),
    ("x86_64-apple-darwin", 11),
    ("x86_64-apple-darwin", 13),
    ("aarch64-apple-darwin", 11),
    ("aarch64-apple-darwin", 13),
    ("aarch64-apple-darwin", 14),
]


def resolves(system: str, macos: int | None, python: str) -> bool:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", PROJECT, *ONLY_WHEELS]
    done = subprocess.run(
        [*command, "--python-platform", system, "--python-version", python, "--extra=photo"],
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"} if macos else None,
        stdout=subprocess.DEVNULL,
    )
    return done.returncode == 0


def main() -> None:
    failures = 0
    for system, macos in SYSTEMS:
        for python in pythons(system.partition("-")[0], macos):
            is_ok = resolves(system, macos, python)
            failures += not is_ok
            place = f"{system}, macOS {macos}" if macos else system
            print(f"{'ok' if is_ok else 'FAILED':<7}Python {python} on {place}", flush=True)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
