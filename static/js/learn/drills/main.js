/** Runs a round of a drill or the timed test: one question at a time, and then the result. */

import { all, one } from "../../dom.js";
import { preferences } from "../../preferences.js";
import { _ } from "../../words.js";
import { awaitAnswer } from "./question.js";
import { noteScore, scoresOf, setScores } from "./scores.js";
import { Stopwatch } from "./stopwatch.js";

/** @typedef {import("./scores.js").Score} Score */

const TICK_MS = 250;

const root = one("[data-drill]");
const stage = one("[data-stage]");
const drill = [root.dataset.drill, root.dataset.kind].filter(Boolean).join(".");
const templates = /** @type {HTMLTemplateElement[]} */ (all("template[data-question]"));
const stopwatch = new Stopwatch();
/** @type {HTMLElement[]} */
const mistakes = [];
let waiting = false;

function tick() {
  stopwatch.tick(performance.now(), waiting && !document.hidden);
  const seconds = Math.floor(stopwatch.elapsedMs / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  for (const clock of all("[data-clock]", root)) clock.textContent = time;
}

/** @type {(index: number, takeFocus?: boolean) => void} */
function ask(index, takeFocus = true) {
  const question = one("form", document.importNode(templates[index].content, true));
  stage.replaceChildren(question);
  one("[data-track]").hidden = false;
  one("[data-position]").textContent = `${index + 1} / ${templates.length}`;
  awaitAnswer(question, (right) => {
    waiting = false;
    tick();
    all("[data-pip]")[index].className = right ? "right" : "wrong";
    if (!right) mistakes.push(question);
    if (index + 1 === templates.length) noteScore(drill, score());
  });
  one("[data-next]", question).addEventListener("click", () => (index + 1 < templates.length ? ask(index + 1) : end()));
  if (takeFocus) {
    (question.querySelector("input") ?? one(".drill-prompt", question)).focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
  }
  waiting = true;
  tick();
}

/** @type {() => Score} */
function score() {
  return { right: templates.length - mistakes.length, asked: templates.length, ms: Math.round(stopwatch.elapsedMs) };
}

/** @type {(score: Score) => {right: string, seconds: string}} */
function worded({ right, asked, ms }) {
  return { right: `${right} / ${asked}`, seconds: (ms / asked / 1000).toFixed(1) };
}

function end() {
  const result = score();
  stage.replaceChildren();
  one("[data-right]").textContent = worded(result).right;
  one("[data-accuracy]").textContent = `${Math.round((100 * result.right) / result.asked)}%`;
  one("[data-pace]").textContent = worded(result).seconds;
  one("[data-results]").hidden = false;
  for (const mistake of mistakes) one("[data-next]", mistake).remove();
  one("[data-mistakes]").append(...mistakes);
  one("[data-mistakes]").hidden = !mistakes.length;
  showScores();
  one("[data-results] h2").focus();
}

function showScores() {
  const scores = scoresOf(drill);
  one("[data-record]").hidden = one("[data-forget]").hidden = !scores;
  if (!scores) return;
  one("[data-record]").textContent = [
    _("Last round: %(right)s, at %(seconds)s seconds a question.", worded(scores.last)),
    _("Best round: %(right)s, at %(seconds)s seconds a question.", worded(scores.best)),
  ].join(" ");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Enter" && event.repeat) {
    // A held Enter would skip the correction that it has just brought up.
    event.preventDefault();
  } else if (event.key === "Enter" && target.matches("[data-stage] .drill-correction")) {
    event.preventDefault();
    one("[data-next]", stage).click();
  } else if (preferences.hotkeys && !event.repeat && !target.matches("input, select")) {
    // An input method types other letters than Latin ones, and then the key's place on the keyboard decides.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    all("[data-key]", stage)
      .find((button) => button.dataset.key === letter)
      ?.click();
  }
}

document.documentElement.dataset.shapes = String(preferences.shapes);
document.addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", tick);
setInterval(tick, TICK_MS);
one("[data-forget]").addEventListener("click", () => {
  setScores(drill, undefined);
  showScores();
});
showScores();

const start = /** @type {HTMLButtonElement | null} */ (root.querySelector("[data-start]"));
if (start) {
  start.addEventListener("click", () => ask(0));
  // The cards' pictures are fetched first, so that the clock never runs while they load.
  fetch(root.dataset.cards ?? "")
    .then((response) => response.blob())
    .finally(() => start.removeAttribute("disabled"));
} else {
  ask(0, false);
}
