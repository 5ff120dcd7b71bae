/** Every small way in which a house could change the HTML that it sends. The same seed gives the same mutants. */

import { parseHTML } from "linkedom";

const { document } = parseHTML("<html></html>");
const TAG = /<(\/?)([a-z]+)((?:"[^"]*"|'[^']*'|[^>"'])*)>/g;
const ATTRIBUTE = /\s([\w-]+)(?:="([^"]*)")?/g;
const NUMBER = /[+−]?\d[\d,]*(\.\d+)?/g;
const TARGETS = ["table-alarm", "proof-line", "verdict", "purse", "last-result", "slot-banker-0", "paid-tie"];
const FORGERIES = ['id="table-alarm"', 'data-proof="proved"', 'hx-swap-oob="true"', "hidden"];
const OPPOSITES = { player: "banker", banker: "player", tie: "player", yes: "no", no: "yes", win: "loss", loss: "win" };

/** Returns an element that holds the HTML. */
export function parse(html) {
  const holder = document.createElement("div");
  holder.innerHTML = html;
  return holder;
}

/** Does in Node what `beatsIn` does in a browser. */
export const beatsOf = (html) => [...parse(html).querySelectorAll("template[data-beat]")];

/** Yields what could stand in place of an attribute's value. */
function* otherValues(name, value, pick) {
  yield* ["", "x"];
  if (name === "data-into") yield* TARGETS;
  if (/^-?\d+$/.test(value))
    yield* [Number(value) + 1, Number(value) - 1, value * 2, -value, `${value}.01`, `${value}e0`];
  else if (/\d/.test(value)) {
    const digits = [...value.matchAll(/\d/g)];
    for (const { index } of [digits.at(-1), digits[pick(digits.length)]]) {
      yield value.slice(0, index) + ((Number(value[index]) + 1) % 10) + value.slice(index + 1);
    }
  }
  yield value.replace(/\b(player|banker|tie|yes|no|win|loss)\b/, (word) => OPPOSITES[word]);
}

/**
 * Yields `[how, html]` for each attribute changed or missing, number in the text changed, element missing, doubled or
 * dressed as one of the witness's own, and fragment sent to another target.
 */
export function* htmlMutants(html, pick) {
  const spliced = (start, end, text) => html.slice(0, start) + text + html.slice(end);
  const open = [];
  let textStart = 0;
  for (const { 0: tag, 1: closes, 2: name, 3: attributes, index } of html.matchAll(TAG)) {
    const end = index + tag.length;
    for (const { 0: number, index: offset } of html.slice(textStart, index).matchAll(NUMBER)) {
      const at = textStart + offset;
      const near = number.slice(0, -1) + ((Number(number.at(-1)) + 1) % 10);
      for (const other of [near, `${number}0`, number[0] === "−" ? `+${number.slice(1)}` : `−${number}`, ""]) {
        yield [`text ${number} at ${at}: "${other}"`, spliced(at, at + number.length, other)];
      }
    }
    textStart = end;
    for (const { 0: whole, 1: key, 2: value = "", index: offset } of attributes.matchAll(ATTRIBUTE)) {
      const at = index + 1 + name.length + offset;
      const how = `<${name} ${key}="${value.slice(0, 40)}"> at ${index}`;
      yield [`${how}: missing`, spliced(at, at + whole.length, "")];
      for (const other of new Set([...otherValues(key, value, pick)].map(String))) {
        if (other !== value) yield [`${how}: "${other}"`, spliced(at, at + whole.length, ` ${key}="${other}"`)];
      }
    }
    if (!closes) {
      const [forgery, at] = [FORGERIES[pick(FORGERIES.length)], index + 1 + name.length];
      yield [`<${name}> at ${index}: with ${forgery}`, spliced(at, at, ` ${forgery}`)];
      open.push(index);
    }
    if (closes || name === "input" || name === "img" || tag.endsWith("/>")) {
      const start = open.pop();
      yield [`<${name}> at ${start}: missing`, spliced(start, end, "")];
      yield [`<${name}> at ${start}: twice`, spliced(end, end, html.slice(start, end))];
    }
  }
}
