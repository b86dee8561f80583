"""Letters as people send them: with talk and quotations, in every form that mail is saved in."""

import stat
import time
from email.message import EmailMessage
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.eurologica.league import League
from tests.games.eurologica.test_command import NEW, called, printed
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.checking import granted
from voicecoach.games.eurologica.events import Refusal
from voicecoach.games.eurologica.letters import read_letter, team_in
from voicecoach.games.eurologica.mail import Mail, read_mail
from voicecoach.games.eurologica.orders import Order, Play
from voicecoach.games.eurologica.senders import sender_of

VIEW = League.begun().view()
SCORES = "Set 1: 3-1\nSet 2: 0-2"
NO_EVENT = (Order(1, (3, 1)), Order(2, (0, 2)))
BARN_DOOR = (NO_EVENT[0], Order(2, (0, 2), Play(Card.BARN_DOOR, "Tottenham")))
BENS = "Player: Ben\nSet 1: 4-3, stalemate on Napoli\nBen"
MARKED = "> " + BENS.replace("\n", "\n> ")


def orders(*texts):
    return granted(read_letter(texts, VIEW).wishes, VIEW)


def whose(text, file_name="orders", given=None, sender=""):
    return sender_of(Mail((text,), sender), file_name, ("Ana", "Ben"), given)


TALK = [
    "See you at 4",
    "Cheers, nice one!",
    "No barn door on Tottenham today",
    "No barn door on Tottenham",
    "I'll keep my barn door for Tottenham",
    "Don't play barn door on Tottenham",
    "Barn door on Tottenham?",
    "Barn door on Tottenham next turn",
    "Barn door on Tottenham, but not yet",
    "Barn door on Tottenham. Only joking!",
    "Last turn: barn door on Tottenham",
    "Maybe barn door on Tottenham",
    "Kein Barn door on Tottenham",
    "~~Barn door on Tottenham~~",
    "Saving for later:\n- Barn door on Tottenham\n- Penalty on Napoli",
    "I have thought about it long and hard, and I am not going to put the\nbarn door on Tottenham",
    "Thanks for the barn door on Tottenham",
    "Wow, a hat-trick for Hamburg!",
    "Tottenham got a penalty",
    "Napoli are a mystery",
    "Come on Napoli!",
    "What a game, Napoli beat Milan 3-0 last week",
    "Wasted penalty on Napoli",
    "Without the penalty on Napoli",
    "Home at 4",
    "Roll on turn 2!",
    "Set 5 will be fun",
    "All set",
    "I won!",
    "Dinner is 6-7 pm, bring 2 chairs",
    "020 794 6095",
    "12 High Street",
]


@pytest.mark.parametrize("talk", TALK)
def test_talk_is_no_order_and_refuses_nothing(talk):
    assert orders(f"{SCORES}\n\n{talk}") == orders(f"{talk}\n\n{SCORES}") == NO_EVENT
    assert orders(f"3-1\n\n{talk}") == (NO_EVENT[0], Order(2))


@pytest.mark.parametrize(
    "text",
    [
        f"{SCORES}\nI'd like to play my barn door on Tottenham this time, please",
        f"{SCORES}\nLet's put Barn door on Tottenham, thanks!",
        f"{SCORES}\nTottenham get the barn door",
        f"{SCORES}\nMy event is no. 5 on Tottenham",
        f"{SCORES}, barn door on Tottenham. See you next week!",
        f"{SCORES}, barn door on Tottenham, see you at 4",
        f"{SCORES}, barn door on Tottenham (sorry Ben). No penalty on Napoli.",
        "Set 1: 3-1\nSee you at 6:30, as I wrote. Set 2: 0-2, barn door on Tottenham",
        "Set 1: 3-1 no hat-trick on Milan\nSet 2: 0-2 as usual, barn door on Tottenham",
        "Here are my orders for set 2:\n0-2\nBarn door on Tottenham\nAnd now for set 1\n3-1",
        "I think I'll go with Legia 3 and Napoli 1 for starters.\n0-2, barn door on Tottenham",
        "Legia 3 like last time\nNapoli 1 because I say so\n0-2, barn door on Tottenham",
        "Set,Home,Away,Event,On\n1,3,1\n2,0,2,Barn door,Tottenham\n\nThanks, good one!",
    ],
    ids=count(),
)
def test_plain_orders_are_found_among_talk(text):
    assert orders(text) == BARN_DOOR


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{SCORES}, maybe not, barn door on Tottenham", "an order?"),
        (f"{SCORES}, and slam the barn door on Tottenham", "an order?"),
        (f"{SCORES}, barn door on Tottenham\nActually, scrap the barn door", "hold it back"),
        (f"{SCORES}\nBarn door on Everton", '"Everton" is not a team'),
        (f"{SCORES}\nOffside on Tottenham", "not one of the twelve"),
        ("Legia 3, Napoli 1\nSndrl: 0", '"Sndrl" is not a team'),
        ("Set 1\nProbably 3-1", "an order?"),
        ("Here are my orders for turn 3\n3-1", "this is turn 1"),
    ],
    ids=count(),
)
def test_what_may_be_an_order_gone_wrong_is_refused(text, reason):
    with pytest.raises(Refusal) as refusal:
        orders(text)
    assert reason in refusal.value.reason


