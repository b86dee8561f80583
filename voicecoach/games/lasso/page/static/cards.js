// The game on the screen: the locations, the hands, and playing a colour set by tapping.

import { h } from "../dom.js";
import { button, icon } from "../parts.js";
import { canAct, say } from "../talk.js";
import { BISCUIT, SetInHand } from "./set-in-hand.js";

export function cardTable({ game, verbs }, table) {
  const hand = game.hands.find((each) => each.to_play);
  const mayPlay = game.phase === "playing" && canAct(table);
  const set = SetInHand.of(table, mayPlay && hand);
  const mayHeal = verbs.includes("self care") && canAct(table);
  return [
    h(
      "div.lasso-places",
      game.places.map((each) => place(each, game, set, mayHeal, table)),
      selfCare(game, set),
    ),
    h(
      "div.lasso-hands",
      mayPlay && hand && handToPlay(hand, set),
      h("ul", game.hands.filter((each) => !mayPlay || each !== hand).map(otherHand)),
    ),
  ];
}

function place(spot, game, set, mayHeal, table) {
  const { location, character, worth, effect, tiles } = spot;
  const name = character ?? location;
  const coaches = game.places.flatMap((each) =>
    each.coaches.map((coach) => [coach, set.whereIs(coach) ?? each.location]),
  );
  const here = coaches.filter(([, at]) => at === location).map(([coach]) => coach);
  const others = coaches
    .filter(([, at]) => at !== location)
    .map(([coach]) => coach)
    .sort();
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
    { key: location, "aria-label": name, class: { coached: here.length > 0 } },
    h("p.where", location),
    h(
      "div.who",
      h("h3", character ?? h("span.muted", "Nobody")),
      here.map((coach) => h("span.chip", { key: coach }, icon("whistle"), coach)),
    ),
    character && h("p.hint", worth, effect && `. ${effect}`),
    character && h("ul.troubles", tiles.map(tile)),
    character && game.phase !== "round_over" && needs(spot),
    set.isOpen &&
      h(
        "div.uses",
        character && here.length > 0 && giving(set, location, name),
        others.map((coach) =>
          button(`Move ${coach}`, () => set.use(1, location, coach), {
            key: coach,
            "aria-label": `Move ${coach} to ${name}`,
          }),
        ),
      ),
  );
}

function needs({ needs, wilds }) {
  if (needs.length <= wilds) return h("p.needs", h("span.chip.good", icon("check"), "Needs nothing"));
  return h(
    "p.needs",
    h("span.muted", "Needs "),
    counted(needs).map(pile),
    wilds > 0 && h("span.muted", ` less ${wilds} wild`),
  );
}

function selfCare({ self_care, self_care_cost }, set) {
  return h(
    "section.lasso-place.self-care",
    { "aria-label": "Self Care" },
    h("h3", "Self Care"),
    h("p.count", self_care),
    h("p.hint", `${self_care_cost} cards remove a tile`),
    set.isOpen && h("div.uses", giving(set, null, "Self Care")),
  );
}

function giving(set, location, name) {
  const give = (label, count) =>
    button(label, () => set.use(count, location), { key: label, kind: "primary", "aria-label": `${label} to ${name}` });
  return [set.left.length > 1 && give("One", 1), give(set.left.length > 1 ? "All" : "Give", set.left.length)];
}

function handToPlay({ player, cards }, set) {
  const colour = ([each, count]) =>
    button(inWords(each, count), () => set.choose(each), {
      key: each,
      kind: `hue-${each} believe-card`,
      "aria-pressed": set.colour === each,
    });
  const biscuits = cards.filter((card) => card === BISCUIT).length;
  const mayAdd = set.isOpen && set.colour !== BISCUIT && biscuits > 0;
  return h(
    "section.to-play.row",
    { "aria-label": `${player} to play` },
    h("h3", player),
    counted(cards).map(colour),
    mayAdd && button("Add a Biscuit", () => set.addBiscuit(), { enabled: set.biscuits < biscuits }),
    h(
      "p",
      { role: "status" },
      set.isOpen ? ["To place: ", counted(set.left).map(pile)] : h("span.muted", "Choose a colour"),
    ),
    set.hasBegun && button([icon("undo"), "Start again"], () => set.choose(set.colour), { kind: "quiet" }),
  );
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
  return `${count} ${colour !== BISCUIT ? colour : count > 1 ? "Biscuits" : "Biscuit"}`;
}

function counted(cards) {
  return [...new Set(cards)].map((colour) => [colour, cards.filter((card) => card === colour).length]);
}
