"""`voicecoach benchmark`: score an engine on the bundled clips, or on your own."""

import shutil
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import cache
from pathlib import Path

import click

from voicecoach import paths
from voicecoach.audio.files import SoundFile
from voicecoach.benchmark import draft
from voicecoach.benchmark.clips import Clip, Coach
from voicecoach.benchmark.labels import FILE_NAME, bundled_clips, read_labels
from voicecoach.benchmark.room import Condition, Room
from voicecoach.benchmark.terminal.report import Report
from voicecoach.benchmark.terminal.runs import Runs
from voicecoach.cards.collection import find_team
from voicecoach.cards.team import Side
from voicecoach.cli import options
from voicecoach.cli.recogniser import ready_model
from voicecoach.cli.screen import progress
from voicecoach.cli.terminal import quiet_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName
from voicecoach.hearing.engines import start_engine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.notes import note

_MAX_MINUTES = 24 * 60


class Measure(StrEnum):
    CALLS = "calls"
    LEGAL = "legal"
    DELAY = "delay"
    NONSTOP = "nonstop"
    COST = "cost"
    ENDURANCE = "endurance"
    SCREENS = "screens"


_USUAL_MINUTES = {
    Measure.LEGAL: 10,
    Measure.DELAY: 3,
    Measure.NONSTOP: 2,
    Measure.COST: 1,
    Measure.ENDURANCE: 120,
    Measure.SCREENS: 2,
}


def _minutes(text: str) -> float:
    with suppress(ValueError):
        if 0.05 <= float(text) <= _MAX_MINUTES:
            return float(text)
    raise ValueError(f"it must be a number from 0.05 to {_MAX_MINUTES}")


@click.command()
@click.argument("place", required=False, type=click.Path(path_type=Path), metavar="[FOLDER]")
@click.option(
    "--measure",
    "measures",
    type=click.Choice(Measure, case_sensitive=False),
    multiple=True,
    help="Give it again for more.  [default: calls]",
)
@click.option("--minutes", type=_minutes, metavar="N", help="Of sound, for any measure but calls.")
@click.option(
    "--condition",
    "conditions",
    type=click.Choice(Condition, case_sensitive=False),
    multiple=True,
    help="The room for calls.  [default: all three]",
)
@click.option("--noise", type=click.Path(path_type=Path), help="Your own room, for the babble.")
@click.option("--misses", is_flag=True, help="List each clip that was ruled wrongly.")
@click.option("--only", metavar="TEXT", default="", help="Just the files with this in their name.")
@click.option("--every", type=click.IntRange(1), default=1, metavar="N", help="Just each Nth clip.")
@click.option(
    "--apart", multiple=True, metavar="TEXT", help="Files so named get a row of their own."
)
@click.option("--team", metavar="CARD", help="For recordings whose labels name none.")
@click.option("--draft", "drafting", is_flag=True, help=f"Begin a {FILE_NAME} for the folder.")
@click.option("--stock", metavar="PYTHON", help="One with faster-whisper, to compare the cost.")
@click.option("--model", metavar="NAME", help="An installed model, from 'voicecoach models'.")
@options.engine
@options.language
@options.as_json
def benchmark(
    place: Path | None,
    measures: tuple[Measure, ...],
    minutes: float | None,
    conditions: tuple[Condition, ...],
    noise: Path | None,
    misses: bool,
    only: str,
    every: int,
    apart: tuple[str, ...],
    team: str | None,
    drafting: bool,
    stock: str | None,
    model: str | None,
    engine: EngineName | None,
    language: str,
    as_json: bool,
) -> None:
    """Measure how well and how fast the referee hears.

    FOLDER has your own recordings and their labels.csv, or is a labels file itself. Without it,
    the bundled clips are used.

    \b
    calls      the share of names, cues and fouls heard, and of false ones
    legal      false fouls in 10 minutes of legal coaching
    delay      from a word to its ruling, with two coaches, for 3 minutes
    nonstop    the same for a coach who never pauses, for 2 minutes
    cost       CPU time, memory and the time to start
    endurance  memory and delay through 2 hours of a match, played fast
    screens    from a ruling to all 15 pages of the table, for 2 minutes
    """
    measures = measures or (Measure.CALLS,)
    if minutes and set(measures) == {Measure.CALLS}:
        raise click.UsageError(
            "--minutes goes with another --measure. For fewer clips use --every."
        )
    if stock and Measure.COST not in measures:
        raise click.UsageError("--stock goes with --measure cost.")
    if stock and not shutil.which(stock):
        raise VoicecoachError(f"{stock}: is not a program. Give --stock the path of a python.")
    report = Report(click.get_current_context().with_resource(quiet_terminal(as_json)))
    if drafting:
        _draft(place or paths.recordings(), team, model, engine, language, report)
        return

    bundled = bundled_clips()
    if place:
        with progress("Reading", None) as advance:
            clips = read_labels(place, team, language, apart, find_team, advance)
    else:
        clips = [replace(clip, coach=replace(clip.coach, language=language)) for clip in bundled]
        if language != "en":
            note("The bundled clips are in English, so give a folder of your own for a fair score.")
    clips = _chosen(clips, only, every)
    room = Room.with_noise(noise) if noise else Room.with_babble(bundled)
    runs = Runs(_model(model, engine, language, report), clips, room, report)
    report.terminal.tell(f"{len(clips)} clips from {place}" if place else _about_bundled(clips))
    for measure in dict.fromkeys(measures):
        if measure == Measure.CALLS:
            runs.calls([each for each in Condition if each in conditions or not conditions], misses)
        elif measure == Measure.COST:
            runs.cost(60 * (minutes or _USUAL_MINUTES[measure]), stock)
        else:
            getattr(runs, measure)(60 * (minutes or _USUAL_MINUTES[measure]))


