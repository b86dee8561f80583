"""The measure of how soon a ruling is on every page. How soon that is, no test says."""

import pytest

from tests.support import run


@pytest.mark.live
def test_rulings_are_timed_to_fifteen_pages_of_the_real_table(whisper):
    result = run("benchmark", "--json", "--measure", "screens", "--minutes", 0.05)
    still, in_play, load = result.events[1:]
    for row, name in (still, "still"), (in_play, "in_play"):
        assert (row["kind"], row["of"]) == ("screens", name)
        assert 0 < row["median_ms"] <= row["worst_ms"]
    assert load["pages"] == 15
    assert load["moves"] > 0
