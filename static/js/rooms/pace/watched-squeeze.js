/** A squeeze that the whole room watches. The squeezer's page sends each fold, and the leading screen keeps the time. */

import { make, one } from "../../dom.js";
import { Fold } from "../../felt/squeeze/fold.js";
import { foldTo, peel } from "../../felt/squeeze/peel.js";
import { announce } from "../../felt/stage/announcer.js";
import { Pace } from "../../felt/stage/pace.js";
import { _ } from "../../words.js";
import { readDone } from "../messages.js";

const CARD_MS = 7000;
// No card is squeezed so late that the rest of the round could pass its time limit.
const FINISHING_MS = 6000;
const SEND_GAP_MS = 100;
// A fold travels as whole thousandths.
const SCALE = 1000;

/**
 * @typedef {ReturnType<typeof import("./cues.js").stepsOf>} Steps
 *
 * @typedef {object} Mat Where a page shows the card that is squeezed. Both functions may be called repeatedly.
 * @property {(ownHand?: Pace) => void} open Only the squeezer's page is given `ownHand`, which Show all skips.
 * @property {() => void} close
 */

/** @type {(side: string, name: string | undefined) => string} Without a name, the squeezer is the reader. */
function callFor(side, name) {
  if (!name) return side === "player" ? _("You squeeze Player’s hand") : _("You squeeze Banker’s hand");
  return side === "player"
    ? _("%(name)s squeezes Player’s hand", { name })
    : _("%(name)s squeezes Banker’s hand", { name });
}

export class WatchedSqueeze {
  #round;
  #names;
  #part;
  #squeezers;
  #ownSeat;
  #ownHand = new Pace("normal");

  /**
   * @param {import("../witness.js").Dealt} dealt
   * @param {import("./together.js").Part} part
   */
  constructor({ number, ending }, part) {
    this.#round = number;
    this.#names = ending?.names ?? {};
    this.#ownSeat = ending?.my_seat;
    this.#part = part;
    this.#squeezers = new Map(Object.entries(part.link.room.pace.showing?.squeezers ?? {}));
  }

  /**
   * @param {HTMLTemplateElement} beat
   * @param {Steps} steps
   * @returns {import("../../felt/stage/dealer.js").Squeeze | undefined} How to squeeze its card, if anybody does.
   */
  of({ dataset: { side = "" } }, steps) {
    const [{ cues, leads }, seat] = [this.#part, this.#squeezers.get(side)];
    if (!seat || !cues.isOn(this.#round)) return undefined;
    const isHeld = leads
      ? this.#isHere(seat) && cues.msLeft(this.#round) > CARD_MS + FINISHING_MS
      : cues.stepOf(this.#round) === steps.held;
    return isHeld ? { side, peel: (face, pace) => this.#peel(face, pace, side, seat, steps) } : undefined;
  }

  /** @param {number} seat */
  #isHere(seat) {
    return this.#part.link.room.seats.some((each) => each.seat === seat && !each.away);
  }

  /** @type {(face: Element, pace: Pace, side: string, seat: number, steps: Steps) => Promise<void>} */
  async #peel(face, pace, side, seat, steps) {
    const { cues, leads, mat } = this.#part;
    const isOwn = seat === this.#ownSeat;
    const holding = new AbortController();
    mat.open(isOwn ? this.#ownHand : undefined);
    const call = callFor(side, isOwn ? undefined : this.#names[seat] || _("Seat %(number)s", { number: seat }));
    const banner = make("p", { class: "squeezer", "data-seat": String(seat) }, call);
    banner.style.setProperty("--limit", `${CARD_MS}ms`);
    one("#squeeze").append(banner);
    announce(call);

    const turned = (leads ? this.#keepTime(seat, steps) : cues.reach(this.#round, steps.turned)).then(() => {
      holding.abort();
      banner.classList.add("is-done");
    });
    const hands = isOwn ? this.#sendFolds(steps, holding.signal) : this.#watchFolds(seat, steps, holding.signal);
    await peel(face, pace, { turned, ...hands });
    if (!leads) await cues.reach(this.#round, steps.shown);
    banner.remove();
  }

  /**
   * Hold the card until its squeezer turns it, goes away or runs out of time.
   * @type {(seat: number, steps: Steps) => Promise<void>}
   */
  async #keepTime(seat, steps) {
    const { cues } = this.#part;
    const latest = () => cues.peelOf(this.#round, steps.held, seat);
    cues.give(this.#round, steps.held);
    await Promise.race([
      cues.until(this.#round, () => latest()?.turned || !this.#isHere(seat)),
      new Promise((resolve) => setTimeout(resolve, CARD_MS)),
    ]);
    // Somebody who never touched the card is not looking, so the dealer turns the rest of theirs.
    if (!latest()) for (const [side, squeezer] of this.#squeezers) if (squeezer === seat) this.#squeezers.delete(side);
    cues.give(this.#round, steps.turned);
  }

  /** @type {(steps: Steps, signal: AbortSignal) => {onFold: (fold: Fold) => void, onTurn: () => void}} */
  #sendFolds(steps, signal) {
    let fold = new Fold({ x: 0, y: -1 });
    let turned = false;
    let isDue = false;
    const send = () => {
      isDue = false;
      const parts = [fold.heading.x, fold.heading.y, fold.fraction].map((part) => Math.round(part * SCALE));
      if (!signal.aborted) void this.#part.link.ask({ type: "peel", step: steps.held, fold: parts, turned }, readDone);
    };
    const onTurn = () => {
      if (turned) return;
      turned = true;
      send();
    };
    const { skipSignal } = this.#ownHand;
    if (skipSignal.aborted) onTurn();
    else navigator.vibrate?.(120);
    skipSignal.addEventListener("abort", onTurn, { signal });
    return {
      onTurn,
      onFold(next) {
        // A card that is only laid down flat has not been touched.
        if (!isDue && (next.fraction || fold.fraction)) {
          isDue = true;
          setTimeout(send, SEND_GAP_MS);
        }
        fold = next;
      },
    };
  }

  /** @type {(seat: number, steps: Steps, signal: AbortSignal) => {}} */
  #watchFolds(seat, steps, signal) {
    const { cues } = this.#part;
    const follow = () => {
      const [x, y, fraction] = cues.peelOf(this.#round, steps.held, seat)?.fold ?? [];
      if (x || y) foldTo(new Fold({ x: Math.sign(x), y: Math.sign(y) }, fraction / SCALE, { x, y }), true);
    };
    cues.addEventListener("change", follow, { signal });
    return {};
  }
}
