// Choosing who trains and at what, beside that coach's progress.

import { h } from "../dom.js";
import { choicesOf, setupForm, textInput } from "../form.js";
import { choice, field, select, toggle } from "../parts.js";
import { asked, coachEditor, unusableHistory } from "./coaches.js";
import { progress } from "./progress.js";

const DRILLS = [
  ["", "Workout"],
  ["names", "Names"],
  ["scheme", "Scheme"],
  ["discipline", "Discipline"],
  ["duel", "Duel"],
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
  const offer = asked(table);
  if (!offer) return null;
  if (offer.problem) return unusableHistory(table, offer);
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
    rival: profiles[1]?.name ?? SOMEONE_NEW,
    rivalName: "",
    rivalSide: profiles[1]?.side ?? "senior",
    drill: "",
    timers: 1,
    narrated: false,
    hasOwnSchemes: false,
  });
  const profileOf = (name) => profiles.find((each) => each.name === name);
  const chooseCoach = (name) => table.redraw(Object.assign(choices, habits(profileOf(name))));
  const chooseRival = (rival) =>
    table.redraw(Object.assign(choices, { rival, rivalSide: profileOf(rival)?.side ?? "senior" }));
  // A choice may have outlived its coach.
  if (choices.known && !profileOf(choices.known)) Object.assign(choices, habits(profiles[0]));
  const rivals = profiles.filter(({ name }) => name !== choices.known);
  if (choices.rival && !rivals.includes(profileOf(choices.rival))) choices.rival = SOMEONE_NEW;
  const record = choices.known && asked(table, { profile: choices.known });
  if (record?.problem) return unusableHistory(table, record);
  const cards = [...new Set([...teams, choices.team])].map((team) => [team, offer.nations[team] ?? team]);
  const isDuel = choices.drill === "duel";
  const who = (label, among, known, choose, question, key) =>
    h(
      "div.pair",
      among.length > 0 &&
        field(label, select([...among.map(({ name }) => [name, name]), [SOMEONE_NEW, "Someone new"]], known, choose)),
      !known && field(question, textInput(choices[key], set(key), { required: true })),
    );
  return h(
    "div.drill-setup.fill",
    setupForm(
      () => begin(choices, table),
      isDuel ? "Start the duel" : "Train",
      h("h2.title", { class: { "visually-hidden": isDuel } }, "Choose a drill"),
      who("Coach", profiles, choices.known, chooseCoach, "Your name", "name"),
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
      isDuel && [
        who("Against", rivals, choices.rival, chooseRival, "The other coach’s name", "rivalName"),
        choice("Their names", "rival-side", SIDES, choices.rivalSide, set("rivalSide")),
      ],
      !isDuel && choice("Time to answer", "timers", TIMERS, choices.timers, set("timers")),
      toggle("Tell me everything that the screen shows", choices.narrated, set("narrated")),
      !isDuel && offer.has_own_schemes && toggle("The Scheme cards from my box", choices.hasOwnSchemes, set("hasOwnSchemes")),
    ),
    record && progress(record, coachEditor(table, choices.known, (name) => name && (choices.known = name))),
  );
}

function begin(choices, table) {
  const { known, name, drill, rival, rivalName, rivalSide } = choices;
  const isDuel = drill === "duel";
  const newcomers = [...(known ? [] : [name]), ...(isDuel && !rival ? [rivalName] : [])];
  const duel = isDuel ? { drill: null, against: rival || rivalName, against_side: rivalSide } : {};
  const checked = newcomers.length ? table.ask("drills", { new: newcomers }) : Promise.resolve();
  table.attempt(checked.then(() => table.begin({ ...chosen(choices), ...duel })));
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
