// Choosing the host computer's microphones, for coaches who use no phone.

import { h } from "../dom.js";
import { field, select } from "../parts.js";

// No device has such a name.
const RIGHT_CHANNEL = "\tright";

export function microphoneChoice(table) {
  const { devices = [], chosen = [], stereo } = table.state.microphones ?? {};
  const [first = "", second = ""] = chosen;
  const names = [...new Set([...devices, ...chosen])];
  if (!names.length) {
    return h("p.hint", "This computer has no microphone.");
  }
  const use = (wanted, isStereo = false) =>
    table.attempt(table.useMicrophones(wanted.filter(Boolean), isStereo));
  const useForBlue = (name) => (name === RIGHT_CHANNEL ? use([first], true) : use([first, name]));
  const options = names.map((name) => [name, name]);
  const forBlue = [
    ["", "The same one"],
    [RIGHT_CHANNEL, "Its right channel"],
    ...options.filter(([name]) => name !== first),
  ];
  return h(
    "div.microphones",
    field(
      "Microphone",
      select([["", "Phones only"], ...options], first, (name) => use([name])),
    ),
    first && field("And for blue", select(forBlue, stereo ? RIGHT_CHANNEL : second, useForBlue)),
  );
}
