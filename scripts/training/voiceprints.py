"""Step 5: teach the voiceprint network to tell people apart by a word, and calibrate it.

Rooms and noise are added to mel spectrograms, which is far quicker than adding them to sound.
"""

import argparse
import json
import re
import time
from collections import defaultdict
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
from voicecoach.hearing.words import Word

_WIDTH, _EMBEDDING = 224, 128
# Anything 50 dB below the loudest band is the room.
_FLOOR = 1e-5
# Each speed makes another person. Shouting does not.
_SPEEDS, _SHOUTED_SHARE = (1, 0.9, 1.1, 1.21), 0.25
_FEWEST_SECONDS, _MOST_SECONDS = 2.5, 80
# These have several speakers, or one who is also under another name.
_NOT_ONE_PERSON = ("stamps", "robot", "prompts:es")
_BATCH, _RATE, _SCALE, _MARGIN = 128, 6e-3, 24, 0.12
_CHANCE = np.random.default_rng(0)


class Network(nn.Module):
    """Convolutions over time and band, then over time alone, and then attentive pooling."""

    def __init__(self) -> None:
        super().__init__()
        self.front = nn.Sequential(
            _layer(1, 16, (5, 5), (2, 2)),
            _layer(16, 32, (3, 3), (1, 2)),
            _layer(32, 32, (3, 3)),
            _layer(32, 32, (3, 3)),
        )
        self.inward = _layer(32 * BANDS // 4, _WIDTH, (1, 1))
        self.blocks = nn.ModuleList(_layer(_WIDTH, _WIDTH, (1, 3)) for _ in range(3))
        self.outward = _layer(_WIDTH, 2 * _WIDTH, (1, 1))
        self.attention = nn.Linear(2 * _WIDTH, 1)
        self.embedding = nn.Sequential(
            nn.Linear(4 * _WIDTH, _EMBEDDING), nn.BatchNorm1d(_EMBEDDING)
        )

    def forward(self, power: Tensor) -> Tensor:
        rows = (power / power.amax((1, 2), keepdim=True) + _FLOOR).log10() / 2 + 1.5
        rows = self.front(rows[..., None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        rows = self.inward(rows.flatten(2)[:, None].permute(0, 3, 1, 2))
        for block in self.blocks:
            rows = rows + block(rows)
        rows = self.outward(rows)[:, :, 0].transpose(1, 2)
        weights = self.attention(rows).softmax(1)
        mean = (weights * rows).sum(1)
        spread = ((weights * (rows - mean[:, None]).square()).sum(1) + 1e-5).sqrt()
        return functional.normalize(self.embedding(torch.hstack([mean, spread])))


def _layer(
    inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int] = (1, 1)
) -> nn.Module:
    pads = kernel[0] // 2, kernel[1] // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, pads, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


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
        voice = _in_a_room(self._cut(people, frames, part))
        # Each is the rival of the next in the batch, coming or going.
        rival = voice.roll(1, 0) * _gains(count, -15, 3) * (torch.rand(count, 1, 1) < 0.5)
        rival = rival * _smooth(count, frames, 3, 1).mul(3).add(1).sigmoid()
        babble = voice.roll(2, 0).mean(1, keepdim=True) * torch.rand_like(voice).square() * 3
        noise = rival + babble * _gains(count, -40, -6)
        # The spotter's masks are blurred, and sometimes wrong.
        own, rest = (functional.avg_pool2d(each, 3, 1, 1) for each in (voice, noise))
        errors = (1.5 * _smooth(count, frames, frames // 8, 12)).exp()
        mask = own / (own + rest * errors + 1e-12)
        return (voice + noise) * torch.where(torch.rand(count, 1, 1) < 0.9, mask, 1) + 1e-12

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


def _smooth(count: int, frames: int, times: int, bands: int) -> Tensor:
    """Noise that takes only so many values along each axis, and slides between them."""
    values = torch.randn(count, 1, times, bands)
    return functional.interpolate(values, (frames, BANDS), mode="bilinear", align_corners=True)[
        :, 0
    ]


def _in_a_room(power: Tensor) -> Tensor:
    count, frames, _ = power.shape
    lags = torch.arange(frames)[:, None] - torch.arange(frames)
    decay = torch.empty(count, 1, 1).uniform_(0.15, 0.6)
    echo = (decay * (-decay * lags.abs()).exp() * (lags > 0)) @ power
    tone = _smooth(count, 1, 1, 8)
    tilt = torch.randn(count, 1, 1) * torch.linspace(-1, 1, BANDS)
    heard = power + echo * _gains(count, -22, -3) * torch.rand_like(echo) * 2
    return heard * 10 ** ((2 * tone + 3 * tilt) / 10)


@mixed_precision()
def train(people: People, minutes: float) -> Network:
    """By softmax with an additive margin."""
    network = Network().to(memory_format=torch.channels_last)
    centres = nn.Parameter(torch.randn(len(people.names), _EMBEDDING, 1) / 20)
    optimiser, began, step = Optimiser([*network.parameters(), centres]), time.process_time(), 0
    while (left := 1 - (time.process_time() - began) / 60 / minutes) > 0:
        who, step = people.drawn(_BATCH), step + 1
        heard = network(people.heard(who, _CHANCE.choice([32, 40, 48, 64, 90])))
        cosines, due = heard @ functional.normalize(centres[..., 0]).T, torch.from_numpy(who)
        cosines[torch.arange(_BATCH), due] -= _MARGIN
        loss = functional.cross_entropy(_SCALE * cosines, due)
        loss.backward()
        optimiser.step(_RATE * min(step / 30, 1, 1.5 * left))
        if step % 200 == 0:
            print(f"Step {step}, {left:.0%} left: {loss.item():.2f}", flush=True)
    return network


def export(network: Network) -> None:
    example, axes = (torch.ones(1, 50, BANDS),), {"power": {1: "frames"}}
    torch.onnx.export(
        network.eval(),
        example,
        voiceprint.GRAPH,
        input_names=["power"],
        dynamic_axes=axes,
        dynamo=False,
    )


def calibrate(people: People) -> Samples:
    """A word against three names: of its own speaker, and of two more from the same corpus."""
    everyone, trials = np.arange(len(people.names)), []
    corpora = np.array([re.sub(r"-.*|(?<=kokoro).*", "", name) for name in people.names])

    def prints(frames: int, part: tuple[float, float]) -> list[voiceprint.Voiceprint]:
        # Shuffled, so that nobody's rival is always the same.
        order = _CHANCE.permutation(everyone)
        heard = people.heard(order, frames, part).numpy()[np.argsort(order)]
        return [voiceprint.voiceprint([Word("", power=each)]) for each in heard]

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
    parser.add_argument("--minutes", type=float, default=36, help="of the processor's time")
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    export(train(People(given.corpora, kept_apart=False), given.minutes))
    weights = calibrate(People(given.corpora, kept_apart=True)).round(2).tolist()
    voiceprint.CALIBRATION.write_text(json.dumps(weights) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
