// The pieces that every page is made of.

import { h, isProps } from "./dom.js";
import { icon } from "./icons.js";

export { ticking, clock } from "./clock.js";
export { icon };

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const QR_MARGIN = 3;

/** One that is not enabled can still be focused, so the keyboard's place is never lost. */
export function button(label, onclick, { kind, enabled = true, ...props } = {}) {
  const state = enabled ? { onclick } : { "aria-disabled": true };
  return h("button", { type: "button", class: kind, ...state, ...props }, label);
}

export function panel(title, ...children) {
  const props = isProps(children[0]) ? children.shift() : {};
  return h("section.panel", { "aria-label": title, ...props }, h("h2", title), children);
}

export function field(label, control, hint) {
  return h("label.field", h("span.label", label), control, hint && h("span.hint", hint));
}

/** `options` are pairs of a value and its label. */
export function choice(legend, name, options, value, onchange) {
  const radio = (each) =>
    h("input", { type: "radio", name, checked: each === value, onchange: () => onchange(each) });
  return h(
    "fieldset.choice",
    h("legend.label", legend),
    h(
      "div",
      options.map(([each, label]) => h("label", { key: each }, radio(each), h("span", label))),
    ),
  );
}

export function select(options, value, onchange, props = {}) {
  const chosen = (event) => onchange(options[event.target.selectedIndex][0]);
  return h(
    "select",
    { value, onchange: chosen, ...props },
    options.map(([each, label]) => h("option", { key: each, value: each }, label)),
  );
}

export function toggle(label, checked, onchange, hint) {
  return h(
    "label.toggle",
    h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked) }),
    h("span", label, hint && [" ", h("span.hint", hint)]),
  );
}

export function meter(label, share, props = {}) {
  const within = Math.min(Math.max(share, 0), 1);
  const values = {
    "aria-valuemin": 0,
    "aria-valuemax": 100,
    "aria-valuenow": Math.round(within * 100),
  };
  return h("span.meter", {
    role: "meter",
    "aria-label": label,
    ...values,
    style: { "--share": within },
    ...props,
  });
}

export function die(number, props = {}) {
  const pip = (place) =>
    h("circle", { cx: 5 + (place % 3) * 5, cy: 5 + Math.floor(place / 3) * 5, r: 1.8 });
  return h(
    "svg.die",
    { viewBox: "0 0 20 20", role: "img", "aria-label": `The die shows ${number}`, ...props },
    h("rect", { width: 20, height: 20, rx: 3.5 }),
    PIPS[number - 1].map(pip),
  );
}

/** `rows` are strings, with a 1 for each dark module. */
export function qr(rows, label) {
  const size = rows.length + 2 * QR_MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return h(
    "svg.qr",
    { viewBox: `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`, role: "img", "aria-label": label },
    h("path", { d: runs.join("") }),
  );
}

/** Modal for as long as it is drawn. `onclose` must stop drawing it. */
export function dialog(title, onclose, ...children) {
  // Closing it properly gives the focus back to whatever opened it.
  const close = (event) => event.target.closest("dialog").close();
  return h(
    "dialog",
    { key: title, "aria-label": title, onmount: (element) => element.showModal(), onclose },
    h("div.spread", h("h2", title), button([icon("cross"), "Close"], close, { kind: "quiet" })),
    children,
    h("div.news.visually-hidden", { role: "log" }),
  );
}

/** What was heard and ruled, newest first. It is no live region: pages announce what matters. */
export function feed(entries, label = "Latest first") {
  const entry = ({ id, time, label, text, team, tone, action }) =>
    h(
      "li",
      { key: id, class: [team, tone].filter(Boolean).join(" ") },
      time && h("span.time", time, " "),
      h("span.text", label && [h("b.tag", label), " "], text),
      action,
    );
  return h("ol.feed.scroll", { tabindex: 0, "aria-label": label }, entries.map(entry));
}