@pytest.mark.parametrize(
    "quotation",
    [
        f"{'_' * 32}\nFrom: Ben\n\n{BENS}",
        f"From: Ben <ben@example.org>\nSent: Friday\nTo: Ana\n\n{BENS}",
        f"*From:* Ben\n*Subject:* Orders\n{BENS}",
        f"Von: Ben\nGesendet: Freitag, 18:05\nAn: Ana\n\n{BENS}",
        f"Lähettäjä: Ben <ben@example.org>\nLähetetty: perjantai\nAihe: Eurologica\n\n{BENS}",
        f"-----Messaggio originale-----\n{BENS}",
        f"---------- Forwarded message ---------\n{BENS}",
        f"Begin forwarded message:\n\n{BENS}",
        f"On Friday, Ben wrote:\n{BENS}",
        f"On Fri, 2 May 2031 at 18:05, Ben <\nben@example.org> wrote:\n\n{MARKED}",
        f"Am 02.05.2031 um 18:05 schrieb Ben <ben@example.org>:\n  {BENS}",
        f"Le 2 mai 2031, Ben a écrit :\n{BENS}",
        f"пт, 2 мая 2031 г. в 18:05, Ben <ben@example.org>:\n{BENS}",
        f"  Le ven., mai 2, 2031 à 18:05, Ben<ben@example.org> a écrit:   {BENS}",
        f"Am Freitag, 2. Mai 2031 um 18:05:11 MESZ hat Ben Folgendes geschrieben: {BENS}",
        f"Le 02/05/2031 à 18:05, Ben a écrit\xa0: {BENS}",
        MARKED,
    ],
    ids=count(),
)
def test_quoted_mail_is_never_read(quotation):
    for text in (f"{SCORES}\n\n{quotation}", f"From: Ana\nTo: Ben\n\n{SCORES}\n{quotation}"):
        assert (whose(text, "ana"), orders(text)) == ("Ana", NO_EVENT)
    with pytest.raises(ValueError, match="could be from Ana or Ben"):
        whose(f"{SCORES}\n\n{quotation}")


def test_an_answer_may_come_below_a_marked_quotation():
    assert orders(f"On Friday, Ben wrote:\n{MARKED}\n\n{SCORES}") == NO_EVENT


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("My orders\nFrom: Ana\n3-1", {}),
        ("Ben,\n3-1\nThanks Ben\nLove, Ana xx", {}),
        ("3-1", {"sender": "Ana <ana@ben.example>", "file_name": "Ana to Ben"}),
        ("Player: Ana\n3-1", {"sender": "Ben <ben@example.org>", "given": "Ana"}),
    ],
)
def test_signs_that_agree(text, details):
    assert whose(text, **details) == "Ana"


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("Player: Ben\n3-1", {"file_name": "ana"}),
        ("From: Ben\n3-1\nAna", {}),
        ("Player: Ana\n3-1", {"sender": "ben@example.org"}),
        ("Player: Ana\n3-1\nPlayer: Ben\n0-0", {"given": "Ana"}),
        ("3-1", {"file_name": "ben", "given": "Ana"}),
    ],
)
def test_signs_that_disagree(text, details):
    with pytest.raises(ValueError, match="says Ben"):
        whose(text, **details)


