/** The witness on a page that can rotate the seed pair: /fairness, and a player's own deal. */

import { all, one } from "../../dom.js";
import { ShapeError } from "../verify/shapes.js";
import { shownRotation, shownSeedPair } from "./evidence.js";
import { Notebook } from "./notebook.js";
import { noteOffer } from "./offers.js";

const { owner = "", url } = one("#witness").dataset;
export const notebook = new Notebook(owner);
// A message waits in a cookie until a page shows it, so it may be an earlier player's.
export const rotatedMessages = all("[data-rotated]").filter((message) => message.dataset.owner === owner);

/**
 * Note the rotations and the active seed pair that the page shows, and every client seed that it goes on to send.
 * @returns {ReturnType<typeof shownRotation>} The latest rotation.
 */
export function witnessPage() {
  for (const form of /** @type {HTMLFormElement[]} */ (all("[data-rotates]"))) {
    // This event holds exactly what is sent, and does not fire for a submit that was cancelled.
    form.addEventListener("formdata", ({ formData }) => {
      // Trim as the server does: only ASCII white space, which is less than `trim` removes.
      const seed = String(formData.get("client_seed")).replace(/^[ \t-\r]+|[ \t-\r]+$/g, "");
      const wasFilledIn = one("[name=client_seed]", form).getAttribute("value")?.trim() === seed.trim();
      formData.set("offer", noteOffer(shownSeedPair().next, seed, wasFilledIn ? "site" : undefined));
    });
  }
  try {
    const rotations = rotatedMessages.map(shownRotation);
    for (const rotation of rotations) if (rotation) notebook.sawRotation(rotation);
    notebook.sawSeedPair(shownSeedPair());
    return rotations.at(-1);
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    notebook.sawNonsense(notebook.seedPairs().at(-1)?.commitment ?? "", error);
  }
}

/**
 * @param {import("./notebook.js").SeenSeedPair[]} seedPairs
 * @returns {Promise<unknown>} Nothing if the site gave no answer.
 */
export async function askSite(seedPairs) {
  const named = seedPairs
    .map((seedPair) => seedPair.commitment)
    .filter((commitment) => /^[0-9a-f]{64}$/.test(commitment));
  const query = new URLSearchParams(named.map((commitment) => ["commitment", commitment]));
  return fetch(`${url}?${query}`, { headers: { "Ganbate-Player": owner }, redirect: "error" })
    .then((answer) => (answer.ok ? answer.json() : undefined))
    .catch(() => undefined);
}
