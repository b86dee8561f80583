"""The real Vosk library, on the Korean test model and eSpeak's synthetic Korean."""

import shutil

import pytest

from tests.support import DATA, espeak, labels, run, save, silence
from voicecoach.hearing.vosk_words import Speller
from voicecoach.phonetics import sounds

SHOUTS = {
    "김치 비빔밥": "name:1",
    "바나나마루 토마토리": "name:3",
    "삼겹살 냉면": "name:5",
    "오른쪽": "foul:direction",
    "여기 여기": "",
    "감사합니다": "",
    "학교에 갑니다": "",
}


@pytest.mark.usefixtures("korean_vosk")
def test_a_dropped_in_model_referees_its_language(home, tmp_path):
    (home / "words").mkdir()
    shutil.copy(DATA / "ko.toml", home / "words")
    files = {text: save(tmp_path / f"{text}.wav", espeak(text, "ko", tmp_path)) for text in SHOUTS}
    quiet = save(tmp_path / "quiet.wav", silence(2))
    options = ("--team", DATA / "korea.toml", "--language", "ko", "--json")
    result = run("listen", *options, *files.values(), quiet)
    assert (result.status, result.err, result.events[0]["engine"]) == (0, "", "vosk")
    assert {text: labels(result.calls(file)) for text, file in files.items()} == SHOUTS
    assert all(0.2 < call["start"] < call["end"] < 3 for call in result.calls())


def test_an_invented_name_is_spelled_in_known_words():
    speller = Speller(["tone", "toe", "knee", "no", "top", "pin", "keeper", "abracadabra"], "en")
    assert speller.spell(sounds("Topino")) in (["top", "no"], ["toe", "pin"], ["toe", "pin", "no"])


def test_a_damaged_model_says_how_to_mend_it(models):
    (models / "vosk-model-small-en-us-0.15" / "am").mkdir(parents=True)
    (models / "vosk-model-small-en-us-0.15" / "am" / "final.mdl").write_text("not a model")
    result = run("listen", "--team", "brazil", "any.wav")
    [line] = result.err.splitlines()
    assert result.status == 1
    assert "models remove vosk-model-small-en-us-0.15" in line
