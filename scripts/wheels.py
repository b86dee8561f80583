"""Which Pythons have a wheel of every library. Run, it succeeds only on such a Python.

scripts/resolve.py checks these claims against the package index.
"""

import platform
import re
import sys
import sysconfig

# Vosk's srt has no wheel, and needs no compiler.
ONLY_WHEELS = ("--only-binary", ":all:", "--no-binary", "srt")

# The names that 64-bit CPython gives its compiled modules, where it has the GIL and is not on musl.
_BUILDS = re.compile(r"\.cp(ython-)?\d+-(win_amd64|darwin|(x86_64|aarch64)-linux-gnu)\.")


def pythons(machine: str, macos: int | None) -> list[str]:
    """Oldest first. ONNX Runtime is the last library to reach each Mac."""
    versions = ["3.11", "3.12", "3.13", "3.14"]
    if macos and macos < 13:
        return versions[:2]
    if macos and (macos < 14 or machine == "x86_64"):
        return versions[:3]
    return versions


def has_wheels() -> bool:
    macos = int(platform.mac_ver()[0].split(".")[0]) if sys.platform == "darwin" else None
    is_usual_build = bool(_BUILDS.match(sysconfig.get_config_var("EXT_SUFFIX")))
    return is_usual_build and sysconfig.get_python_version() in pythons(platform.machine(), macos)


if __name__ == "__main__":
    sys.exit(not has_wheels())
