// Giving a set's order by tapping. It counts only after a yes to its read-back.

import { h } from "../dom.js";
import { button, choice, field, icon, select } from "../parts.js";
import { say } from "../talk.js";

const VENUES = ["at home to", "away to"];
const NO_EVENT = 0;

export function orders({ board, sheet }, isReady, table) {
  const { local } = table;
  // Once an order is taken, the games master moves on to the set that still needs one.
  const standing = JSON.stringify(sheet.sets.map(({ order }) => order));
  if (local.standing !== standing) Object.assign(local, { standing, set: sheet.in_hand });
  const open = sheet.sets.find(({ order }) => order.set === local.set);
  const tab = ({ order }) => [order.set, [!order.goals.includes(null) && icon("check"), `Set ${order.set}`]];
  return [
    choice("Set", "set", sheet.sets.map(tab), local.set, (set) => table.redraw((local.set = set))),
    orderForm(open, board.table.map(({ team }) => team).sort(), table),
    !isReady &&
      sheet.sets.some(({ ordered }) => ordered) &&
      say(table, "Done: give my lowest scores for the rest", "done", { kind: "quiet" }),
  ];
}

function orderForm({ order, ordered, teams, events }, league, table) {
  const tapped = tappedFor(order, table.local);
  const set = (name) => (value) => table.redraw((tapped[name] = value));
  const score = ({ team, opponents, left }, venue) => {
    const options = Object.entries(left).map(([goals, count]) => [
      Number(goals),
      [h("b", goals), h("small", ` ${count} left`)],
    ]);
    const legend = [h("b", team), ` ${VENUES[venue]} ${opponents}`];
    return h("div.scores-left", choice(legend, `goals-${venue}`, options, tapped[venue], set(venue)));
  };
  const card = events.find(({ number }) => number === tapped.card);
  const play = card ? [card.number, tapped.on] : null;
  const goals = [tapped[0], tapped[1]];
  const isChanged = JSON.stringify([goals, play]) !== JSON.stringify([order.goals, order.play]);
  const isWhole = !goals.includes(null) && (!card || Boolean(tapped.on));
  return h(
    "section.panel.order-form",
    { key: order.set, "aria-label": `Set ${order.set}` },
    teams.map(score),
    field(
      "Event",
      select(
        [[NO_EVENT, "No event"], ...events.map(({ number, title }) => [number, title])],
        card?.number ?? NO_EVENT,
        set("card"),
      ),
      card?.effect,
    ),
    card &&
      field(
        "On which team",
        select([["", "Choose a team"], ...league.map((team) => [team, team])], tapped.on, set("on")),
      ),
    button(
      ordered && !isChanged ? "Order given" : "Give the order",
      () => table.send({ set: order.set, goals, play }),
      {
        kind: "primary big",
        enabled: isWhole && isChanged,
      },
    ),
    ordered && isChanged && h("p.notice.warn", icon("warning"), `Not given yet. Your order is still ${ordered}`),
  );
}

/** What has been tapped starts again from the order that stands, whenever that changes. */
function tappedFor(order, local) {
  const [card, on] = order.play ?? [NO_EVENT, ""];
  const kept = (local.tapped ??= {});
  return (kept[JSON.stringify(order)] ??= { 0: order.goals[0], 1: order.goals[1], card, on });
}
