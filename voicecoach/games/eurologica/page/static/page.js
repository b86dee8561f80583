// Eurologica: the results and the table for the room, and a private sheet for each phone.

import { h } from "../dom.js";
import { choicesOf, setupForm, textInput } from "../form.js";
import { choice, field, toggle } from "../parts.js";
import { bigScreen } from "./big-screen.js";
import { phone } from "./phone.js";

export function page(view, table) {
  return (view.sheet ? phone : bigScreen)(view, table);
}

export function setup(table) {
  const [choices, set] = choicesOf(table, { players: "", win_points: 3, play_on: false });
  return setupForm(
    () => table.begin(choices),
    "Start the season",
    h("h2.title", "A new season"),
    h(
      "p.muted",
      "Each of you secretly owns one of eight teams, and fixes the scores from your own phone. The owner of the highest team wins.",
    ),
    field(
      "Players",
      textInput(choices.players, set("players"), { required: true, placeholder: "Ana, Ben" }),
      "One to four names, with commas. Computers take the other seats.",
    ),
    choice(
      "Points for a win",
      "win-points",
      [
        [3, "Three"],
        [2, "Two"],
      ],
      choices.win_points,
      set("win_points"),
    ),
    toggle("Play on", choices.play_on, set("play_on"), "Events go on after Stalemate or Settle for a point."),
  );
}
