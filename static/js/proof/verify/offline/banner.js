/** The banner that gives a check's result, as on the site's own verifier. */

import { all, make, one } from "../../../dom.js";

/**
 * @param {"matches" | "does_not_match" | "unknown"} state
 * @param {string} heading
 * @param {string} text
 */
export function banner(state, heading, text) {
  const element = one("[data-seed-check]", copyOf(`#banner-${state}`));
  const contact = all("span", element);
  element.append(make("h3", {}, heading), make("p", {}, text, ...contact));
  return element;
}

/** @param {string} selector The selector of the `<template>` to copy. */
export function copyOf(selector) {
  return document.importNode(/** @type {HTMLTemplateElement} */ (one(selector)).content, true);
}
