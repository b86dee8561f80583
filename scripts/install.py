"""Installs voicecoach, its photo extra and any other that is named, into .venv. Quick when done.

scripts/setup and scripts/setup.bat run this on the Python that they have chosen.
"""

import subprocess
import sys
import zlib
from pathlib import Path

from wheels import ONLY_WHEELS, has_wheels

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_DOT_SECONDS = 2


def main(extra: str = "") -> None:
    if not has_wheels():
        sys.exit("voicecoach's libraries are not made for this computer. See docs/install.md.")
    # The stamps say what was installed, and where: a virtual environment cannot be moved.
    base, stamp = VENV / "installed", VENV / f"installed-{extra}".rstrip("-")
    wanted = f"{ROOT} {zlib.crc32((ROOT / 'pyproject.toml').read_bytes())}"
    is_usable = _read(base).startswith(f"{ROOT} ") and _runs()
    if is_usable and _read(stamp) == wanted:
        return
    print("Installing voicecoach and its libraries (a few minutes, once).", end="", flush=True)
    if not is_usable:
        _run(sys.executable, "-m", "venv", "--clear", VENV)
    installer = [PYTHON, "-m", "pip", "install"]
    # uv is far quicker with the tests' many libraries, but only pip obeys a user's pip settings.
    if extra == "test":
        _run(*installer, "uv")
        installer = [PYTHON, "-m", "uv", "pip", "install"]
    install = [*installer, *ONLY_WHEELS, "--editable"]
    _run(*install, f".[{extra}]" if extra else ".")
    # The games do not need it, so a computer that cannot have it still plays.
    if extra != "photo" and _failure(*install, ".[photo]"):
        print("\nThe camera's libraries would not install. To try again: scripts/setup photo")
    for file in (base, stamp):
        file.write_text(wanted, encoding="utf-8")
    print(" Done.")


def _read(stamp: Path) -> str:
    return stamp.read_text(encoding="utf-8") if stamp.exists() else ""


def _runs() -> bool:
    """It stops working when the Python that it was made from is removed."""
    return (
        PYTHON.exists() and subprocess.run([PYTHON, "-c", ""], capture_output=True).returncode == 0
    )


def _run(*command: str | Path) -> None:
    if last_words := _failure(*command):
        print("", last_words, sep="\n")
        sys.exit("\nThe installation failed. Check the internet and the disk, then start again.")


def _failure(*command: str | Path) -> str:
    """Shows dots while it works. Gives its last words if it fails."""
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as process:
        output = None
        while output is None:
            try:
                output, _ = process.communicate(timeout=_DOT_SECONDS)
            except subprocess.TimeoutExpired:
                print(".", end="", flush=True)
    last_words = "\n".join(output.splitlines()[-15:]) or f"Exit status {process.returncode}."
    return last_words if process.returncode else ""


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
