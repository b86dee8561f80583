// What the room sees of a season. Nothing here is secret.

import { openDialog } from "../bar.js";
import { h } from "../dom.js";
import { announceNew } from "../news.js";
import { button, choice, dialog, icon, panel } from "../parts.js";
import { howToJoin, seatCard } from "../seats.js";
import { backToGames, listening, say } from "../talk.js";
import { windowLink } from "../window.js";
import { leagueTable, matches, winner } from "./league.js";

export function bigScreen(view, table) {
  const { board, caption, prompt, is_reading } = view;
  announceNew(table, caption ? [caption] : []);
  return h(
    "div.season.fill",
    board.turn ? h("div.season-boards", matchBoard(view, table), tableBoard(board)) : naming(view, table),
    board.verdict ? winner(board.verdict) : h("p.banner.on-air", caption?.text ?? prompt),
    h(
      "div.spread.season-controls",
      board.turn > 0 && !is_reading && prompt ? readiness(view, table) : h("span"),
      controls(view, table),
    ),
    anywayDialog(view, table),
  );
}

function naming({ players }, table) {
  const card = (player) =>
    h(
      "div.season-seat",
      { key: player.seat },
      seatCard(seatOf(player, table), table),
      (seatOf(player, table).taken || seatOf(player, table).connected || player.is_ready) &&
        readyChip(player, "Team chosen", "Choosing a team"),
    );
  return panel(
    "Join with your phone, and name your team in secret",
    { class: "fill season-naming" },
    howToJoin(table.state),
    h("div.fill", players.map(card)),
  );
}

function matchBoard({ board, is_reading }, table) {
  const { results, fixtures } = board;
  const hasBoth = results.length > 0 && fixtures.length > 0 && !is_reading;
  const chosen = table.local.shown?.turn === board.turn ? table.local.shown.what : "results";
  const what = hasBoth ? chosen : results.length ? "results" : "fixtures";
  const show = (next) => table.redraw((table.local.shown = { turn: board.turn, what: next }));
  const options = [
    ["results", "Results"],
    ["story", "Report"],
    ["fixtures", "Fixtures"],
  ];
  return h(
    "section.panel.match-board",
    { "aria-label": "Matches" },
    h(
      "div.spread",
      h(
        "h2.eyebrow",
        { class: { "on-air-mark": is_reading } },
        is_reading ? "Live results" : what === "fixtures" ? "Fixtures" : "Results",
      ),
      hasBoth && choice("Show", "shown", options, what, show),
    ),
    h(
      "div.scroll.fill",
      { tabindex: 0, role: "group", "aria-label": "Sets" },
      matches(what === "fixtures" ? fixtures : results, what === "story"),
    ),
  );
}

function tableBoard(board) {
  return panel(
    board.verdict ? "Final table" : `Turn ${board.turn} of ${board.turns}`,
    { class: "table-board" },
    leagueTable(board),
  );
}

function readiness({ players }, table) {
  const chip = (player) => {
    const seat = seatOf(player, table);
    const absence = !seat.connected && (windowLink(seat, table) ? "give orders" : "not joined");
    const state = readyChip(player, `${player.name}: ready`, `${player.name}: ${absence || "thinking"}`);
    return h("li", { key: player.seat }, windowLink(seat, table, state) ?? state);
  };
  const isAnyoneOut = players.some((player) => !seatOf(player, table).connected);
  return h(
    "div.season-players",
    h("ul.row.readiness", { "aria-label": "Players" }, players.map(chip)),
    isAnyoneOut && button([icon("phone"), "QR codes"], () => openDialog(table, "join"), { kind: "quiet" }),
  );
}

function readyChip({ is_ready }, ready, unready) {
  return h("span.chip", { class: { good: is_ready } }, icon(is_ready ? "check" : "timer"), is_ready ? ready : unready);
}

function seatOf(player, table) {
  return table.state.seats.find(({ id }) => id === player.seat) ?? { id: player.seat, label: player.name };
}

function controls({ board, players, prompt, is_reading }, table) {
  const advice = prompt && listening(table, is_reading ? "“Referee, skip”" : "“Referee, play”");
  if (table.state.seat !== "host") return advice;
  const label = [icon("whistle"), board.turn ? "Play the turn" : "Draw the fixtures"];
  const main = { key: "main", kind: "primary big" };
  const ask = () => table.redraw((table.local.isAsking = true));
  // Skipping is another button, so that a second click on it cannot play the next turn.
  if (is_reading)
    return h(
      "div.row",
      advice,
      say(table, "Skip the reading", "skip", { key: "skip" }),
      button(label, null, { ...main, enabled: false }),
    );
  if (!prompt) return backToGames(table, main);
  return h(
    "div.row",
    advice,
    players.every((player) => player.is_ready)
      ? say(table, label, "play", main)
      : button(label, ask, { ...main, kind: "big" }),
  );
}

function anywayDialog({ board, players, is_reading }, table) {
  const missing = players.filter((player) => !player.is_ready).map(({ name }) => name);
  if (is_reading || !missing.length) table.local.isAsking = false;
  if (!table.local.isAsking) return null;
  const close = () => table.redraw((table.local.isAsking = false));
  const goOn = () => close(table.send({ say: "play anyway" }));
  const consequence = board.turn
    ? "An order counts only after its Yes. Each missing score will be the lowest left in its pool."
    : "They keep the club that was drawn for them.";
  return dialog(
    "Not everyone is ready",
    close,
    h("p.narrow", `Still to come: ${missing.join(", ")}. ${consequence}`),
    h("div.row", button("Play anyway", goOn, { kind: "primary" })),
  );
}
