"""Finding and choosing models."""

import pytest

from tests.support import CLIPS, run
from voicecoach.hearing.catalogue import EngineName
from voicecoach.hearing.engines import choose_model
from voicecoach.hearing.store import ModelStore


def drop_in(models, *files):
    for file in files:
        (models / file).parent.mkdir(parents=True, exist_ok=True)
        (models / file).touch()
    return ModelStore(models)


def test_the_english_whisper_is_preferred_and_only_for_english(models):
    store = drop_in(models, *WHISPER, *(f.replace("base", "base.en-spotter6") for f in WHISPER))
    chosen = [choose_model(store, None, language).name for language in ("en", "it")]
    assert chosen == ["whisper-base.en-spotter6", "whisper-base"]


def test_a_spotter_with_earlier_weights_is_fetched_again(models):
    store = drop_in(models, *(f.replace("base", "base.en-spotter1") for f in WHISPER))
    assert choose_model(store, None, "en") is None


def test_removing_a_linked_model_leaves_its_files(korean_vosk, models):
    target = korean_vosk.resolve()
    assert run("models", "remove", korean_vosk.name).status == 0
    assert ModelStore(models).installed() == []
    assert (target / "am" / "final.mdl").exists()


def test_dropped_in_folders_are_found_in_each_layout(models):
    store = drop_in(
        models,
        "vosk-model-small-pt-0.3/final.mdl",
        "vosk-model-it-0.22/am/final.mdl",
        "unzipped/vosk-model-small-cn-0.22/am/final.mdl",
        "mine/am/final.mdl",
        "photos/cat.jpg",
        "README.md",
    )
    assert [model.language for model in store.installed()] == [None, "zh", "it", "pt"]


WHISPER = ("whisper-base/decoder.onnx", "whisper-base/tokenizer.json")
ITALIAN = ("vosk-model-small-it-0.22/am/final.mdl",)


@pytest.mark.parametrize(
    ("files", "wanted", "language", "chosen"),
    [
        ((), None, "en", None),
        (ITALIAN, None, "it", "vosk"),
        (ITALIAN, None, "en", None),
        (ITALIAN + WHISPER, None, "it", "whisper"),
        (ITALIAN + WHISPER, EngineName.VOSK, "it", "vosk"),
        (ITALIAN, EngineName.WHISPER, "it", None),
    ],
)
def test_the_choice_of_engine(models, files, wanted, language, chosen):
    model = choose_model(drop_in(models, *files), wanted, language)
    assert (model and model.engine) == chosen


@pytest.mark.usefixtures("whisper")
def test_the_option_beats_the_setting_which_beats_what_is_installed():
    listen = ("listen", "--team", "brazil", "--json", CLIPS / "role.flac")
    run("settings", "engine", "vosk")
    assert "No Vosk model is installed" in run(*listen).err
    assert run(*listen, "--engine", "whisper").events[0]["engine"] == "whisper"
