"""Team cards as tables, spreadsheets and lists, and Scheme cards, as people really save them."""

import csv
import io
import unicodedata
import zipfile
from itertools import count

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import DATA
from voicecoach import Side, TeamCard, VoicecoachError, load_team
from voicecoach.cards.scheme_files import read_moves, read_schemes, save_schemes
from voicecoach.cards.schemes import Board, Move, built_in_schemes
from voicecoach.cards.team import save_team
from voicecoach.userfiles import encoding_of

KEPT = DATA / "cards"
SENIOR = ("Crème Brûlée", "O'Pie", "Jalapeño Grande", "Dumpling, Jr", "7 Up", "Kebab", "Falafel")
JUNIOR = ("Flan", "Tart", "Junior", "Bao", "Bretzel", "Pita", "Hummus")
HEADER = ["number", "senior", "junior"]
ROWS = [[n, *names] for n, names in enumerate(zip(SENIOR, JUNIOR, strict=True), 1)]
BOTH = TeamCard("cafe", SENIOR, JUNIOR)
LIST = "\n".join(SENIOR)
SIX = "\n".join(SENIOR[:6])
ODS = "application/vnd.oasis.opendocument.spreadsheet"


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def each(pattern, names=SENIOR):
    return "".join(pattern.format(n, name) + "\n" for n, name in enumerate(names, 1))


CSV = table([HEADER, *ROWS])


@pytest.fixture
def load(tmp_path):
    def load(content, name="cafe.csv", read=load_team):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / name)

    return load


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@settings(max_examples=100)
@given(
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([[], [["Our team"]], [["Senior, and junior; names", "", ""], []]]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    padding=st.sampled_from(["{}", " {} ", "{}\xa0"]),
    rows=st.permutations([*ROWS, [], ["", "", ""]]),
    columns=st.permutations(range(4)),
)
def test_every_mix_of_habits_gives_the_same_card(
    tmp_path_factory, separator, quoting, encoding, ending, title, case, padding, rows, columns
):
    body = [[*map(case, HEADER), "Notes"], *([*row, ""] if row else row for row in rows)]
    body = [[padding.format(row[column]) for column in columns] if row else [] for row in body]
    text = table(title + body, delimiter=separator, quoting=quoting).replace("\n", ending)
    path = tmp_path_factory.getbasetemp() / "cafe.csv"
    path.write_bytes(text.encode(encoding))
    assert load_team(path) == BOTH


@pytest.mark.parametrize(
    "content",
    [
        table(ROWS),
        table([["No.", "Junior (kids)", "Senior (adults)"], *([n, b, a] for n, a, b in ROWS)]),
        table(ROWS, delimiter="\t"),
        table([["Senior", "Junior"], *(row[1:] for row in ROWS)]),
        table([["Maglia", "Senior name", "Junior name"], *reversed(ROWS)]),
        table([["#", "SENIOR", "JUNIOR"], *([f"{n}.0", a, b] for n, a, b in ROWS), [8, "", ""]]),
        table([["", "Names", "Names"], HEADER, ["-", "", ""], *ROWS, ["Typed on Sunday"]]),
        table(
            [
                ["side", "no.", "name"],
                *([s, r[0], r[i]] for i, s in enumerate(Side, 1) for r in ROWS),
            ]
        ),
        "Senior\nNo;Name\n" + each("{};{}") + "\nJunior\nNo;Name\n" + each("{};{}", JUNIOR),
        "sep=;\n" + table([HEADER, *ROWS], delimiter=";"),
        f"```csv\n{CSV}```\n",
        "| number | senior | junior |\n|---|---|---|\n"
        + "".join("| {} | {} | {} |\n".format(*r) for r in ROWS),
        unicodedata.normalize("NFD", CSV).replace("'", "’"),
        f"Our team\n\nSENIOR:\n{LIST}\n\nJunior side\n" + each("{}. {}", JUNIOR),
        f"Senior\n{LIST}\n\nJunior\n" + "\n".join(JUNIOR),
        "senior: " + "; ".join(SENIOR) + "\njunior: " + "; ".join(JUNIOR),
        "[senior]\n" + each('{} = "{}"') + "[junior]\n" + each('{} = "{}"', JUNIOR),
        f"senior = {list(SENIOR)!r}\njunior = {list(JUNIOR)!r}",
        workbook(Notes=[["Typed on Sunday"]], Card=[["Our team"], [], HEADER, *ROWS]),
        workbook(Senior=[[name] for name in SENIOR], Junior=[row[::2] for row in ROWS]),
    ],
    ids=count(),
)
def test_both_sides_in_other_layouts(load, content):
    assert load(content, "cafe.txt") == BOTH


@pytest.mark.parametrize(
    "content",
    [
        LIST,
        LIST.replace("\n", "\n\n"),
        LIST.replace("Kebab", "\nKebab"),
        f"Our team\n\n{LIST}",
        f"Our team\n========\n{LIST}",
        f"Brazil\n{LIST}",
        f"Uruguay\n{LIST}",
        f"Team names\n{LIST}",
        f"The names:\n{LIST}",
        f"Name\n{LIST}",
        f"Senior\n{LIST}",
        f"# Our team\n{LIST}",
        "Our team\n" + each("{}. {}"),
        "Team 2\n" + each("{} {}"),
        "2026 World Cup\n" + each("{}) {}"),
        "\n".join(reversed(each("#{} - {}").splitlines())),
        *map(
            each, ["{}: {}", "{}\t{}", "- {1}", "• {1}", '"{1}"', '"{1}",', "{1};{0}", "{1} ({0})"]
        ),
        table([SENIOR]),
        table([["number", "name"], *(row[:2] for row in ROWS)]),
        table([HEADER, *([n, name, ""] for n, name, _ in ROWS)]),
        table([["Number", "Senior names"], *(row[:2] for row in ROWS)], delimiter=";"),
    ],
)
def test_a_list_of_seven_names(load, content):
    assert load(content, "cafe.txt") == TeamCard("cafe", SENIOR)


@pytest.mark.parametrize("name", ["Junior", "Senior", "Name", "Brazil", "Neymar Junior", "Team"])
@pytest.mark.parametrize("place", [0, 6])
def test_a_player_may_be_called_like_a_heading(load, name, place):
    names = (*SENIOR[:place], name, *SENIOR[place + 1 :])
    assert load(each("{}. {}", names)).senior == names
    assert load(table([HEADER[:2], *enumerate(names, 1)])).senior == names
    if place:
        assert load("\n".join(names)).senior == names


WHOLE = tuple(f"{first} {last}" for first, last in zip(JUNIOR, SENIOR, strict=True))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("First name,Last name", "{first};{last}"),
        ("No,Surname,Name,Notes", "{n};{last};{first};x"),
        ("Nom,Prénom", "{last};{first}"),
        ("Nome,Cognome", "{first};{last}"),
        ("Name (first),Name (last)", "{first};{last}"),
        ("Full name,Surname", "{first} {last};{last}"),
        ("Team Name,Player's name", "Badgers;{first} {last}"),
        ("Team name,Name,Shirt number", "Badgers;{first} {last};{n}"),
        ("Senior,Surname,Junior", "{first};{last};{first}"),
    ],
)
def test_a_name_in_parts_is_one_name_and_a_teams_is_none(load, header, cells):
    rows = (cells.format(n=n, first=first, last=last).split(";") for n, last, first in ROWS)
    assert load(f"{header}\n{table(rows)}").senior == WHOLE


