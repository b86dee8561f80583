// The bar along the top of every page, and the dialogs that it opens.

import { cameraButton } from "./camera/camera.js";
import { h } from "./dom.js";
import { button, dialog, icon } from "./parts.js";
import { rulesButton, rulesDialog } from "./rules.js";
import { everySeat } from "./seats.js";
import { backToTheTable, windowSeat } from "./window.js";

export function isBigScreen({ seat }) {
  return seat === "host" || seat === "screen";
}

export function bar(table) {
  const { state } = table;
  const game = state.game ?? table.chosen;
  const title =
    (isBigScreen(state) ? game && titleOf(game, state) : state.seat && state.label) || "voicecoach";
  const pageTitle = title === "voicecoach" ? title : `${title} · voicecoach`;
  if (document.title !== pageTitle) document.title = pageTitle;
  const open = (name) => () => openDialog(table, name);
  const [isHost, notices] = [state.seat === "host", (isBigScreen(state) && state.notices) || []];
  return h(
    "header.bar",
    { class: { own: !isBigScreen(state) } },
    h("h1", h("span.logo", icon("whistle")), h("span", title)),
    state.status === "lost" && h("p.chip.lost", icon("warning"), "Connection lost. Trying again…"),
    state.status === "open" &&
      !(isBigScreen(state) || windowSeat) &&
      h("p.chip.good", icon("check"), h("span", "Connected")),
    !isBigScreen(state) && state.seat && state.seat !== "camera" && cameraButton(table),
    !isBigScreen(state) && rulesButton(table, open("rules")),
    backToTheTable(),
    game &&
      notices.length > 0 &&
      button([icon("warning"), h("span", notices.join(" "))], open("notices"), {
        kind: "quiet notices",
      }),
    state.status !== "unseated" &&
      isBigScreen(state) &&
      h(
        "nav.row",
        { "aria-label": "Table" },
        cameraButton(table),
        rulesButton(table, open("rules")),
        button([icon("phone"), "Join"], open("join"), { kind: "quiet" }),
        document.fullscreenEnabled &&
          button([icon("screen"), "Full screen"], toggleFullScreen, { kind: "quiet roomy" }),
        isHost &&
          table.chosen &&
          button([icon("undo"), "Games"], () => table.choose(null), { kind: "quiet" }),
        isHost && state.game && button([icon("cross"), "Leave"], open("leave"), { kind: "quiet" }),
      ),
  );
}

export function openDialog(table, name) {
  table.local.barDialog = name;
  table.redraw();
}

export function barDialog(table) {
  const close = () => openDialog(table, null);
  switch (table.local.barDialog) {
    case "join":
      return dialog("Join the table", close, everySeat(table));
    case "rules":
      return rulesDialog(table, close);
    case "notices":
      return dialog("Notices", close, noticeList(table.state));
    case "leave":
      return dialog(
        "Leave this game?",
        close,
        h(
          "p.narrow",
          "The table goes back to the list of games. An unfinished match or season is saved there.",
        ),
        h(
          "div.row",
          button("Leave the game", () => table.attempt(table.leave()), { kind: "primary" }),
        ),
      );
  }
}

export function noticeList({ notices = [] }) {
  return notices.map((text) => h("p.notice.warn", { key: text }, icon("warning"), text));
}

export function titleOf(game, { games }) {
  return games?.find(({ name }) => name === game)?.title;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
