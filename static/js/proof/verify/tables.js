/** The tables, written from the published rules. The browser takes no price from the server, so it keeps its own. */

/**
 * @typedef {[hundredths: number, conditions: Partial<import("./baccarat.js").Outcome>]} Price A price is the whole
 *   return, stake included: 195 is 1.95×. A spot pays its first price whose conditions all hold.
 *
 * @typedef {object} Table
 * @property {number} decks
 * @property {number} [cut] Only a shoe that runs down has one. A hand that begins with no more cards than this is its last.
 * @property {boolean} [rebate]
 * @property {boolean} [perfectByColour] Otherwise a perfect pair shares its suit.
 * @property {Record<string, Price[]>} spots
 */

/** @type {Price} */
const PUSH = [100, { winner: "tie" }];

/** @type {(...bankerWins: Price[]) => Table["spots"]} */
const mainSpots = (...bankerWins) => ({
  player: [[200, { winner: "player" }], PUSH],
  banker: [...bankerWins, PUSH],
  tie: [[900, { winner: "tie" }]],
});

/** @type {(price: number) => Table["spots"]} */
const pairSpots = (price) => ({
  player_pair: [[price, { playerPair: true }]],
  banker_pair: [[price, { bankerPair: true }]],
});

/** @type {(winner: string) => Price[]} */
const bonusOn = (winner) => [
  [200, { winner, natural: true }],
  [100, { winner: "tie", natural: true }],
  ...[3100, 1100, 700, 500, 300, 200].map(
    (price, step) => /** @type {Price} */ ([price, { winner, margin: 9 - step }]),
  ),
];

/** @type {(pair: number, eitherPair: number, perfectPair: number) => Table["spots"]} */
const nineSpots = (pair, eitherPair, perfectPair) => ({
  ...mainSpots([195, { winner: "banker" }]),
  ...pairSpots(pair),
  either_pair: [[eitherPair, { anyPair: true }]],
  perfect_pair: [[perfectPair, { perfectPair: true }]],
  player_bonus: bonusOn("player"),
  banker_bonus: bonusOn("banker"),
});

/** @type {(price: number, winner: string, points: number, cards: number) => Price} */
const winsWith = (price, winner, points, cards) => [price, { winner, points, cards }];

/** @type {Map<string, Table>} */
export const TABLES = new Map(
  Object.entries({
    "single-deck": { decks: 1, rebate: true, perfectByColour: true, spots: nineSpots(1683, 867, 2550) },
    "eight-deck": { decks: 8, rebate: true, spots: nineSpots(1200, 600, 2600) },
    classic: { decks: 8, cut: 16, spots: nineSpots(1200, 600, 2600) },
    "no-commission": {
      decks: 8,
      cut: 16,
      spots: {
        ...mainSpots([150, { winner: "banker", points: 6 }], [200, { winner: "banker" }]),
        ...pairSpots(1200),
        lucky_six: [winsWith(1300, "banker", 6, 2), winsWith(2100, "banker", 6, 3)],
        small_six: [winsWith(2300, "banker", 6, 2)],
        big_six: [winsWith(5100, "banker", 6, 3)],
        lucky_seven: [winsWith(700, "player", 7, 2), winsWith(1600, "player", 7, 3)],
      },
    },
    "dragon-panda": {
      decks: 8,
      cut: 16,
      spots: {
        ...mainSpots(winsWith(100, "banker", 7, 3), [200, { winner: "banker" }]),
        ...pairSpots(1200),
        dragon_seven: [winsWith(4100, "banker", 7, 3)],
        panda_eight: [winsWith(2600, "player", 8, 3)],
        small: [[250, { cardsDealt: 4 }]],
        big: [
          [154, { cardsDealt: 5 }],
          [154, { cardsDealt: 6 }],
        ],
      },
    },
  }),
);

/** These are the spots of all tables. */
export const SPOTS = new Set([...TABLES.values()].flatMap((table) => Object.keys(table.spots)));

/** @type {(table: string) => boolean} */
export const hasRunningShoe = (table) => TABLES.get(table)?.cut !== undefined;

/** @type {(table: string, spot: string) => boolean} */
export const hasSpot = (table, spot) => Object.hasOwn(TABLES.get(table)?.spots ?? {}, spot);