@pytest.mark.parametrize(("address", "place"), [("Z999999", "999,999, column Z"), ("XFD70", "70")])
def test_a_far_off_cell_is_named_before_the_sheet_is_laid_out(load, address, place):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    book.active[address].number_format = "0.0"
    book.save(data)
    assert load(data.getvalue()) == BOTH, "an empty cell is no matter"
    book.active[address] = "x"
    book.save(data := io.BytesIO())
    with pytest.raises(VoicecoachError, match=f"stray cell as far off as row {place}"):
        load(data.getvalue())


def test_other_scripts(load):
    names = ("Пельмени", "寿司太郎", "김치 비빔밥", "Σουβλάκι", "فلافل", "समोसा", "Żółć")
    assert load(table([HEADER[:2], *enumerate(names, 1)]).encode("utf-16")).senior == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ("Błaszczykowski", "Szczęsny", "Żurek", "Kuźma")),
        ("cp1250", ("Dvořák", "Němec", "Čech")),
        ("cp1250", ("Modrić", "Kovačić")),
        ("cp1250", ("Szűcs", "Kőműves")),
        ("mac_roman", ("Crème Brûlée", "Jalapeño", "María")),
        ("mac_roman", ("Müller", "Götze")),
        ("mac_roman", ("João", "Conceição")),
        ("cp1252", ("Crème Brûlée", "Smørrebrød", "Jalapeño", "Tiramisù")),
        ("cp1252", ("¿Qué Tal?", "Þórður", "Weißwurst", "Pão")),
        ("cp1252", SENIOR),
        ("cp1250", ("Fűrész Ödön", "Gergő")),
        ("cp1251", ("Пельмени", "Борщов")),
        ("cp932", ("さくらんぼ", "たこやき", "おにぎり", "天丼", "佐藤", "鈴木", "ラーメン")),
    ],
)
def test_an_old_code_page_is_read_and_said_to_be_a_guess(load, caplog, encoding, names):
    names = (*names, *JUNIOR)[:7]
    assert load(each("{}. {}", names).encode(encoding)).senior == names
    assert caplog.text.count("save it as UTF-8") == 1


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_western_name_is_read_rightly_or_shown_as_it_was_read(load, caplog, separator, ending):
    card = load(table([HEADER, *ROWS], delimiter=separator).replace("\n", ending).encode("cp1252"))
    assert card.junior == JUNIOR
    for written, read in zip(" ".join(SENIOR).split(), " ".join(card.senior).split(), strict=True):
        assert read == written or read in caplog.text


