/** Takes the answer to one question, and corrects it. The server has put the right answer in the question. */

import { formatCoins, parseCoins, Refusal, tidyNumber } from "../../amounts.js";
import { all, one, setAvailable } from "../../dom.js";
import { _ } from "../../words.js";

/** @typedef {{value: string, label: string}} Answer */

/**
 * @param {HTMLElement} question
 * @param {(right: boolean) => void} onAnswer It is called once. An amount that cannot be read is no answer.
 */
export function awaitAnswer(question, onAnswer) {
  question.addEventListener("submit", (event) => {
    event.preventDefault();
    if (question.dataset.correct) return;
    const { value, dataset } = /** @type {HTMLButtonElement} */ (event.submitter);
    const given = dataset.label ? { value, label: dataset.label } : typedAnswer(question);
    if (given) onAnswer(correct(question, given));
  });
  for (const square of all("[data-offers]", question)) {
    square.addEventListener("click", () => one(`button[value="${square.dataset.offers}"]`, question).click());
  }
}

/** @type {(question: HTMLElement) => Answer | undefined} */
function typedAnswer(question) {
  const input = /** @type {HTMLInputElement} */ (one("input", question));
  const error = one(".error", question);
  try {
    if (!tidyNumber(input.value)) throw new Refusal(_("Type an amount, or 0 if there is none."));
    const cents = parseCoins(input.value);
    error.textContent = "";
    input.ariaInvalid = "false";
    input.readOnly = true;
    return { value: String(cents), label: formatCoins(cents).replace(/\.00$/, "") };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    error.textContent = refusal.message;
    input.ariaInvalid = "true";
    input.focus();
    return undefined;
  }
}

/** @type {(question: HTMLElement, given: Answer) => boolean} */
function correct(question, given) {
  const right = given.value === question.dataset.answer;
  question.dataset.correct = String(right);
  for (const button of all("button:not([data-next])", question)) {
    setAvailable(button, false);
    button.classList.toggle("right", button.getAttribute("value") === question.dataset.answer);
  }
  const correction = one(".drill-correction", question);
  const values = { answer: correction.dataset.label ?? "", given: given.label };
  one("[data-judgement]", correction).textContent = right
    ? _("Right: %(answer)s.", values)
    : _("You answered “%(given)s”, but the answer is “%(answer)s”.", values);
  correction.hidden = false;
  correction.focus({ preventScroll: true });
  correction.scrollIntoView({ block: "nearest" });
  return right;
}
