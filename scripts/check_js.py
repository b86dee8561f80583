"""Lints the pages' JavaScript and checks its types, apart from the files in `unchecked_js.txt`.

A game's files import the shell's by their addresses, so all are first laid out as they are served.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from voicecoach.table.site import static_files

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "node_modules" / ".bin"
TSC = "--allowJs --checkJs --noEmit --strict --skipLibCheck --target es2022 --module es2022"


def main() -> int:
    unchecked = set(Path(__file__).with_name("unchecked_js.txt").read_text("utf-8").split())
    folders = [*ROOT.glob("voicecoach/games/*/page/static"), *ROOT.glob("tests/**/page/static")]
    files = static_files({folder.parent.parent.name: folder for folder in folders})
    scripts = {address: path for address, path in files.items() if path.suffix == ".js"}
    checked = [address for address in scripts if address not in unchecked]
    print(f"Checking {len(checked)} of {len(scripts)} JavaScript files.", flush=True)
    with tempfile.TemporaryDirectory() as site:
        for address, path in scripts.items():
            copy = Path(site, address)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(b"// @ts-nocheck\n" * (address in unchecked) + path.read_bytes())
        commands = (
            [TOOLS / "biome", "lint", "--error-on-warnings", *checked],
            [TOOLS / "tsc", *TSC.split(), *checked],
        )
        return max(subprocess.run(command, cwd=site).returncode for command in commands)


if __name__ == "__main__":
    sys.exit(main())
