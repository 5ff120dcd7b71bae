import { make, one } from "../../dom.js";

let repeats = 0;

/**
 * Say something to a screen reader, even if it is what was said last.
 * @param {string} text
 */
export function announce(text) {
  // Some screen readers skip text that has not changed, so add a space to every other message.
  const ending = repeats++ % 2 ? "\u00a0" : "";
  one("#announcer").replaceChildren(make("p", {}, text.replace(/\s+/g, " ").trim() + ending));
}