def _about_bundled(clips: list[Clip]) -> str:
    return (
        f"{len(clips)} bundled clips. Their voices are synthetic, and clearer than most people's."
    )


def _chosen(clips: list[Clip], only: str, every: int) -> list[Clip]:
    if chosen := [clip for clip in clips if only.lower() in clip.name.lower()][::every]:
        return chosen
    raise VoicecoachError(f"No file has {only!r} in its name. Check --only.")


def _model(name: str | None, engine: EngineName | None, language: str, report: Report) -> Model:
    store = ModelStore(paths.models())
    if name:
        installed = {model.name: model for model in store.installed()}
        if not (model := installed.get(name)):
            there = ", ".join(installed) or "none"
            raise VoicecoachError(f"No model called {name!r} is installed. Installed: {there}.")
    else:
        model = ready_model(engine, language)
    report.line(
        {"kind": "engine", "engine": model.engine, "model": model.name},
        f"Engine: {model.engine.title()} ({model.name})",
    )
    return model


def _draft(
    folder: Path,
    team: str | None,
    model_name: str | None,
    engine: EngineName | None,
    language: str,
    report: Report,
) -> None:
    files, labels = draft.sound_files(folder), folder / FILE_NAME
    if labels.exists():
        raise VoicecoachError(f"{labels} is there already. Rename it to begin another.")
    coaches = {}
    for file in files:
        about = draft.recorded_as(file)
        if not (card := team or about.get("team")):
            raise VoicecoachError(f"{file}: nothing says whose names are in it. Give --team.")
        side = Side.JUNIOR if about.get("side") == Side.JUNIOR else Side.SENIOR
        name = str(Path(card).resolve()) if Path(card).is_file() else card
        coaches[file] = name, Coach(find_team(card), side, language=language)
    model, rows = _model(model_name, engine, language, report), []
    started = cache(lambda coach: start_engine(model, coach.referee().vocabulary))
    for file, (name, coach) in coaches.items():
        try:
            with SoundFile(file) as sound, progress(file.name, sound.seconds) as advance:
                rows += list(draft.drafted_rows(file, name, coach, started(coach), advance))
        except VoicecoachError as error:
            note(f"{error} It is left out.")
    if not rows:
        raise VoicecoachError(f"{folder}: no speech was found in its recordings.")
    draft.save_draft(labels, rows)
    report.line(
        {"kind": "draft", "file": str(labels), "rows": len(rows)},
        f"{labels} has a row for each of {len(rows)} shouts, with what the referee heard.\n"
        "Correct the text column to what was really said, or the referee marks its own work.\n"
        f'Then run: voicecoach benchmark "{folder}"',
    )
