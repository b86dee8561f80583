// The game on the screen: the locations, the hands, and playing a colour set by tapping.

import { h } from "../dom.js";
import { button, icon } from "../parts.js";
import { canAct, say } from "../talk.js";
import { BISCUIT, SetInHand } from "./set-in-hand.js";

export function cardTable({ game, verbs }, table) {
  const hand = canAct(table) ? game.hands.find((each) => each.to_play) : undefined;
  const set = SetInHand.of(table, hand);
  const held = game.phase === "playing" && set.held;
  const mayHeal = verbs.includes("self care") && canAct(table);
  return [
    h(
      "div.lasso-places",
      { tabindex: 0, role: "group", "aria-label": "Locations" },
      game.places.map((each) => place(each, game, set, held, mayHeal && each.takes_self_care, table)),
      selfCare(game, set, held),
    ),
    h(
      "div.lasso-hands",
      hand && handToPlay(hand, set, game.phase === "playing"),
      h("ul", { tabindex: 0, "aria-label": "Hands" }, inTurn(game.hands, hand).map(otherHand)),
    ),
  ];
}

function place(spot, game, set, held, mayHeal, table) {
  const { location, character, worth, effect, tiles } = spot;
  const name = character ?? location;
  const here = game.coaches.filter((coach) => {
    const movedTo = set.whereIs(coach);
    return movedTo ? movedTo === location : spot.coaches.includes(coach);
  });
  // Each coach has a slot of their own, so a second tap on a move lands on no other button.
  const coachSlot = (coach) =>
    h(
      "div",
      { key: coach },
      here.includes(coach)
        ? h("span.chip", icon("whistle"), coach)
        : held &&
            coach !== game.stuck &&
            button(`Move ${coach}`, () => set.use(1, location, coach), { "aria-label": `Move ${coach} to ${name}` }),
    );
  const mayGive = spot.takes.includes(held) && spot.listens_to.some((coach) => here.includes(coach));
  const tile = (colours, index) => {
    const words = colours.join(" ");
    const face = h(
      "span.trouble",
      { role: "img", "aria-label": `${words} tile` },
      colours.map((colour) => h(`span.hue-${colour}`, colour[0].toUpperCase())),
    );
    return h(
      "li",
      { key: index },
      mayHeal
        ? say(table, face, `self care ${location} ${words}`, { "aria-label": `Self Care: ${name}, ${words}` })
        : face,
    );
  };
  return h(
    "section.lasso-place",
    { key: location, "aria-label": name, class: { coached: here.length > 0, empty: !character } },
    h("p.where", location),
    h("div.who", h("h3", character ?? h("span.muted", "Nobody")), given(set, location)),
    character && h("p.hint", worth, effect && `. ${effect}`),
    character && h("ul.troubles", tiles.map(tile)),
    character && game.phase !== "round_over" && needs(spot),
    h("div.uses", game.coaches.map(coachSlot), giving(set, mayGive, location, name)),
  );
}

function needs({ needs, wilds }) {
  if (needs.length <= wilds) return h("p.needs", h("span.chip.good", icon("check"), "Needs nothing"));
  return h(
    "p.needs",
    h("span.muted.word", "Needs "),
    counted(needs).map(pile),
    wilds > 0 && h("span.muted", ` less ${wilds} wild`),
  );
}

function selfCare({ self_care, self_care_cost }, set, held) {
  return h(
    "section.lasso-place.self-care",
    { "aria-label": "Self Care" },
    h("div.who", h("h3", "Self Care"), given(set, null)),
    h("p.count", self_care),
    h("p.hint", `${self_care_cost} cards remove a tile`),
    h("div.uses", giving(set, held, null, "Self Care")),
  );
}

/** The cards of this play that are on their way there. */
function given(set, location) {
  const cards = set.givenTo(location);
  return cards.length > 0 && h("p.given", "+", counted(cards).map(pile));
}

function giving(set, mayGive, location, name) {
  const left = mayGive ? set.left(set.held) : 0;
  const give = (label, count) =>
    button(label, () => set.use(count, location), { kind: "primary", "aria-label": `${label} to ${name}` });
  return [h("div", left > 0 && give("One", 1)), h("div", left > 1 && give("All", left))];
}

function handToPlay({ player, cards }, set, isPlaying) {
  const colour = ([each]) => {
    const [count, name] = inWords(each, set.left(each)).split(" ");
    return button([h("b", count), " ", name], () => set.hold(each), {
      key: each,
      kind: `hue-${each} believe-card`,
      enabled: isPlaying && set.mayHold(each),
      "aria-pressed": set.held === each,
      "data-tap": `${player} ${each}`,
    });
  };
  return h(
    "section.to-play",
    { "aria-label": `${player} to play` },
    h("h3", player),
    h("p.muted", { role: "status" }, isPlaying ? nextTap(set) : "Paused"),
    h("div.colours", counted(cards).map(colour)),
    button(icon("undo"), () => set.startAgain(), { enabled: set.used.length > 0, "aria-label": "Start again" }),
    button("End turn", () => set.send(), { kind: "primary", enabled: isPlaying && set.isWhole }),
  );
}

function nextTap(set) {
  if (set.held) return `Where ${set.left(set.held) > 1 ? "do they" : "does it"} go?`;
  if (set.isWhole) return `End the turn, or add ${set.colour ? "Biscuits" : "a colour"}`;
  return "Choose a colour";
}

/** Whoever plays next comes first, since a phone may not have room for all. */
function inTurn(hands, hand) {
  const seat = hands.indexOf(hand);
  return [...hands.slice(seat + 1), ...hands.slice(0, Math.max(seat, 0))];
}

function otherHand({ player, count, cards }) {
  const hidden = count ? `${count} face down` : "no cards";
  return h(
    "li",
    { key: player },
    h("b", player),
    " ",
    cards?.length ? counted(cards).map(pile) : h("span.muted", hidden),
  );
}

function pile([colour, count]) {
  return h(
    `span.pile.hue-${colour}`,
    { key: colour, role: "img", "aria-label": inWords(colour, count) },
    count,
    colour === BISCUIT ? "★" : colour[0].toUpperCase(),
  );
}

function inWords(colour, count) {
  return `${count} ${colour !== BISCUIT ? colour : count === 1 ? "Biscuit" : "Biscuits"}`;
}

function counted(cards) {
  return [...new Set(cards)].map((colour) => [colour, cards.filter((card) => card === colour).length]);
}
