"""Windows of a loud table, as the network gets them, with what each voice in them said."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from device import BATCH_SCALE, DEVICE, Feed
from mixing import background, gain, mel_power, recorded, sometimes, uniform
from rooms import Rooms
from talkers import Talkers, level
from torch import Tensor

from voicecoach.audio.sound import RATE
from voicecoach.hearing.mel import FRAMES_PER_SECOND, HOP
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, PHONES, WORD_END
from voicecoach.hearing.spotter.streams import WINDOW_STEPS

# In a batch. The first `DUETS` have two voices.
SCENES, DUETS = 16 * BATCH_SCALE, 9 * BATCH_SCALE
# A window may begin this many frames into a voice.
_SLACK = 24
_FRAMES = WINDOW_STEPS * FRAMES_PER_STEP + _SLACK
# The sound before the window, whose echo reaches into it.
_LEAD = RATE // 4
_WORD_END_FRAMES = 3
_PHONE_REACH_FRAMES = 12
_BATCHES_A_CROWD = 30


class Voices(NamedTuple):
    """Each with a noise. By frame: the phone that is centred there, if any, and the nearest."""

    sound: Tensor
    noise: Tensor
    phones: Tensor
    nearest_phones: Tensor
    who: Tensor


class Scenes(NamedTuple):
    """By scene: its mel power; and by voice, its phones, its steps' phones and its mask."""

    power: Tensor
    phones: Tensor
    step_phones: Tensor
    masks: Tensor


def scenes(feed: Feed[Voices], frames: int) -> tuple[Scenes, Tensor]:
    """Also whose each voice is. Either of the two may be silent."""
    first, second, player = (_window(feed.draw(), frames) for _ in range(3))
    has_two = torch.arange(SCENES, device=DEVICE)[:, None] < DUETS
    speaks = torch.hstack([has_two | sometimes(SCENES, 0.96), has_two])
    lead_db = (torch.randn(SCENES, 1, device=DEVICE) * 4.5).clamp(-8, 8) * has_two
    gains = gain(torch.hstack([lead_db, -lead_db]).clamp(max=0)) * speaks
    sound, _, phones, nearest, who = (torch.stack(each, 1) for each in zip(first, second))  # noqa: B905
    sound, phones, nearest = (
        sound * gains[..., None],
        *(each * speaks[..., None] for each in (phones, nearest)),
    )
    # A player, or a rival further off, is too soft to be worth hearing.
    softer = gain(2 * has_two - uniform(SCENES, 8, 17)) * sometimes(SCENES, 0.4) * speaks[:, :1]
    rest = background(player.noise, nearest_db=5 + 5 * has_two) + player.sound * softer
    powers = mel_power(torch.hstack([sound, rest[:, None]]).flatten(0, 1)).unflatten(0, (-1, 3))
    masks = powers[:, :2] / (powers.sum(1, keepdim=True) + 1e-12)
    step_phones = nearest[..., FRAMES_PER_STEP // 2 :: FRAMES_PER_STEP]
    return Scenes(recorded(rest + sound.sum(1)), phones, step_phones, masks), who


def _window(voices: Voices, frames: int) -> Voices:
    order, start = torch.randperm(SCENES, device=DEVICE), uniform(SCENES, 0, _SLACK)[:, 0].long()
    sound, noise = (each.unfold(1, frames * HOP, HOP)[order, start] for each in voices[:2])
    phones, nearest = (each.unfold(1, frames, 1)[order, start] for each in voices[2:4])
    return Voices(sound.float(), noise.float(), phones, nearest, voices.who[order])


def voices(talkers: Talkers, chance: np.random.Generator) -> Iterator[Voices]:
    while True:
        rooms = Rooms(talkers, chance)
        for _ in range(_BATCHES_A_CROWD):
            made = zip(*(_voice(talkers, rooms, chance) for _ in range(SCENES)), strict=True)
            yield Voices(*(torch.from_numpy(np.stack(each)) for each in made))


def _voice(talkers: Talkers, rooms: Rooms, chance: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Phrases with gaps. The window may open and close in the middle of one."""
    talker, at = talkers.talker(), None
    sound, phones = np.zeros(_LEAD + _FRAMES * HOP, np.float32), np.zeros(_FRAMES, int)
    while at is None or at < len(sound) - RATE // 10:
        phrase = talkers.phrase(talker)
        if at is None:
            at = _LEAD + round(chance.uniform(-0.3 * len(phrase.sound), 0.35 * _FRAMES * HOP))
        part = phrase.sound[max(-at, 0) : len(sound) - at]
        sound[max(at, 0) :][: len(part)] = part * 10 ** (chance.normal(0, 1.5) / 20)
        frame = -np.inf
        for phone, time in zip(phrase.phones, phrase.times + (at - _LEAD) / RATE, strict=True):
            due = round(time * FRAMES_PER_SECOND) + _WORD_END_FRAMES * (phone == " ")
            if 0 <= (frame := max(due, frame + 1)) < _FRAMES:
                phones[frame] = PHONES.index(phone)
        at += len(phrase.sound) + round(chance.exponential(0.35) * RATE)
    sound = rooms.echoed(sound)[_LEAD:]
    sounds = np.float16([sound / max(level(sound), 0.2), rooms.noise(len(sound))])
    return *sounds, phones, _nearest(phones), np.array(talker.number)


def _nearest(phones: np.ndarray) -> np.ndarray:
    """Or none, if all are far."""
    centres = np.flatnonzero(phones > WORD_END)
    if not len(centres):
        return 0 * phones
    distances = np.abs(np.arange(_FRAMES)[:, None] - centres)
    return phones[centres[distances.argmin(axis=1)]] * (distances.min(1) <= _PHONE_REACH_FRAMES)
