"""Labels files, as people really save them."""

import shutil
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import CLIPS, DATA
from voicecoach import VoicecoachError
from voicecoach.benchmark import labels
from voicecoach.benchmark.clips import labels_of
from voicecoach.benchmark.labels import bundled_clips, read_labels

CLEAN = 'file,team,start,text\nkids/é.flac,brazil,0.5,"Abracacao, pass!"\nb.flac,italy,,Go left\n'


@pytest.fixture
def read(tmp_path):
    (tmp_path / "kids").mkdir()
    for name in ("kids/é.flac", "b.flac"):
        shutil.copy(CLIPS / "role.flac", tmp_path / name)

    def read(text, encoding="utf-8", **options):
        (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
        return read_labels(tmp_path, **options)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace("/", "\\"), "cp1252"),
        (CLEAN.replace(",", "\t").replace("0.5", "0:00.5"), "utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("0.5", "0,5"), "utf-8"),
        ("Games night,,,\n\n" + CLEAN.replace("\n", ",,\n,,,,,\n# Ana\n"), "utf-8"),
        (CLEAN.replace("file,team", "File name, Card ").replace("brazil", " Brazil"), "utf-8"),
        (CLEAN.replace('"', ""), "utf-8"),
        (CLEAN.replace("0.5", "5.0E-01"), "utf-8"),
        (CLEAN.replace("b.flac", "file,team,start,text\nb.flac"), "utf-8"),
    ],
)
def test_however_it_was_saved(read, text, encoding):
    first, second = read(text, encoding)
    assert (first.due, first.groups) == (("name:4", "pass"), ("kids",))
    assert (second.due, second.coach.card.nation) == (("foul:direction",), "Italy")
    assert len(second.pcm) - len(first.pcm) == 8000


def test_expected_calls_groups_and_cards_beside_the_labels(read, tmp_path):
    (tmp_path / "cards").mkdir()
    shutil.copy(DATA / "korea.toml", tmp_path / "cards" / "brazil.toml")
    rows = "b.flac,Foreign foul,Left!,Foul: wrong side\nkids/é.flac,Children,Left!,\n"
    foreign, child = read(f"file,group,text,expect\n{rows}", team="brazil", apart=["B.F"])
    assert (foreign.due, foreign.is_foreign) == (("foul:wrong_side",), True)
    assert (foreign.groups, child.groups) == (("all", "all: b.f"), ("kids", "kids: children"))
    assert (child.due, child.coach.card.nation) == ((), "Korea")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b.flac,brazil,Pass", "no row of headings"),
        ("file,team,text", "lists no recordings"),
        ("file,text\nb.flac,Pass", "line 2: names no team"),
        ("file,team,card,text", "two columns for 'team'"),
        ("file,team,text\n\nc.flac,brazil,Pass", "line 3: there is no file 'c.flac'"),
        ("file,team,text\nlabels.csv,brazil,Pass", "is not a sound file"),
        ("file,team,text\nb.flac,brasil,Pass", "Did you mean brazil"),
        ("file,team,expect\nb.flac,brazil,name:8", "'name:8' is not a call"),
        ("file,team,side,text\nb.flac,brazil,left,Pass", "senior or junior"),
        ("file,team,start,text\nb.flac,brazil,nan,Pass", "must be a number"),
        ("file,team,start,text\nb.flac,brazil,9E+99,Pass", "no sound from 9e.99 s on"),
        ("file,team,start,text\nb.flac,brazil,99,Pass", "no sound from 99 s on"),
        ("file,team,start,end,text\nb.flac,brazil,1,0.5,Pass", "ends before it starts"),
        ("file,text,team\nb.flac,Yes, pass,brazil", "more cells than there are headings"),
        ('file,team,text\nb.flac,brazil,"Pass\nb.flac,brazil,Shoot', "left open"),
        ("file,team,text,format\nb.flac,brazil,Pass,2", "Upgrade voicecoach"),
    ],
)
def test_a_mistake_is_named(read, text, cause):
    with pytest.raises(VoicecoachError, match=cause):
        read(text)


def test_too_much_sound_is_refused(read, monkeypatch):
    monkeypatch.setattr(labels, "MAX_HOURS", 2 / 3600)
    with pytest.raises(VoicecoachError, match="line 3: the recordings come to over"):
        read(CLEAN)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(CLEAN)), st.text(',;"\n\t.:-/\\#09e é', max_size=4), st.integers(0, 4))
def test_a_slip_gives_sound_clips_or_a_clear_error(read, at, typed, deleted):
    with suppress(VoicecoachError):
        assert all(len(clip.pcm) for clip in read(CLEAN[:at] + typed + CLEAN[at + deleted :]))


def test_the_first_format_still_opens(tmp_path):
    for file in (CLIPS / "name-pass-number.flac", CLIPS / "real-name.flac"):
        shutil.copy(file, tmp_path)
    name, child = read_labels(tmp_path / shutil.copy(DATA / "benchmark" / "labels-1.csv", tmp_path))
    assert (name.due, len(name.pcm)) == (("name:3",), 24000)
    assert (child.due, child.groups[-1]) == (("foul:real_name",), "all: children")


def test_the_bundled_labels_agree_with_the_rules():
    for clip in bundled_clips():
        assert labels_of(clip.coach.referee().judge(clip.text)) == clip.due, clip.name
