"""The one exception that users are meant to see."""


class VoicecoachError(Exception):
    """Bad input or an outside fault. The message is one line: the cause, then the cure."""
