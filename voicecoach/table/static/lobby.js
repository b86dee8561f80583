// Between games: choosing one, waiting for one, and finding a seat.

import { noticeList, titleOf } from "./bar.js";
import { h } from "./dom.js";
import { isMicrophoneOn, microphonePanel } from "./mic-panel.js";
import { button, field, icon, panel } from "./parts.js";
import { Pitch, ball, token } from "./pitch.js";
import { dated, openPlayed, playedPage } from "./played.js";

const NEWEST_SHOWN = 20;
// The squares of the poster's tokens, from 1 to 7: a column, then a row.
const LINE_UP = { red: "41 23 64 45 17 67 38", blue: "41 32 62 44 16 66 38" };

export function lobby(table) {
  if (table.local.listing) return playedPage(table);
  const { games = [], saved = [] } = table.state;
  return [
    h(
      "div.spread",
      h("h2.title", "What are we playing?"),
      button([icon("trophy"), "Games played and league table"], () => openPlayed(table)),
    ),
    h(
      "div.lobby.fill",
      h(
        "div.games",
        games.map((game) => tile(game, table)),
      ),
      saved.length > 0 &&
        panel(
          "Unfinished",
          h(
            "ul.saved.scroll",
            saved.slice(0, NEWEST_SHOWN).map((entry) => savedGame(entry, table)),
            saved.length > NEWEST_SHOWN &&
              h("li", button(`${saved.length - NEWEST_SHOWN} older`, () => openPlayed(table))),
          ),
        ),
    ),
    noticeList(table.state),
  ];
}

function tile({ name, title, blurb, picture, tint }, table) {
  return button(
    [
      picture === "pitch" ? poster() : icon(picture),
      h("span", h("span.title", title), " ", h("span.blurb", blurb)),
    ],
    () => table.choose(name),
    { kind: `tile tile-${picture}`, key: name, style: { "--tint": tint } },
  );
}

function poster() {
  const pitch = new Pitch();
  const team = (name) =>
    LINE_UP[name]
      .split(" ")
      .map(([column, row], index) => token(name, index + 1, pitch.point(column, row, name)));
  return pitch.draw(
    { "aria-hidden": true },
    team("red"),
    team("blue"),
    ball("red", pitch.point(3.3, 8.4)),
  );
}

function savedGame({ game, journal, label, people, when }, table) {
  return h(
    "li",
    { key: `${game} ${journal}` },
    button(
      [
        h(
          "span",
          h("span.visually-hidden", "Resume "),
          label,
          " ",
          people && h("span.hint", people, " "),
          h("span.hint", titleOf(game, table.state)),
          " ",
          h("span.hint", dated(when)),
        ),
        icon("play"),
      ],
      () => table.attempt(table.resume(game, journal)),
    ),
  );
}

export function waiting(table) {
  const { game, seat } = table.state;
  return [
    h(
      "div.waiting.fill.stack.centre",
      poster(),
      h("h2.title", game ? "You sit this one out" : "Waiting for a game"),
      h(
        "p.muted",
        game
          ? "This phone has no seat in this game. To take one, scan a code under Join on the big screen."
          : "Choose one on the computer that hosts the table.",
      ),
    ),
    seat === "screen" && noticeList(table.state),
    isMicrophoneOn() && microphonePanel(table),
  ];
}

export function unseated(table) {
  const join = (event) => {
    event.preventDefault();
    table.attempt(table.join(event.target.elements.code.value));
  };
  const code = h("input.code", {
    name: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
  });
  return h(
    "form.unseated.stack",
    { onsubmit: join },
    h("h2.title", "Join the table"),
    h("div", { role: "alert" }, table.state.problem && h("p.notice", table.state.problem)),
    field("Code", code, "It is beside your QR code, under Join on the big screen."),
    h("button.primary.big", "Join"),
  );
}
