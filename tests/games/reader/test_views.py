"""The reader at the real table server, without a browser."""

from tests.support.served import say


def test_the_reader_keeps_a_scheme_off_the_television_once_headphones_are_chosen(table, home):
    (home / "settings.toml").write_text('format = 1\nheadphones = "Earbuds"\n')
    television = table.page("screen")
    table.host.start("reader")
    television.until(lambda state: state["view"]["deck"] == "team")
    title = say(table.host, "scheme 7")["cards"][6][1]
    assert title in table.host.view["sentences"][0]
    say(table.host, "rules")
    television.until(lambda state: state["view"]["deck"] == "rules")
    assert not any(title in frame for frame in television.received)
