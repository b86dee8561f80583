"""Real OCR on synthetic photos of printed cards."""

import sys

import pytest
from click.testing import CliRunner
from PIL import Image, ImageFilter

from tests.cli.test_cards import NAMES, command
from tests.support.photos import lettered, photographed, printed, team_card
from voicecoach import Side, TeamCard, VoicecoachError, load_team
from voicecoach.cards import files, spoken
from voicecoach.cards.collection import find_team
from voicecoach.cards.files.draft import Snippet
from voicecoach.cards.files.layout import SURE_ENOUGH, numbered_names
from voicecoach.cards.files.ocr import snippets_in
from voicecoach.cards.files.photo import Sighting
from voicecoach.cards.photographed import described
from voicecoach.cards.printing.parts import Part
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.games.reader.terminal.command import read

FRANCE = load_team("france")


@pytest.fixture
def save(tmp_path):
    def save(image):
        image.save(tmp_path / "photo.jpg")
        return tmp_path / "photo.jpg"

    return save


def read_aloud(path):
    return CliRunner().invoke(read, ["photo", str(path), "--no-speak"], catch_exceptions=False)


def words(x, y, text, confidence=1.0):
    return Snippet(text, confidence, (x, y), (x + 20 * len(text), y), 40)


def names_in(snippets):
    return {int(entry.number): entry.name for entry in numbered_names(snippets).entries}


def test_a_photo_is_a_team_though_tilted_blurred_and_in_shadow(save):
    photo = photographed(team_card(FRANCE), turn=-25, blur=2, shade=0.7, lean=0.2)
    assert load_team(save(photo)) == TeamCard("France", FRANCE.senior)


def test_an_upside_down_card_is_read_aloud(save):
    photo = photographed(team_card(FRANCE, junior=True), turn=188, blur=1, shade=0.5)
    said = read_aloud(save(photo)).stdout
    assert " ".join(spoken.team_card(FRANCE, Side.JUNIOR)) in " ".join(said.split())


def test_a_sideways_photo_is_corrected_before_it_is_kept(save):
    rows = [(40, 40 + 70 * n, f"{n}. {name}") for n, name in enumerate(NAMES, 1)]
    path = save(photographed(lettered((40, 20, "Peru"), *rows), turn=93, blur=1, shade=0.4))
    result = command("add", path, typed="\njunior\n2\nCeviche\n\n")
    assert "  2 Chimichurro" in result.stderr
    assert find_team("peru") == TeamCard("Peru", (), (NAMES[0], "Ceviche", *NAMES[2:]))


def test_a_printed_scheme_card_is_read_in_words(save):
    face = printed(Part.SCHEMES, schemes=built_in_schemes(), place=1)
    said = " ".join(read_aloud(save(photographed(face, turn=270))).stdout.split())
    assert " ".join(spoken.scheme_card(built_in_schemes()[2])) in said


def test_it_says_when_it_cannot_read_a_photo(save):
    result = read_aloud(save(photographed(team_card(FRANCE), blur=14).crop((0, 460, 1400, 940))))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "I cannot read the card in photo.jpg" in result.stderr


def test_a_name_that_is_blurred_or_fades_into_glare_or_off_the_picture_is_doubtful():
    card = lettered(
        (40, 60, "1 Chimichurro"),
        (40, 160, "2 Provoleto Grande"),
        (470, 260, "3 Milanesio Pelotazo"),
    )
    blurred = lettered((40, 10, "4 Alfajorge")).filter(ImageFilter.GaussianBlur(3.4))
    card.paste(blurred.crop((0, 0, 300, 70)), (0, 250))
    glare = Image.linear_gradient("L").rotate(90).resize((90, 70))
    card.paste("white", (190, 145), glare)
    card.paste("white", (280, 145, 500, 215))
    found = snippets_in(card.crop((0, 0, 700, 340)))
    assert len(found) >= 4
    assert [each.text for each in found if each.confidence >= SURE_ENOUGH] == ["1 Chimichurro"]


