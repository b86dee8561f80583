// Choosing who trains and at what, beside that coach's progress.

import { h } from "../dom.js";
import { choicesOf, setupForm, textInput } from "../form.js";
import { choice, field, select, toggle } from "../parts.js";
import { capitalised } from "../talk.js";
import { progress } from "./progress.js";

const DRILLS = [
  ["", "Workout"],
  ["names", "Names"],
  ["scheme", "Scheme"],
  ["discipline", "Discipline"],
];
const SIDES = [
  ["junior", "Junior: easy"],
  ["senior", "Senior: tongue-twisters"],
];
const TIMERS = [
  [1, "Usual"],
  [2, "Double"],
  [3, "Triple"],
];
const SOMEONE_NEW = "";

export function setup(table) {
  const offer = table.asked();
  if (!offer) return null;
  const { profiles, teams, levels } = offer;
  const habits = (profile) => ({
    known: profile?.name ?? SOMEONE_NEW,
    team: profile?.team ?? offer.first_team,
    side: profile?.side ?? "junior",
    level: profile?.level ?? 1,
  });
  const [choices, set] = choicesOf(table, {
    ...habits(profiles[0]),
    name: "",
    drill: "",
    timers: 1,
    narrated: false,
    hasOwnSchemes: false,
  });
  const chooseCoach = (name) =>
    table.redraw(Object.assign(choices, habits(profiles.find((each) => each.name === name))));
  const record = choices.known && table.asked({ profile: choices.known });
  const cards = [...new Set([...teams, choices.team])].map((team) => [team, capitalised(team.split(/[\\/]/).at(-1))]);
  return h(
    "div.drill-setup.fill",
    setupForm(
      () => table.begin(chosen(choices)),
      "Train",
      h("h2.title", "Choose a drill"),
      h(
        "div.pair",
        profiles.length > 0 &&
          field(
            "Coach",
            select(
              [...profiles.map(({ name }) => [name, name]), [SOMEONE_NEW, "Someone new"]],
              choices.known,
              chooseCoach,
            ),
          ),
        !choices.known && field("Your name", textInput(choices.name, set("name"), { required: true })),
      ),
      choice("Drill", "drill", DRILLS, choices.drill, set("drill")),
      h(
        "div.pair",
        field("Team", select(cards, choices.team, set("team"))),
        choices.drill === "scheme" &&
          field(
            "Level",
            select(
              levels.map((title, index) => [index + 1, `${index + 1}. ${title}`]),
              choices.level,
              set("level"),
            ),
          ),
      ),
      choice("Names", "side", SIDES, choices.side, set("side")),
      choice("Time to answer", "timers", TIMERS, choices.timers, set("timers")),
      toggle("Tell me everything that the screen shows", choices.narrated, set("narrated")),
      offer.has_own_schemes && toggle("The Scheme cards from my box", choices.hasOwnSchemes, set("hasOwnSchemes")),
    ),
    record && progress(record),
  );
}

function chosen({ known, name, drill, team, side, level, timers, narrated, hasOwnSchemes }) {
  const schemes = hasOwnSchemes ? "box" : "builtin";
  return {
    profile: known || name,
    drill: drill || null,
    team,
    side,
    level: drill === "scheme" ? level : null,
    timers,
    narrated,
    schemes,
  };
}