def email(plain=None, html=None, attached=None, **options):
    message = EmailMessage()
    message["From"], message["To"] = "Aña <mum@example.org>", "Ben <ben@example.org>"
    message["Subject"] = "Re: set 9, 4-4"
    if plain:
        message.set_content(plain, **options)
    if html:
        (message.add_alternative if plain else message.set_content)(html, subtype="html", **options)
    if attached:
        message.add_attachment(attached, "application", "vnd.ms-excel", filename="orders.csv")
        message.add_attachment(b"\x89PNG" * 300_000, "image", "png", filename="cat.png")
        (forwarded := EmailMessage()).set_content(BENS)
        message.add_attachment(forwarded)
    return message.as_bytes()


LONG = (
    "Set 1: 3-1\nSet 2: Sunderland 0, Légia Warsaw 2, and I would like the barn door on Tottenham"
)
HTML = "<div>Set&nbsp;1: <b>3</b>-1</div><p>Set 2:\n0-2<br>Barn door on <s>Milan</s>Tottenham</p>"
QUOTED_HTML = BENS.replace("\n", "<br>")
ROWS = [
    ["Set", "Home", "Away", "Event", "On"],
    [1, 3, 1, "&nbsp;", "<br>"],
    [2, 0, 2, 5, "Tottenham"],
]
TABLE = "".join(f"<tr>{''.join(f'<td> <p>{cell}</p> </td>' for cell in row)}</tr>" for row in ROWS)
GMAIL = '<div class="gmail_quote"><div class="gmail_attr">Ben</div>{}</div>'
GMAIL_QUOTE = f'<blockquote class="gmail_quote"><div>{QUOTED_HTML}</div></blockquote>'
EMAILS = [
    email(html=GMAIL.format(GMAIL_QUOTE + HTML)),
    email(html=HTML + GMAIL.format(GMAIL.format(GMAIL_QUOTE + QUOTED_HTML))),
    email(LONG, cte="quoted-printable", charset="latin-1"),
    email(LONG, cte="base64").replace(b"\n", b"\r\n"),
    email(LONG, cte="quoted-printable").replace(b"\n", b"\r"),
    email(LONG.replace("the ", "the \n"), cte="8bit", params={"format": "flowed"}),
    email(LONG, f"<head><style>p {{top: 4}}</style></head>{HTML}", cte="quoted-printable"),
    email(html=f"{HTML}<blockquote><div>Hi</div>{QUOTED_HTML}</blockquote>"),
    email(html=f'<div class="gmail_quote"><div>Hi</div>{QUOTED_HTML}</div>{HTML}'),
    email(html=f'{HTML}<hr><div id="divRplyFwdMsg">Ben</div><div>{QUOTED_HTML}</div>'),
    email(html=f"<table>{TABLE}</table>Bye"),
    email(
        "Attached!", attached="Set;Home;Away;Event;On\n1;3;1\n2;0;2;5;Tottenham".encode("utf-16")
    ),
]


@pytest.mark.parametrize("data", EMAILS, ids=count())
def test_a_saved_email(tmp_path, data):
    (tmp_path / "saved.eml").write_bytes(data)
    mail = read_mail(tmp_path / "saved.eml")
    assert (sender_of(mail, "saved", ("Ana", "Ben"), None), orders(*mail.texts)) == (
        "Ana",
        BARN_DOOR,
    )


@pytest.mark.parametrize("pack", [bytes, lambda data: email("Attached", attached=data)])
def test_a_guessed_encoding_is_owned_up_to_without_giving_orders_away(tmp_path, caplog, pack):
    (tmp_path / "saved.eml").write_bytes(pack("Team: Honvéd\n".encode("cp1252")))
    read_mail(tmp_path / "saved.eml")
    assert "save it as UTF-8" in caplog.text
    assert "Honv" not in caplog.text


PAGE = "Content-Type: text/html\n\n"
MIXED = "Content-Type: multipart/mixed; boundary={0}\n\n--{0}\n"


