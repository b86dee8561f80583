"""Step 4: teach the voiceprint network to tell people apart by a word, and calibrate it.

Rooms and noise are added to mel spectrograms, which is far quicker than adding them to sound.
"""

import argparse
import re
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import soxr
import torch
from corpus import Clip, read_corpus
from optimiser import Optimiser, mixed_precision
from sklearn.linear_model import LogisticRegression
from talkers import raised
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing import voiceprint
from voicecoach.hearing.mel import BANDS, mel_power

_WIDTHS, _EMBEDDING = (BANDS, 224, 224, 224, 224, 448), 128
# Each speed makes another person. Shouting does not.
_SPEEDS, _SHOUTED_SHARE = (1, 0.9, 1.1, 1.21), 0.25
_FEWEST_SECONDS, _MOST_SECONDS = 3, 80
# These have several speakers, or one who is also under another name.
_NOT_ONE_PERSON = ("stamps", "robot", "prompts:es")
_BATCH, _RATE, _SCALE, _MARGIN = 128, 6e-3, 24, 0.12
_CHANCE = np.random.default_rng(0)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        shapes = zip(pairwise(_WIDTHS), voiceprint.LAYERS, strict=True)
        self.layers = nn.ModuleList(nn.Linear(kernel * n, m) for (n, m), (kernel, _) in shapes)
        self.embedding = nn.Linear(2 * _WIDTHS[-1], _EMBEDDING)
        self.norms = nn.ModuleList(nn.BatchNorm1d(width) for width in (*_WIDTHS[1:], _EMBEDDING))

    def forward(self, power: Tensor) -> Tensor:
        rows = (power / power.amax((1, 2), keepdim=True) + voiceprint.FLOOR).log10() / 2 + 1.5
        for layer, norm, (kernel, stride) in zip(
            self.layers, self.norms, voiceprint.LAYERS, strict=False
        ):
            windows = functional.pad(rows, (0, 0, kernel // 2, kernel // 2)).unfold(
                1, kernel, stride
            )
            new = norm(layer(windows.flatten(2)).flatten(0, 1)).relu().unflatten(0, (len(rows), -1))
            rows = rows + new if rows.shape == new.shape else new
        mean = rows.mean(1)
        spread = ((rows - mean[:, None]).square().mean(1) + 1e-6).sqrt()
        return functional.normalize(self.norms[-1](self.embedding(torch.hstack([mean, spread]))))

    def weights(self) -> dict[str, Samples]:
        """With each normalisation folded into the layer before it."""
        linears = {name: m for name, m in self.named_modules() if isinstance(m, nn.Linear)}
        return {
            f"{name}.{part}": weight.detach().half().numpy()
            for (name, linear), norm in zip(linears.items(), self.norms.eval(), strict=True)
            for part, weight in nn.utils.fuse_linear_bn_eval(linear.eval(), norm).named_parameters()
        }


class People:
    """Each is a few spectrograms of their talk, with its pauses taken out."""

    def __init__(self, folder: Path, kept_apart: bool) -> None:
        by_speaker: dict[str, list[Clip]] = defaultdict(list)
        for file in sorted(folder.glob("*.pkl")):
            for clip in read_corpus(file):
                own = by_speaker[clip.speaker]
                if clip.is_kept_apart == kept_apart and _seconds(own) < _MOST_SECONDS:
                    own.append(clip)
        self.names, self._talk = [], []
        for name, clips in sorted(by_speaker.items()):
            if _seconds(clips) > _FEWEST_SECONDS and not name.startswith(_NOT_ONE_PERSON):
                sounds = [_maybe_shouted(clip.sound.astype(np.float32)) for clip in clips]
                for speed in _SPEEDS[: 1 if kept_apart else None]:
                    self.names.append(name)
                    self._talk.append(torch.cat([_voiced(sound, speed) for sound in sounds]))
        # Those who said little come less often, or their few words would be learned by heart.
        self._shares = np.sqrt([len(talk) for talk in self._talk])

    def drawn(self, count: int) -> np.ndarray:
        return _CHANCE.choice(len(self._talk), count, p=self._shares / self._shares.sum())

    def heard(self, people: np.ndarray, frames: int, part: tuple[float, float] = (0, 1)) -> Tensor:
        """From that part of each one's talk, at a loud table, perhaps after the spotter's mask."""
        count = len(people)
        others = [self._cut(self.drawn(count), frames) for _ in range(2)]
        voice, rival = _in_a_room(self._cut(people, frames, part)), _in_a_room(others[0])
        babble = others[1].mean(1, keepdim=True) * torch.rand_like(voice).square() * 3
        noise = babble * _gains(count, -40, -6) + rival * _gains(count, -30, -3) * (
            torch.rand(count, 1, 1) < 0.4
        )
        errors = functional.interpolate(
            torch.randn(count, 1, frames // 8, 12), voice.shape[1:], mode="bilinear"
        )
        mask = voice / (voice + noise * (1.5 * errors[:, 0]).exp() + 1e-12)
        return (voice + noise) * mask ** (torch.rand(count, 1, 1) * 2).clamp(max=1) + 1e-12

    def _cut(self, people: np.ndarray, frames: int, part: tuple[float, float] = (0, 1)) -> Tensor:
        cuts = []
        for talk in (self._talk[person] for person in people):
            first, stop = (round(share * len(talk)) for share in part)
            first = min(_CHANCE.integers(first, max(stop - frames, first) + 1), len(talk) - frames)
            cuts.append(talk[first : first + frames])
        power = torch.stack(cuts).float()
        return power / power.sum(2, keepdim=True).amax(1, keepdim=True)


def _seconds(clips: list[Clip]) -> float:
    return sum(len(clip.sound) for clip in clips) / RATE


def _maybe_shouted(sound: Samples) -> Samples:
    if _CHANCE.random() < _SHOUTED_SHARE and len(sound) < 4 * RATE:
        return raised(sound, _CHANCE.uniform(1.1, 1.5), 1)
    return sound


def _voiced(sound: Samples, speed: float) -> Tensor:
    power = mel_power(soxr.resample(sound, RATE * speed, RATE, "LQ"))
    levels = np.convolve(power.sum(axis=1), np.ones(11), "same")
    return torch.from_numpy(power[levels > levels.max() / 300]).bfloat16()


def _gains(count: int, least_db: float, most_db: float) -> Tensor:
    return 10 ** (torch.empty(count, 1, 1).uniform_(least_db, most_db) / 10)


def _in_a_room(power: Tensor) -> Tensor:
    count, frames, _ = power.shape
    lags = torch.arange(frames)[:, None] - torch.arange(frames)
    decay = torch.empty(count, 1, 1).uniform_(0.15, 0.6)
    echo = (decay * (-decay * lags.abs()).exp() * (lags > 0)) @ power
    tone = functional.interpolate(
        torch.randn(count, 1, 8), BANDS, mode="linear", align_corners=True
    )
    tilt = torch.randn(count, 1, 1) * torch.linspace(-1, 1, BANDS)
    heard = power + echo * _gains(count, -22, -3) * torch.rand_like(echo) * 2
    return heard * 10 ** ((2.5 * tone + 3 * tilt) / 10)


@mixed_precision()
def train(people: People, minutes: float) -> Network:
    """By softmax with an additive margin."""
    network, centres = Network(), nn.Parameter(torch.randn(len(people.names), _EMBEDDING, 1) / 20)
    optimiser, began, step = Optimiser([*network.parameters(), centres]), time.process_time(), 0
    while (left := 1 - (time.process_time() - began) / 60 / minutes) > 0:
        who, step = people.drawn(_BATCH), step + 1
        heard = network(people.heard(who, _CHANCE.choice([32, 40, 48, 64, 90])))
        cosines, due = heard @ functional.normalize(centres[..., 0]).T, torch.from_numpy(who)
        margins = _MARGIN * functional.one_hot(due, len(centres))
        loss = functional.cross_entropy(_SCALE * (cosines - margins), due)
        loss.backward()
        optimiser.step(_RATE * min(step / 30, 1, 1.5 * left))
        if step % 200 == 0:
            print(f"Step {step}, {left:.0%} left: {loss.item():.2f}", flush=True)
    return network


def calibrate(people: People) -> Samples:
    """A word against three names: of its own speaker, and of two more from the same corpus."""
    everyone, trials = np.arange(len(people.names)), []
    corpora = np.array([re.sub(r"-.*|(?<=kokoro).*", "", name) for name in people.names])

    def prints(frames: int, part: tuple[float, float]) -> list[voiceprint.Voiceprint]:
        return [voiceprint.voiceprint(p) for p in people.heard(everyone, frames, part).numpy()]

    for frames in (30, 40, 50, 70, 100) * 2:
        names = list(zip(*(prints(90, (0, 0.6)) for _ in range(3)), strict=True))
        for person, word in enumerate(prints(frames, (0.6, 1))):
            is_alone = sum(corpora == corpora[person]) == 1
            others = _CHANCE.choice(
                everyone[((corpora == corpora[person]) | is_alone) & (everyone != person)], 2
            )
            trials += [(word.evidence(names[each]), each == person) for each in (person, *others)]
    evidence, is_same = map(np.array, zip(*trials, strict=True))
    fitted = LogisticRegression(C=100, fit_intercept=False, class_weight="balanced")
    odds = fitted.fit(evidence, is_same).decision_function(evidence)
    errors = np.mean([np.mean(odds[is_same] < 0), np.mean(odds[~is_same] > 0)])
    print(f"{len(everyone)} speakers kept apart: {errors:.1%} of trials wrong; {fitted.coef_[0]}")
    return fitted.coef_[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of the corpora from step 1")
    parser.add_argument("--minutes", type=float, default=10, help="of the processor's time")
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    weights = train(People(given.corpora, kept_apart=False), given.minutes).weights()
    np.savez(voiceprint.WEIGHTS, **weights)
    calibration = calibrate(People(given.corpora, kept_apart=True))
    np.savez(voiceprint.WEIGHTS, **weights, calibration=calibration)


if __name__ == "__main__":
    main()