def test_a_stray_byte_in_utf_8_is_owned_up_to(load, caplog):
    load(LIST.encode() + b"\n# caf\xe9")
    assert "save it as UTF-8" in caplog.text


@settings(max_examples=50)
@given(st.text("Ab1 ,\n\r\f\x1b\x1a+~éñőÃ©Ж寿😀"))
def test_utf_8_is_always_read_as_utf_8(text):
    assert text.encode().decode(encoding_of(text.encode())) == text


def test_a_name_in_a_spreadsheet_is_not_rounded(load):
    names = ("Waffle 2.0", *SENIOR[1:])
    assert load(workbook(Card=[HEADER[:2], *enumerate(names, 1)])).senior == names


def test_an_opendocument_spreadsheet(load):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [HEADER, *ROWS]
    )

    def document(last_row):
        rest = f'{rows}<table:table-row table:number-rows-repeated="999999">{last_row}'
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr("mimetype", ODS)
            archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
            sheet = f'<table:table table:name="Card">{rest}</table:table-row></table:table>'
            archive.writestr("content.xml", sheet)
        return data.getvalue()

    empty = '<table:table-cell table:number-columns-repeated="26"/>'
    assert load(document(empty), "cafe.ods") == BOTH
    with pytest.raises(VoicecoachError, match="row 1,000,007, column AA"):
        load(document(empty + cell.format("x")), "cafe.ods")


def test_a_file_may_give_its_nation_language_and_side(load):
    card = load(f"Nation: São Tomé\nlanguage = Portuguese\nOur junior names\n\n{LIST}")
    assert card == TeamCard("São Tomé", (), SENIOR, "pt")
    assert load(f"nation,Peru,\n{CSV}").nation == "Peru"
    assert load(LIST, "2026.txt").nation == "Team 2026"


def test_pronunciations_are_read_and_kept(load, tmp_path):
    rows = [[*row, "kuh-BAB" * (row[0] == 6)] for row in ROWS]
    card = load(table([[*HEADER, "Senior pronunciation"], *rows]))
    assert (card.senior, card.pronunciations) == (SENIOR, (("Kebab", "kuh-BAB"),))
    assert load(CSV.replace("Kebab", "Kebab (say kuh-BAB)")) == card
    save_team(card, tmp_path / "kept.toml")
    assert load_team(tmp_path / "kept.toml") == card


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (CSV.replace("6,", "3,"), "line 7: the senior side has number 3 twice"),
        (CSV.replace("Kebab", " "), "line 7: senior name 6 is empty"),
        (CSV.replace("Pita", ""), "line 7: junior name 6 is empty"),
        (CSV.replace("Kebab", "FALAFEL"), "line 8: senior names 6 and 7 are both"),
        (CSV.replace("Kebab", "#REF!"), "line 7: senior name 6 is the spreadsheet error"),
        (CSV.replace("6,", "9,"), "line 7: .* shirt numbers run from 1 to 7"),
        (CSV.replace("6,", "6.5,"), "line 7: .* shirt numbers run from 1 to 7"),
        (CSV.replace("6,", ","), "line 7: .* no shirt number for 'Kebab'"),
        (CSV.replace('"', ""), "line 5: has more cells than the header"),
        (CSV.replace("Kebab", '"Kebab'), "line 7: a quotation mark"),
        (CSV.replace("junior", "Senior", 1), "line 1: two columns are headed senior"),
        (table([HEADER, *ROWS[:6]]), "line 7: .* only 6 of its 7 names"),
        (table(zip(SENIOR, reversed(SENIOR), strict=True)), "line 1: has several columns"),
        (
            table([["team", *HEADER], *(["AB"[r[0] > 3], *r] for r in ROWS)]),
            "line 5: a second nation",
        ),
        (SIX, "line 6: .* only 6 of its 7 names"),
        (f"Brazil\n{SIX}", "line 7: .* only 6 of its 7 names"),
        ("Our team\n" + each("{}. {}", SENIOR[:6]), "line 7: .* only 6 of its 7 names"),
        (f"Argentina\n\n{SIX}", "line 1: 'Argentina' looks like a title"),
        (f"Argentina\n-----\n{SIX}", "line 1: 'Argentina' looks like a title"),
        ("Argentina\n" + each("- {1}", SENIOR[:6]), "line 1: 'Argentina' looks like a title"),
        (f"Our team\n{SIX}", "line 1: 'Our team' looks like a title"),
        (f"Côte d'Ivoire\n{SIX}", "line 1: .* looks like a title"),
        (f"Deutschland\n{SIX}", "line 1: .* looks like a title"),
        (f"Dumpling Rovers\n{SIX}", "line 1: .* looks like a title"),
        ("Badgers\n" + each("{1} Smith", JUNIOR[:6]), "line 1: .* looks like a title"),
        (workbook(Card=[["Peru"], *zip(SENIOR[:6])]), "row 1: 'Peru' looks like a title"),
        (f"Jordan\n{LIST}", "line 8: .* more than 7 names"),
        (f"{LIST}\nStrudel", "line 8: .* more than 7 names"),
        (each("{}. {}").replace("Kebab", ""), "line 6: senior name 6 is empty"),
        ("[senior]\n" + each('{} = "{}"').replace("Kebab", ""), "line 7: senior name 6 is empty"),
        (workbook(Card=[[], HEADER, *ROWS, ROWS[0]]), "row 10: the senior side has number 1 twice"),
        (workbook(One=[HEADER, *ROWS], Two=[HEADER, *ROWS]), "'One' and 'Two' both hold a card"),
        (workbook(Card=[HEADER, *ROWS])[:900], "is damaged"),
        (r"{\rtf1 Kebab}", "formatted document"),
        (table([["Nr", "Kinder", "Erwachsene"], *ROWS]), "line 1: head the columns"),
        (CSV * 100, "line 201: .* far more"),
        (CSV * 10_000, "over 1,000,000 bytes"),
        ("x" * 900_000, "line 1: is far too long"),
    ],
    ids=count(),
)
def test_a_fault_gets_the_file_the_line_and_the_cause(load, content, fault):
    with pytest.raises(VoicecoachError, match=f"cafe.csv.*{fault}") as raised:
        load(content)
    assert "\n" not in str(raised.value)


