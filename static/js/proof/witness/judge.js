/** Checks the notebook against what the site says now, with the independent verifier. No DOM. */

import { replayDeal } from "../verify/baccarat.js";
import { sha256Hex } from "../verify/sha256.js";
import { hex64, mapOf, nullOr, plainText, readOr, recordOf, wholeNumber } from "../verify/shapes.js";
import { hasSpot } from "../verify/tables.js";
import { alarmOf } from "./alarms.js";
import { doubtsAbout } from "./doubts.js";
import { changesTo, mayBeRebated, stakedAsSent } from "./notebook.js";
import { notedDeal } from "./notes.js";
import { followShoes } from "./shoe-chain.js";

/**
 * @typedef {object} SiteSeedPair What the site says of a seed pair.
 * @property {string | null} server_seed
 * @property {string} client_seed
 * @property {string} next_server_seed_hash
 * @property {number} nonce
 * @property {string | null} followed_by The commitment of the seed pair that came next.
 *
 * @typedef {import("./notebook.js").SeenSeedPair} SeenSeedPair
 * @typedef {object} Judgement
 * @property {SeenSeedPair} seen
 * @property {boolean} sealed
 * @property {number} verified
 * @property {import("./doubts.js").Doubt[]} doubts One for each deal that replays rightly, but is not verified.
 * @property {number} unwitnessed
 * @property {string[]} alarms
 */

const siteSeedPairs = mapOf(
  hex64,
  recordOf({
    server_seed: nullOr(hex64),
    client_seed: plainText,
    next_server_seed_hash: hex64,
    nonce: wholeNumber(),
    followed_by: nullOr(hex64),
  }),
);
const NOTHING = { sealed: false, verified: 0, doubts: [], unwitnessed: 0 };

/** @type {(fault: Error) => string} */
const unreadable = (fault) => alarmOf("unreadable", { fault: fault.message });

/**
 * @param {SeenSeedPair[]} seedPairs Oldest first, as they stood before the site was asked.
 * @param {unknown} answer The site's seed pairs by commitment, all as of one moment.
 * @returns {Judgement[]} Without the alarms that have been dismissed.
 */
export function judgeSeedPairs(seedPairs, answer) {
  const site = readOr(() => siteSeedPairs(answer), unreadable);
  if (typeof site === "string")
    return seedPairs.map((seen) => ({ seen, ...NOTHING, alarms: undismissed(seen, [site]) }));
  // Tabs may note seed pairs out of order. One counts as replaced only if its successor or a later sealed one is noted.
  const active = seedPairs.findLast((seen) => site[seen.commitment]?.server_seed === null);
  const links = followShoes(seedPairs, site);
  return seedPairs.map((seen) => {
    const replaced = seen !== active || seedPairs.some((other) => other.commitment === seen.next);
    const { alarms, ...found } = judgeSeedPair(seen, site[seen.commitment], replaced, links);
    const broken = seen.deals.flatMap((deal) => links.get(deal)?.alarm ?? []);
    return { seen, ...found, alarms: undismissed(seen, [...alarms, ...broken]) };
  });
}

/**
 * @param {SeenSeedPair} seen
 * @param {(string | false)[]} [found]
 * @returns {string[]} The alarms noted earlier and those found now, less any that the player has put aside.
 */
export function undismissed(seen, found = []) {
  const alarms = new Set([...seen.alarms, ...found].filter((alarm) => alarm !== false));
  return [...alarms].filter((alarm) => !seen.dismissed.includes(alarm));
}

/**
 * @param {SeenSeedPair} seen
 * @param {SiteSeedPair | undefined} site
 * @param {boolean} replaced
 * @param {ReturnType<typeof followShoes>} links
 * @returns {Omit<Judgement, "seen" | "alarms"> & {alarms: (string | false)[]}}
 */
function judgeSeedPair(seen, site, replaced, links) {
  if (!site) return { ...NOTHING, alarms: [alarmOf("seedLost")] };
  const { server_seed: serverSeed, client_seed: clientSeed, next_server_seed_hash: next } = site;
  const sealed = serverSeed === null;
  const changes = changesTo(seen, { next, clientSeed });
  const unwitnessed = Math.max(site.nonce - seen.deals.length - seen.dropped, 0);
  if (sealed) {
    const withheld = (replaced || site.followed_by !== null) && alarmOf("seedWithheld");
    return { ...NOTHING, sealed, unwitnessed, alarms: [...changes, withheld] };
  }
  const chain = site.followed_by !== seen.next && alarmOf("otherPairFollowed");
  if (sha256Hex(serverSeed) !== seen.commitment) {
    return { ...NOTHING, sealed, unwitnessed, alarms: [alarmOf("seedSwapped"), chain, ...changes] };
  }
  // If the player dismissed a change of client seed, accept the new seed, or every later deal would raise an alarm.
  const accepted = changes.every((change) => seen.dismissed.includes(change)) ? clientSeed : seen.clientSeed;
  const faults = seen.deals.map((deal) => {
    // Earlier versions noted whatever the site sent, such as a nonce of 6.01.
    const read = readOr(() => notedDeal(deal), unreadable);
    if (typeof read === "string") return read;
    const broken = links.get(deal)?.alarm;
    if (broken) return broken;
    const fault =
      deal.nonce >= site.nonce
        ? "dealDropped"
        : faultOf(deal, serverSeed, accepted) && faultOf(deal, serverSeed, seen.clientSeed);
    return fault !== undefined && alarmOf(fault, { nonce: deal.nonce });
  });
  const replayed = doubtsAbout(seen, links).filter((_doubt, index) => !faults[index]);
  const doubts = replayed.filter((doubt) => doubt !== undefined);
  const verified = replayed.length - doubts.length;
  return { sealed, verified, doubts, unwitnessed, alarms: [chain, ...changes, ...faults] };
}

/**
 * @param {import("./notebook.js").SeenDeal} deal
 * @param {string} serverSeed
 * @param {string} clientSeed
 * @returns {import("./alarms.js").AlarmKind | undefined}
 */
function faultOf(deal, serverSeed, clientSeed) {
  if (!stakedAsSent(deal)) return "wagerChanged";
  const { nonce, table, sent, paid, hands, winner, rebated, net, shoe } = deal;
  if (!Object.keys(sent).every((spot) => hasSpot(table, spot))) return "wagerChanged";
  const wagers = Object.entries(sent).map(([spot, stake_cents]) => ({ spot, stake_cents }));
  const truth = replayDeal({ table, serverSeed, clientSeed, nonce, wagers, rebated, shoe });
  if (JSON.stringify(hands) !== JSON.stringify([truth.player.cards, truth.banker.cards])) {
    return "cardChanged";
  }
  if ((shoe?.burn_card ?? null) !== truth.burnCard) return "burnChanged";
  if (winner !== truth.winner) return "wrongWinner";
  const paidRightly = truth.wagers.every((each) => paid[each.spot][1] === each.payout_cents);
  if (rebated && !mayBeRebated(table, truth.stake_cents)) return "payoutChanged";
  return paidRightly && net === truth.payout_cents - truth.stake_cents ? undefined : "payoutChanged";
}
