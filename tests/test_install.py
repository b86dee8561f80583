"""Installing as a user does: the set-up scripts, and the wheel with other Pythons and libraries."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pexpect
import pytest
from uv import find_uv_bin

from tests.support import ROOT, Running, clip, run, save
from tests.support.served import attached
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import loudest_db

UV = find_uv_bin()
SAMPLES_IN_A_FILE = (
    "import sys; from voicecoach.audio.files import read_whole; print(len(read_whole(sys.argv[1])))"
)


def uv(*arguments, **options):
    return subprocess.check_output([UV, *map(str, arguments)], text=True, **options)


@cache
def pythons():
    """Those that set-up would take, oldest first. pyenv keeps most of its own off the PATH."""
    hidden = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")).glob("versions/*/bin")
    path = os.pathsep.join(map(str, [Path(sys.executable).parent, *hidden, os.environ["PATH"]]))
    listing = ("python", "list", "--only-installed", "--output-format=json", ">=3.11")
    found = json.loads(uv(*listing, env={**os.environ, "PATH": path}))
    found.sort(key=lambda each: each["version_parts"]["minor"])
    check = ROOT / "scripts" / "wheels.py"
    return [each["path"] for each in found if subprocess.call([each["path"], check]) == 0]


def with_a_latin_1_tag(source, target):
    """A WAV file whose title is "Olé", as Windows writes it."""
    data = source.read_bytes()
    tag = b"LIST\x10\0\0\0INFOINAM\4\0\0\0Ol\xe9\0"
    size = (len(data) + len(tag) - 8).to_bytes(4, "little")
    target.write_bytes(b"RIFF" + size + data[8:].replace(b"data", tag + b"data", 1))
    return target


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    uv("build", "--quiet", "--wheel", "--out-dir", folder := tmp_path_factory.mktemp("wheel"), ROOT)
    [file] = folder.glob("*.whl")
    return file


@pytest.mark.usefixtures("whisper")
@pytest.mark.parametrize(("python", "libraries"), [(-1, "highest"), (0, "lowest-direct")])
def test_the_wheel_hears_speaks_and_serves_outside_the_checkout(
    python, libraries, wheel, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    uv("venv", "--quiet", "--python", pythons()[python], "venv")
    uv(
        *("pip", "install", "--quiet", "--python=venv", f"--resolution={libraries}"),
        *("--only-binary=:all:", "--no-binary=srt", "-r", ROOT / "pyproject.toml"),
        wheel,
    )
    command = [tmp_path / "venv" / "bin" / "voicecoach"]

    demo = run("demo", command=command)
    assert (demo.status, "printed, not spoken" in demo.err) == (0, True)
    rulings = re.findall(r"(PASS|FOUL|SHOOT|GOAL) .*?\b([Rr]ed|[Bb]lue)\b", demo.out)
    assert " ".join(map(":".join, rulings)) == "PASS:Red PASS:Blue FOUL:blue SHOOT:Red GOAL:Red"
    for shown in ("Toninho Topinho", "Full time! Brazil win!", "voicecoach check"):
        assert shown in demo.out

    plain = save(tmp_path / "plain.wav", clip("name-pass-number"))
    tagged = with_a_latin_1_tag(plain, tmp_path / "tagged.wav")
    heard = run(tagged, command=[command[0].with_name("python"), "-c", SAMPLES_IN_A_FILE])
    assert int(heard.out) == len(read_whole(plain))

    assert run("read", "team", "brazil", "4", "--save", "said.wav", command=command).status == 0
    assert loudest_db(read_whole("said.wav")) > -30

    monkeypatch.setattr("tests.support.COMMAND", command)
    with Running("table", "--json", "--port", 0) as running, attached(running) as table:
        table.host.start("match")
        assert running.interrupt() == 0


@pytest.fixture
def computer(tmp_path):
    """A copy of the scripts, whose install.py only tells how it was run, and a bare PATH."""
    folder, programs = tmp_path / "José's games", tmp_path / "bin"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(ROOT / "Play on Mac.command", folder)
    (folder / "scripts" / "install.py").write_text("import sys; sys.exit(f'by {sys.base_prefix}')")
    programs.mkdir()
    for name in ("bash", "sh", "env", "dirname", "mkdir", "ln"):
        (programs / name).symlink_to(shutil.which(name))

    def play(status=1, **scripts):
        for name, script in scripts.items():
            (file := programs / name.replace("_", ".")).write_text(f"#!/bin/sh\n{script}")
            file.chmod(0o755)
        terminal = pexpect.spawn(
            "bash",
            [str(folder / "Play on Mac.command")],
            env={"PATH": str(programs), "HOME": str(tmp_path)},
            encoding="utf-8",
        )
        stays_open = terminal.expect_exact(["Press Return to close", pexpect.EOF]) == 0
        if stays_open:
            terminal.sendline()
        assert (terminal.wait(), stays_open) == (status, status == 1)
        return terminal.before

    return play


def test_a_python_without_our_wheels_is_passed_over(computer):
    # As the build with no GIL names its modules.
    free_threaded = (
        "import runpy, sys, sysconfig; "
        "sysconfig.get_config_vars()['EXT_SUFFIX'] = '.cpython-314t-x86_64-linux-gnu.so'; "
        "sys.base_prefix = 'the wrong one'; runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    shown = computer(
        python3_14=f'exec {shlex.join([sys.executable, "-c", free_threaded])} "$@"',
        python3_12=f'exec {shlex.quote(sys.executable)} "$@"',
    )
    assert f"by {sys.base_prefix}" in shown


def test_with_no_python_uv_is_fetched_once_and_asked_for_one(computer, tmp_path):
    installer = (
        'mkdir -p "$UV_UNMANAGED_INSTALL"; ln -s "$HOME/bin/spare" "$UV_UNMANAGED_INSTALL/uv"'
    )
    first = computer(curl=f"echo '{installer}'", spare='echo "uv $*"; exit 1')
    assert re.search(r"Fetching uv.*uv run .* --python 3.12 scripts/install.py", first, re.DOTALL)
    assert computer(curl="exit 6").startswith("uv run")


def test_with_no_python_and_no_internet_the_window_says_so_and_stays_open(computer):
    assert "Check the internet, or install Python" in computer(curl="exit 6")


def test_ctrl_c_stops_the_search_for_a_python(computer):
    stopped = 'trap "exit 1" INT; kill -INT 0'
    assert computer(status=130, python3_14=stopped, python3_12="exit 0") == ""