def test_a_missing_photo_is_not_called_damaged(tmp_path):
    assert "cannot be read (No such file" in read_aloud(tmp_path / "gone.jpg").stderr


def test_a_damaged_photo(save):
    path = save(Image.effect_noise((300, 300), 50))
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(VoicecoachError, match=r"photo\.jpg: is damaged"):
        load_team(path)


def test_without_the_extra_it_says_what_to_install(save, monkeypatch):
    monkeypatch.delitem(sys.modules, "voicecoach.cards.files.ocr", raising=False)
    monkeypatch.delattr(files, "ocr", raising=False)
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    with pytest.raises(VoicecoachError, match=r"pip install .*\[photo\]"):
        load_team(save(Image.new("RGB", (9, 9))))


def test_a_missed_number_and_a_wrapped_name_are_told_by_their_places():
    rows = [words(0, 60 * n, f"{n} {name}") for n, name in enumerate(NAMES, 1) if n not in (1, 5)]
    loose = [words(40, 60, "Empanado"), words(40, 285, "Provoleto"), words(40, 315, "Grande")]
    found = names_in([words(0, 0, "Peru"), *rows, *loose, words(0, 480, "Made in Italy")])
    assert found == dict(enumerate(NAMES, 1)) | {5: "Provoleto Grande"}


def test_a_missed_name_shifts_no_other():
    rows = [words(0, 60 * n, f"{n} {name}") for n, name in enumerate(NAMES, 1) if n != 1]
    assert names_in([words(0, 0, "Peru"), *rows]) == dict(enumerate(NAMES[1:], 2))


def test_a_number_told_by_its_place_is_doubtful_while_a_row_is_missing():
    rows = [words(0, 60 * n, f"{n} {name}") for n, name in enumerate(NAMES[:5], 1)]
    entries = numbered_names([*rows, words(40, 380, "Asadini")]).entries
    assert [entry.is_doubtful for entry in entries] == [False] * 5 + [True]


def test_names_set_out_as_a_formation():
    spots = [(300, 600), (0, 400), (300, 400), (600, 400), (150, 200), (450, 200), (300, 0)]
    shirts = [words(x + 60, y, str(n)) for n, (x, y) in enumerate(spots, 1)]
    names = [words(x, y + 50, name) for (x, y), name in zip(spots, NAMES, strict=True)]
    assert names_in(shirts + names) == dict(enumerate(NAMES, 1))


@pytest.mark.parametrize(
    "steps",
    [
        ["Draw a card", "Roll the die", "Move your token", "Pass it on"],
        ["DRAW", "ROLL", "MOVE", "SCORE", "CHEER"],
        [f"Take {count} cards" for count in range(2, 9)],
    ],
)
def test_numbered_steps_are_no_team_card(steps):
    rows = [words(0, 60 * n, f"{n}. {step}") for n, step in enumerate(steps, 1)]
    card = described(Sighting(rows, numbered_names(rows)))
    assert (card.sentences, card.team) == ([row.text for row in rows], None)


def test_a_team_card_under_a_thumb_says_what_is_missing_or_unsure():
    rows = [words(0, 60 * n, f"{n} {NAMES[n - 1]}", 0.8 if n == 2 else 1) for n in range(1, 6)]
    draft = numbered_names([words(0, 0, "Peru junior"), *rows])
    sentences = described(Sighting(rows, draft)).sentences
    assert sentences[2] == "Number 2: I am not sure, but it looks like Chimichurro."
    assert sentences[6:] == [f"Number {n}: I cannot read this name." for n in (6, 7)]


def test_the_numbers_in_a_drawing_are_never_read_as_a_list():
    tokens = [words(0, 90 * row, number) for row, number in enumerate("452")]
    assert described(Sighting(tokens, None)) is None


def test_two_cards_in_one_photo_are_not_mixed():
    rows = [words(x, 60 * n, f"{n} {name}") for n, name in enumerate(NAMES, 1) for x in (0, 500)]
    with pytest.raises(ValueError, match="more than one list"):
        numbered_names(rows)
