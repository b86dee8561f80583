// The seats' QR codes, and who has joined.

import { announce, h } from "./dom.js";
import { button, icon } from "./parts.js";
import { windowLink } from "./window.js";

const ROOMY_SEATS = 9;

export function seatCard(seat, table) {
  const { lan, seat: own } = table.state;
  const again = () => table.attempt(table.newCode(seat.id));
  const named = (text) => [text, h("span.visually-hidden", ` for ${seat.label}`)];
  return h(
    "div.seat",
    { key: seat.id },
    seat.code && lan
      ? h("img.qr", { src: seat.qr, alt: `QR code for ${seat.label}` })
      : h(
          "div.seat-mark",
          { class: presence(seat).tone },
          icon(seat.taken ? presence(seat).mark : "phone"),
        ),
    h(
      "div.seat-words",
      h("b", seat.label),
      seatChip(seat),
      seat.connected &&
        seat.hears === "room" &&
        !seat.streaming &&
        h("span.hint", "Its microphone is off."),
      seat.code && lan && h("span.code", h("span.visually-hidden", "Code "), seat.code),
      windowLink(seat, table),
      seat.taken && own === "host" && button(named("New code"), again),
    ),
  );
}

export function seatChip(seat) {
  const { text, tone, mark } = presence(seat);
  return h("span.chip", { class: tone }, icon(mark), text);
}

function presence({ taken, connected, streaming }) {
  if (streaming) return { text: "Microphone on", tone: "good", mark: "mic" };
  if (connected) return { text: "Joined", tone: "good", mark: "check" };
  if (taken) return { text: "Not connected", tone: "warn", mark: "warning" };
  return { text: "Not joined", mark: "phone" };
}

/** Tells a screen reader who has come and gone. */
export function announceSeats(before, seats) {
  for (const seat of seats) {
    const earlier = before.find(({ id }) => id === seat.id);
    if (earlier && presence(earlier).text !== presence(seat).text)
      announce(`${seat.label}: ${presence(seat).text}.`);
  }
}

export function howToJoin({ lan, address }) {
  if (!lan) {
    return h(
      "p",
      "Only this computer can join. For phones, start with ",
      h("b.code", "voicecoach table --lan"),
      ".",
    );
  }
  return h(
    "ol.joining-steps",
    h("li", "Use the same Wi-Fi. Scan your code, or type it in at ", h("b.code", address)),
    h(
      "li",
      "The phone warns that the page is not private, as this computer made its own certificate. Tap Advanced or Show details, and go on.",
    ),
  );
}

export function everySeat(table) {
  const seats = table.state.seats.filter((seat) => seat.id !== "host");
  return [
    howToJoin(table.state),
    h(
      "div.columns.seats",
      { class: { many: seats.length > ROOMY_SEATS } },
      seats.map((seat) => seatCard(seat, table)),
    ),
  ];
}