@given(
    st.sampled_from([CSV, LIST, each("{}. {}")]),
    st.integers(0, len(CSV)),
    st.integers(0, 30),
    st.text(max_size=4) | st.text(',;"\n\t#-1:', max_size=4),
)
def test_a_mangled_file_is_whole_or_refused(tmp_path_factory, sample, start, length, text):
    path = tmp_path_factory.getbasetemp() / "mangled.csv"
    path.write_bytes((sample[:start] + text + sample[start + length :]).encode())
    try:
        card = load_team(path)
    except VoicecoachError:
        return
    assert {len(set(card.senior)), len(set(card.junior))} in ({7}, {0, 7})


def test_the_first_formats_still_open():
    card = load_team(KEPT / "team-1.toml")
    assert (card.language, card.pronunciation("Crème Brûlée")) == ("fr", "krem broo-LAY")
    deck = read_schemes(KEPT / "schemes-1.toml")
    assert [scheme.shooter for scheme in deck] == [4, 7, 6, 7]
    assert (deck[1].title, deck[1].board) == ("The Long Ball", Board(9, 12))
    assert deck[0].drawing()[1] == "12 . . . . . . . . 4"


def test_a_deck_is_kept_as_it_was(tmp_path):
    save_schemes(built_in_schemes(), tmp_path / "deck.toml")
    assert read_schemes(tmp_path / "deck.toml") == built_in_schemes()


@pytest.mark.parametrize(
    "typed", ["2:B3 4:D10", "2b3,4d10", "2 to B3, then 4 to D10.", "2 B 3 > 4 D 10", "2=b3; 4=d10"]
)
def test_moves_as_people_type_them(typed):
    assert read_moves(typed, Board()) == (Move(2, "B3"), Move(4, "D10"))


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("I12", "J12", "line 5: J12 is off the board, which runs from A1 to I12"),
        ("I12", "I13", "line 5: I13 is off the board"),
        ("4:I12", "2:I12", "line 5: token 2 moves twice"),
        ("4:I12", "4:B3", "line 5: two tokens end on B3"),
        ("4:I12", "8:I12", "line 5: there is no token 8"),
        ("4:I12", "4:I", "line 5: give each token and its square"),
        ("1:E2 7:E11", "7:E11 1:E2", "line 6: .* the goalie never does"),
        ("[schemes]", '[schemes]\n9 = "2:A1"\n"Scheme 9" = "3:A1"', "line 6: two cards are called"),
        ("9 x 12", "9 x 1200", "line 2: a board is 3 to 26"),
        ("9 x 12", "large", "line 2: the board's size must read like"),
    ],
)
def test_a_faulty_scheme_is_refused(load, right, wrong, fault):
    with pytest.raises(VoicecoachError, match=f"deck.toml, {fault}"):
        load((KEPT / "schemes-1.toml").read_text().replace(right, wrong), "deck.toml", read_schemes)
