import { h } from "../dom.js";
import { choicesOf, setupForm, textInput } from "../form.js";
import { choice, field, toggle } from "../parts.js";

const WAYS = {
  box: ["With our box", "You play the cards. The host runs the timer, keeps Morale and talks you through each step."],
  builtin: ["On the screen", "The whole game, with voicecoach’s own cards."],
  timer: ["Only the timer", "A large clock, with time calls and a whistle."],
};

export function setup(table) {
  const offer = table.asked();
  if (!offer) return null;
  const usual = {
    cards: "box",
    players: "4",
    seconds: offer.seconds,
    events: true,
    deck: "",
    wake_word: offer.wake_word,
  };
  const [choices, set] = choicesOf(table, usual);
  const seconds = { type: "number", min: 1, max: offer.most_seconds, required: true, maxlength: null };
  return setupForm(
    () => table.begin({ ...choices, seconds: Number(choices.seconds) }),
    "Play",
    h("h2.title", "Set up the game"),
    choice(
      "How you play",
      "cards",
      Object.entries(WAYS).map(([way, [label]]) => [way, label]),
      choices.cards,
      set("cards"),
    ),
    h("p.muted", WAYS[choices.cards][1]),
    choices.cards !== "timer" &&
      field(
        "Players",
        textInput(choices.players, set("players"), { required: true }),
        "2 to 6, or their names round the table, with commas.",
      ),
    field("Seconds in a round", textInput(choices.seconds, set("seconds"), seconds)),
    choices.cards !== "timer" && toggle("Event cards", choices.events, set("events")),
    h(
      "details",
      h("summary", "More"),
      h(
        "div.pair",
        field("Wake word", textInput(choices.wake_word, set("wake_word"))),
        choices.cards === "builtin" && field("Your own deck’s file", textInput(choices.deck, set("deck"))),
      ),
    ),
  );
}
