"""`voicecoach cards print`: the game without the box."""

import click

from voicecoach.cards import collection
from voicecoach.cards.printing.parts import Part
from voicecoach.cards.team import load_team, nations
from voicecoach.cli.cards.showing import narrated, report
from voicecoach.cli.terminal import Terminal
from voicecoach.errors import VoicecoachError
from voicecoach.notes import note
from voicecoach.userfiles import read_bytes, typed_path, write_whole

_LARGEST_KIT_BYTES = 50_000_000


@click.command("print")
@click.argument("names", nargs=-1, metavar="[CARD]... [FILE.pdf]")
@click.option("--output", "-o", metavar="FILE.pdf", help="[default: voicecoach.pdf]")
@click.option("--team", "teams", multiple=True, metavar="CARD", help="The same as naming a CARD.")
@click.option("--large", "--large-print", is_flag=True, help="Cards of twice the size.")
@click.option(
    "--only",
    type=click.Choice(Part, case_sensitive=False),
    multiple=True,
    help="Just this part. May be repeated.",
)
@click.option(
    "--schemes",
    default=collection.BUILT_IN,
    metavar="DECK",
    help="builtin, box or a file. The board is of that deck's size.  [default: builtin]",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)
@narrated
def print_cards(
    names: tuple[str, ...],
    output: str | None,
    teams: tuple[str, ...],
    large: bool,
    only: tuple[Part, ...],
    schemes: str,
    paper: str,
    terminal: Terminal,
) -> None:
    """Make a PDF of the board, tokens and cards, to print and cut out.

    It has the Team cards that you name, or else all the built-in nations.
    """
    from voicecoach.cards.printing.kit import TITLE, make_kit

    pdfs = [name for name in names if name.lower().endswith(".pdf")]
    if len(pdfs) + bool(output) > 1:
        raise click.UsageError("Name one PDF file.")
    default = "voicecoach-large.pdf" if large else "voicecoach.pdf"
    path = typed_path(output or next(iter(pdfs), default))
    if path.suffix.lower() != ".pdf":
        raise VoicecoachError(f"{path}: the file's name must end in .pdf.")
    # Among the cards, it may be a scan of one.
    if pdfs and path.exists() and TITLE.encode() not in read_bytes(path, _LARGEST_KIT_BYTES):
        raise VoicecoachError(
            f"{path}: is there already, and voicecoach did not make it. "
            "Choose another name, or replace it with --output."
        )
    chosen = [collection.find_team(name) for name in (*names, *teams) if name not in pdfs]
    cards, deck = chosen or [*map(load_team, nations())], collection.find_schemes(schemes)
    kit = make_kit(cards, deck, only or tuple(Part), paper, large)
    write_whole(path, kit.pdf)
    for name, printed in kit.respelled.items():
        note(
            f"No font on this computer has all of {name}, so it is printed as {printed}. "
            "Installing the Noto fonts mends that for most scripts."
        )
    pages = f"{kit.pages} page{'s' * (kit.pages > 1)}"
    report(
        terminal,
        {"kind": "printed", "file": str(path), "pages": kit.pages},
        f"Wrote {path}, {pages}. Print it on one side, at actual size.",
    )
