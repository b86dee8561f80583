"""What Windows, macOS and Safari do differently, as far as it can be reproduced on Linux."""

import os
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from playwright.sync_api import expect
from pyttsx3.voice import Voice

from tests.support.browser import PHONE
from tests.support.served import served
from voicecoach import VoicecoachError, disk
from voicecoach.announcer.render import best_voice, windows_voices
from voicecoach.audio.devices import devices, find_device
from voicecoach.audio.speaker import Speaker
from voicecoach.games.drills.session.history import History
from voicecoach.storage.journal import Journal
from voicecoach.userfiles import write_whole

ARRAY = "Microphone Array (Realtek(R) Audio)"
SPEAKERS = "Speakers (Realtek High Definition Audio)"
HEADSET = "Headphones (USB)"
# Each host API's microphones, then its speakers.
WINDOWS = {
    "MME": (
        ["Microsoft Sound Mapper - Input", ARRAY[:31]],
        ["Asignador de sonido Microsoft - Output", SPEAKERS[:31], HEADSET],
    ),
    "Windows DirectSound": (["Primary Sound Capture Driver", ARRAY], [SPEAKERS, HEADSET]),
    "Windows WASAPI": ([ARRAY], [HEADSET, SPEAKERS]),
    "Windows WDM-KS": (["Microphone Array (Realtek HD Audio Mic input)"], ["Speakers 1 (HD)"]),
}


@pytest.fixture
def windows_sound(monkeypatch):
    """sounddevice, with the lists that PortAudio makes on Windows."""
    listed, apis = [], []
    for api, (microphones, speakers) in WINDOWS.items():
        first = len(listed)
        listed += [
            {
                "index": index,
                "name": name,
                "max_input_channels": 2 * (name in microphones),
                "max_output_channels": 2 * (name in speakers),
                "default_samplerate": 44_100.0,
                "default_low_output_latency": 0.09,
            }
            for index, name in enumerate(microphones + speakers, first)
        ]
        apis.append({"name": api, "devices": range(first, len(listed))})
    sounddevice = MagicMock(query_hostapis=lambda: apis, default=SimpleNamespace(device=(1, 3)))
    sounddevice.query_devices = lambda index=None: listed if index is None else listed[index]
    for module in ("devices", "speaker"):
        monkeypatch.setattr(f"voicecoach.audio.{module}.portaudio", lambda: sounddevice)
    return sounddevice


def test_windows_has_each_device_once_under_its_whole_name(windows_sound):
    assert [(each.index, each.name) for each in devices("microphone")] == [(1, ARRAY)]
    assert [(each.index, each.name) for each in devices("speaker")] == [(3, SPEAKERS), (4, HEADSET)]


def test_on_windows_the_rooms_speaker_cannot_pass_for_another(windows_sound):
    names = (None, "3", SPEAKERS, SPEAKERS[:31], "Definition Audio")
    assert len({find_device("speaker", name) for name in names}) == 1
    for alias in ("2", "Asignador", "11"):
        with pytest.raises(VoicecoachError, match="Choose from: 3"):
            find_device("speaker", alias)


def test_a_speaker_is_given_the_latency_that_it_needs(windows_sound):
    Speaker(find_device("speaker", None)).open()
    assert windows_sound.OutputStream.call_args.kwargs["latency"] == 0.09


def test_one_odd_windows_voice_does_not_silence_the_rest(monkeypatch):
    def token(name, language):
        attributes = {"Language": language} if language is not None else {}
        return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=attributes.pop)

    comtypes = MagicMock(COMError=KeyError)
    tokens = token("Bare", None), token("Blank", ""), token("Sam", "409;9"), token("Maria", "416")
    comtypes.client.CreateObject().GetVoices.return_value = tokens
    monkeypatch.setitem(sys.modules, "comtypes", comtypes)
    monkeypatch.setitem(sys.modules, "comtypes.client", comtypes.client)
    voices = list(windows_voices())
    assert [best_voice(voices, "Bare", each).name for each in ("en", "pt")] == ["Sam", "Maria"]


MAC = [
    Voice(f"com.apple.{family}.{name}", name, [language])
    for family, name, language in [
        ("speech.synthesis.voice", "Bells", "en_US"),
        *((f"eloquence.{each}", "Eddy", each) for each in ("en_GB", "es_MX", "fi_FI", "pt_BR")),
        ("voice.compact.en-GB", "Daniel", "en_GB"),
        ("voice.compact.pt-PT", "Joana", "pt_PT"),
        ("voice.compact.pt-BR", "Luciana", "pt_BR"),
        ("voice.compact.es-ES", "Monica", "es_ES"),
        ("voice.compact.es-MX", "Paulina", "es_MX"),
        ("voice.compact.en-US", "Samantha", "en_US"),
    ]
]


@pytest.mark.parametrize(
    ("current", "language", "name"),
    [
        ("", "en", "Daniel"),
        (MAC[-1].id, "en", "Samantha"),
        (MAC[-1].id, "pt", "Luciana"),
        ("", "es", "Paulina"),
        ("", "fi", "Eddy"),
    ],
)
def test_a_mac_uses_a_robot_only_when_it_has_no_other_voice(current, language, name):
    assert best_voice(MAC, current, language).name == name


def test_a_file_that_a_scanner_holds_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    refusals, replace = 0, os.replace

    def scanned(*paths):
        nonlocal refusals
        if (refusals := refusals - 1) >= 0:
            raise PermissionError
        replace(*paths)

    monkeypatch.setattr(os, "replace", scanned)
    refusals = 3
    write_whole(tmp_path / "card", b"first")
    refusals = 1000
    monkeypatch.setattr(disk, "_SCANNER_SECONDS", 0.2)
    with pytest.raises(PermissionError):
        write_whole(tmp_path / "card", b"second")
    assert (tmp_path / "card").read_bytes() == b"first"


def test_a_mac_is_asked_to_flush_the_drive_itself(tmp_path, monkeypatch):
    with Journal.create(tmp_path, {}, {}) as journal, History(tmp_path / "history") as history:
        for database in (journal._database, history._database):
            assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
    fcntl = MagicMock()
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", fcntl)
        patch.setattr(sys, "platform", "darwin")
        write_whole(tmp_path / "card", b"names")
    assert fcntl.fcntl.call_args.args[1] == fcntl.F_FULLFSYNC


def test_an_older_safari_is_told_to_stay_awake_and_can_dismiss_a_problem(launch, visit):
    browser = launch("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")
    visit.allow("favicon.ico")
    with served() as table:
        table.host.start("match", {"red": {"nation": "brazil"}, "blue": {"nation": "italy"}})
        phone = visit(f"{table.address}/static/favicon.svg", PHONE, browser)
        phone.add_init_script(
            "delete Navigator.prototype.wakeLock; delete HTMLElement.prototype.showPopover"
        )
        phone.goto(table.link("red"))
        phone.get_by_role("button", name="Use this microphone").click()
        expect(phone.get_by_text("set Auto-Lock to Never")).to_be_visible()

        table.host.send("leave")
        phone.goto(f"{table.address}/static/favicon.svg")
        phone.goto(table.url)
        phone.get_by_role("button", name="HysteriCoach").first.click()
        phone.get_by_label("People").first.fill("Ana")
        phone.get_by_role("button", name="Start the match").click()
        expect(phone.locator(".toast")).to_have_count(1)
        phone.get_by_label("People").first.click()
        expect(phone.locator(".toast")).to_have_count(0)