@pytest.mark.parametrize("scrap", ["<a ", "<!--", "</", "<?", "<a b='>' ", "<![if "])
def test_html_that_never_ends_is_read_quickly_as_far_as_it_goes(tmp_path, scrap):
    (tmp_path / "saved.eml").write_text(PAGE + HTML + scrap * (200_000 // len(scrap)))
    began = time.process_time()
    assert orders(*read_mail(tmp_path / "saved.eml").texts) == BARN_DOOR
    assert time.process_time() - began < 2


def test_the_last_words_of_a_page_are_kept(tmp_path):
    (tmp_path / "saved.eml").write_text(f"{PAGE}Team: R&B")
    assert read_mail(tmp_path / "saved.eml").texts == ("Team: R&B",)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f'Content-Type: text/plain; a="{";" * 300_000}\n\n3-1', "5,000 characters"),
        (f'Content-Type: text/plain; a="{";" * 200}\n\n3-1', "100 parameters"),
        ("Content-Type: text/plain\n" + "To: Ben\n" * 1_000, "1,000 headers"),
        ("".join(map(MIXED.format, range(11))), "10 parts inside"),
        (MIXED.format(0) + "\n3-1\n--0\n" * 200, "200 parts"),
        ("Content-Type: text/plain; charset=punycode\n\n3-1", "unknown encoding"),
    ],
    ids=count(),
)
def test_an_email_past_a_limit_is_refused(tmp_path, text, reason):
    (tmp_path / "saved.eml").write_text(text)
    with pytest.raises(VoicecoachError, match=reason):
        read_mail(tmp_path / "saved.eml")


@settings(max_examples=40)
@given(st.sampled_from(EMAILS[:-1]), st.integers(0, 600), st.integers(0, 40), st.binary(max_size=4))
def test_a_mangled_email_is_read_or_refused(tmp_path_factory, data, start, length, scrap):
    path = tmp_path_factory.getbasetemp() / "mangled.eml"
    path.write_bytes(data[:start] + scrap + data[start + length :])
    try:
        assert len(orders(*read_mail(path).texts)) == 2
    except (Refusal, VoicecoachError) as error:
        assert str(error)  # noqa: PT017 - either outcome will do


@pytest.mark.parametrize(
    ("text", "team"),
    [
        ("Hi Ben,\nTeam: Honved\nOn Friday, Ben wrote:\nTeam: Ajax", "Honved"),
        ("Honved\n\nAna", "Honved"),
        ("Thanks, will do!\n> Team: Ajax", None),
    ],
)
def test_naming_a_team_by_mail(text, team):
    assert team_in([text], "Ana") == team


def test_a_reply_changes_only_its_writers_orders_and_stays_secret(home, tmp_path):
    printed("start", *NEW)
    printed("play", "--anyway")
    (tmp_path / "ben.txt").write_text("1-1")
    (tmp_path / "ana.txt").write_text(f"{SCORES}\nSee you at 4\n{'_' * 32}\nFrom: Ben\n4-3")
    _, received, _ = printed("orders", tmp_path / "ben.txt", tmp_path / "ana.txt")
    reply = Path(received["reply"])
    assert 'I passed over "See you at 4"' in reply.read_text()
    assert "says Ana" in called("orders", tmp_path / "ana.txt", "--player", "Ben").stderr
    goals = [printed("view", player)[0]["orders"][0]["goals"] for player in ("Ana", "Ben")]
    assert goals == [[3, 1], [1, 1]]
    secrets = [*home.glob("eurologica/*.sqlite"), reply.parent, *reply.parent.iterdir()]
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in secrets} == {0}


def test_older_seasons_are_made_private_and_a_stray_file_hides_none(home):
    printed("start", *NEW)
    [journal] = home.glob("eurologica/*.sqlite")
    for path in (journal, journal.parent):
        path.chmod(0o755)
    journal.with_name(f"._{journal.name}").write_bytes(b"\0\5\26\7")
    printed("play", "--anyway")
    assert [path.stat().st_mode & 0o077 for path in (journal, journal.parent)] == [0, 0]
