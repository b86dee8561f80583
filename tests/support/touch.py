"""Fingers on a board's page. They go in through Chromium's own touch input, not as page events."""

_DRAWN = """([selector]) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}"""


class Touch:
    """Squares are found from where the grass and the goals are drawn, as a player finds them."""

    def __init__(self, page):
        self._page, self._down = page, {}
        self._input = page.context.new_cdp_session(page)

    def token(self, team, number):
        return self._point(f'[data-token="{team} {number}"] .disc')

    def square(self, team, name):
        grass, goal = self._box(".pitch .grass"), self._box(f".pitch .{team} > .goal")
        side = max(grass["width"], grass["height"]) / 10
        forward = [round((grass[axis] - goal[axis]) / side / 5.1) for axis in "xy"]
        across, along = "ABCDEFG".index(name[0]) - 3, int(name[1:]) - 5.5
        return {
            "x": grass["x"] + side * (along * forward[0] - across * forward[1]),
            "y": grass["y"] + side * (along * forward[1] + across * forward[0]),
        }

    def hold(self, *tokens):
        for token in tokens:
            self._down[token] = self.token(*token) | {"id": len(self._down)}
            self._send("touchStart")

    def slide(self, squares):
        """All the fingers at once."""
        for token, name in squares.items():
            self._down[token] |= self.square(token[0], name)
        self._send("touchMove")

    def lift(self, how="touchEnd"):
        self._down.clear()
        self._send(how)

    def drag(self, squares):
        self.hold(*squares)
        self.slide(squares)
        self.lift()

    def tap(self, point):
        self._page.touchscreen.tap(point["x"], point["y"])

    def _box(self, selector):
        self._page.wait_for_selector(selector)
        return self._page.evaluate(_DRAWN, [selector])

    def _point(self, selector):
        box = self._box(selector)
        return {"x": box["x"], "y": box["y"]}

    def _send(self, kind):
        touches = {"type": kind, "touchPoints": list(self._down.values())}
        self._input.send("Input.dispatchTouchEvent", touches)
