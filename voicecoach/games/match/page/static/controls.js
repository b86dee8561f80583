// The host's buttons and keys. Each sends a line that could be typed in the terminal.

import { openDialog } from "../bar.js";
import { h } from "../dom.js";
import { recalled, remember } from "../memory.js";
import { button, dialog, field, icon, toggle } from "../parts.js";
import { schemeCard } from "./scheme.js";
import { TEAMS, titled } from "./scorebug.js";

const FACES = [1, 2, 3, 4, 5, 6];
const SHIRTS = [...FACES, 7];

let keysGoTo = null;

/** Gives a maker of buttons, each enabled while the rules would take its verb. */
function commander(view, table, after = () => {}) {
  return (label, verb, rest = "", props = {}) => {
    const say = `${verb} ${rest}`.trim();
    const send = (event) => {
      after(event);
      table.send({ say });
    };
    return button(label, send, { key: say, enabled: view.commands.includes(verb), ...props });
  };
}

function show(table, name) {
  table.local.dialog = name;
  table.redraw();
}

/** What the referee is waiting for. */
export function nextSteps(view, table) {
  const command = commander(view, table);
  const [first, other] = [{ kind: "primary big" }, { kind: "big" }];
  if (view.is_confirming) {
    return [
      command("Yes", "yes", "", { ...first, enabled: true }),
      command("No", "no", "", { ...other, enabled: true }),
    ];
  }
  switch (view.phase) {
    case "kick_off":
      return [
        command([icon("whistle"), "Kick off"], "kick off", "", first),
        !view.has_begun && [
          button("How to set up", () => show(table, "briefing")),
          moreButton(table),
        ],
      ];
    case "paused":
      return command([icon("play"), "Play on"], "play on", "", first);
    case "whose_shot":
      return [
        TEAMS.map((team) => command(titled(team), "shot by", team, { kind: `big ${team}` })),
        command("Nobody", "play on", "", other),
      ];
    case "verifying":
      return [
        command([icon("check"), "Correct"], "correct", "", first),
        command([icon("cross"), "Wrong"], "wrong", "", other),
        view.check?.has_squares_to_show && command([icon("card"), "Show the squares"], "check"),
        command("Nobody shot", "play on"),
      ];
    case "rolling":
      return FACES.map((face) =>
        command(face, "roll", face, { kind: "big face", "aria-label": `Roll ${face}` }),
      );
    case "full_time":
      return [
        command("Rematch", "rematch", "", first),
        button(
          "New match",
          () => table.attempt(table.leave().then(() => table.choose("match"))),
          other,
        ),
      ];
  }
}

export function controls(view, table) {
  keysGoTo = table;
  if (!view.has_begun) return null;
  const command = commander(view, table);
  const shoot = (team) =>
    button(`${titled(team)} shoots`, () => table.send({ say: `${team} shoots` }), {
      kind: team,
      enabled: view.commands.includes("shoots"),
    });
  const against = (team) =>
    h(
      `div.against.${team}`,
      h("span.label", { "aria-hidden": true }, `Against ${team}`),
      ["foul", "penalty"].map((what) =>
        command(titled(what), `${what} against`, team, {
          "aria-label": `${titled(what)} against ${team}`,
        }),
      ),
    );
  return h(
    "section.controls",
    { "aria-label": "Commands" },
    command([icon("undo"), view.overrulings.overrule ?? "Overrule"], "overrule", "", {
      kind: "overrule",
    }),
    command([icon("pause"), "Pause"], "pause"),
    TEAMS.map(shoot),
    TEAMS.map(against),
    moreButton(table),
  );
}

function moreButton(table) {
  return button("More", () => show(table, "more"), { "aria-haspopup": "dialog" });
}

/** For a table that disputes the ruling on show. */
export function disputeButtons(view, table) {
  if (view.is_confirming || !["foul", "replay"].includes(view.headline?.kind)) return null;
  const command = commander(view, table);
  const allow = view.overrulings["allow that"];
  return [command("Why?", "why"), allow && command(allow, "allow that")];
}

/** The sound stays on the host's computer, and is played by its speaker. */
export function replayButton({ ruling, text }, view, table) {
  if (!view.replays?.includes(ruling)) return null;
  return button([icon("play"), "Replay"], () => table.send({ replay: ruling }), {
    kind: "quiet",
    "aria-label": `Replay: ${text}`,
  });
}

/** For coaches who have no phone. */
export function schemeButtons(view, table) {
  const { seats } = table.state;
  const phoneless = seats.filter(({ id, taken }) => TEAMS.includes(id) && !taken);
  if (!view.commands.includes("show") || view.result || view.check || !phoneless.length)
    return null;
  const command = commander(view, table);
  return h(
    "div.row.peeks",
    phoneless.map(({ id }) => command([icon("card"), `Show ${id}'s scheme`], "show", id)),
    // After an exoneration, the team's only phone may be the old coach's.
    table.state.lan &&
      view.has_begun &&
      phoneless.some(({ id }) => seats.some((each) => each.taken && each.id.startsWith(`${id}-`))) &&
      button([icon("phone"), "The coach's code"], () => openDialog(table, "join")),
  );
}

export function controlsDialog(view, table) {
  const close = () => show(table, null);
  if (view.peek) {
    const title = `${titled(view.peek.team)} coach only: everyone else, look away`;
    return dialog(
      title,
      () => table.send({ hide: true }),
      h("div.peek", schemeCard({ ...view, ...view.peek }, table)),
    );
  }
  if (table.local.dialog === "briefing") {
    return dialog(
      "How to set up",
      close,
      h(
        "ol.briefing",
        view.briefing.map((step) => h("li", step)),
      ),
    );
  }
  return table.local.dialog === "more" && dialog("More commands", close, moreCommands(view, table));
}

function moreCommands(view, table) {
  const leave = (event) => event.target.closest("dialog").close();
  const command = commander(view, table, leave);
  const group = (title, ...buttons) => h("div.stack", h("h3.label", title), h("div.row", buttons));
  const forTeam = (team) => {
    const { coach, players } = view.teams[team];
    const takeover = (player) =>
      command(`Exonerate ${team} for ${player}`, "exonerate", `${team} for ${player}`);
    return group(
      `${titled(team)} team`,
      command(`Names for ${team}`, "names for", team),
      command(`Show ${team}`, "show", team),
      command(`Exonerate ${team}`, "exonerate", team),
      view.overrulings[`overrule ${team}`] &&
        command(view.overrulings[`overrule ${team}`], "overrule", team),
      coach && players.length > 1 && players.map(takeover),
    );
  };
  const typed = (event) => {
    event.preventDefault();
    leave(event);
    table.send({ say: event.target.elements.line.value });
  };
  return [
    h(
      "div.columns.more",
      group(
        "Ask the referee",
        ["score", "repeat", "why", "replay", "help"].map((verb) => command(titled(verb), verb)),
        view.overrulings["allow that"] && command(view.overrulings["allow that"], "allow that"),
      ),
      group(
        "Who is number…",
        SHIRTS.map((shirt) =>
          command(shirt, "who is number", shirt, {
            kind: "face",
            "aria-label": `Who is number ${shirt}`,
          }),
        ),
      ),
      TEAMS.map(forTeam),
    ),
    h(
      "form.typed",
      { onsubmit: typed },
      field(
        "Type a call or a command",
        h("input", {
          name: "line",
          required: true,
          maxlength: 200,
          autocomplete: "off",
          placeholder: "red: pass",
        }),
      ),
      h("button", "Send"),
    ),
    toggle(
      "Single keys give commands",
      recalled("keys", true),
      (isOn) => remember("keys", isOn),
      "K kicks off, P pauses, O overrules, and H lists the rest.",
    ),
  ];
}

addEventListener("keydown", (event) => {
  const table = keysGoTo;
  const isPlain =
    event.key?.length === 1 &&
    event.key !== " " &&
    !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (!isPlain || table?.state.game !== "match" || !recalled("keys", true)) return;
  if (document.querySelector("dialog[open]") && !table.state.view?.peek) return;
  const key = event.key.toLowerCase();
  if (key === "q") openDialog(table, "leave");
  else table.send({ key });
});
