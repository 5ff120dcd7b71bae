/** Checking an export line by line. `ganbate verify` must report the same findings. */

import { rulesOf } from "./baccarat.js";
import { faultInTerms, faultsInOutcome } from "./deal.js";
import { isClientSeed, isCount, isHex, shouldBe, shouldEqual } from "./findings.js";
import { LedgerCheck } from "./ledger.js";
import { notAnExport, readLines, Unreadable, WHAT_TO_USE } from "./lines.js";
import { RebateCheck } from "./rebates.js";
import { isObject, parseRecord } from "./records.js";
import { faultsInRoomDeal, hasShareLeftOut, ownShare } from "./room-deal.js";
import { sha256Hex } from "./sha256.js";
import { ShoeCheck } from "./shoe-check.js";

const FORMATS = [1, 2];
const LATE_START = "is not the first hand of shoe 1, though the file holds no earlier deal at this table";
const FIRST_TYPES = ["account", "seed_pair", "deal", "end", "room_export"];

/**
 * @typedef {import("./findings.js").Finding} Finding
 * @typedef {ExportCheck["tally"] & {shoesTakenAsGiven: number}} Tally
 * @typedef {{serverSeed: string, clientSeed: string}} Seeds
 * @typedef {{line: number, record: any, sealed: boolean, seeds: Seeds | null, deals: number, nextNonce: number}} SeedPair
 */

/**
 * Check an export, reporting each finding as it is made. Rejects with Unreadable if it is not an export.
 * @param {Blob} file
 * @param {(finding: Finding) => void} report
 * @param {(fractionRead: number) => void} onProgress
 * @param {(seedPair: any) => void} [onSeedPair] Called with each seed pair's record.
 * @returns {Promise<Tally>}
 */
export async function checkExport(file, report, onProgress, onSeedPair = () => {}) {
  const check = new ExportCheck(report);
  for await (const [number, line] of readLines(file, onProgress)) {
    if (check.ended) {
      check.fail(number, null, "type", "this line comes after the closing line; check each export by itself");
      break;
    }
    check.read(number, line);
    if (check.seedPair?.line === number) onSeedPair(check.seedPair.record);
  }
  if (!check.line) throw new Unreadable(`This file is empty. ${WHAT_TO_USE}`);
  if (!check.ended && check.line !== check.walletlessLine) {
    check.failHere("end", "the closing line is missing, so the file was cut short; download it again");
  }
  return { ...check.tally, shoesTakenAsGiven: check.shoes.takenAsGiven };
}

class ExportCheck {
  // Deals in rooms are counted apart from `deals`.
  tally = { seedPairs: 0, deals: 0, sealedDeals: 0, findings: 0, roomDeals: 0, roundsWithShareLeftOut: 0 };
  ended = false;
  line = 0;
  /**
   * “Download my data” puts an account and its ledger first. An account with no wallet is the whole file.
   * @type {LedgerCheck | null}
   */
  ledger = null;
  walletlessLine = 0;
  isOfRooms = false;
  /**
   * A used seed or share is public, so a repeat is a fault. These map each to the line where it first appeared.
   * @type {Map<string, number>}
   */
  commitmentLines = new Map();
  /** @type {Map<string, number>} */
  shareLines = new Map();
  /** @type {SeedPair | null} */
  seedPair = null;
  shoes = new ShoeCheck();
  rebates = new RebateCheck(({ line, nonce }, problem) => this.fail(line, nonce, "rebated", problem));

  /** @param {(finding: Finding) => void} report */
  constructor(report) {
    this.report = report;
  }

  /** @type {(line: number, nonce: number | null, field: string, problem: string) => void} */
  fail(line, nonce, field, problem) {
    this.tally.findings++;
    this.report({ line, nonce, field, problem });
  }

  /** @type {(field: string, problem: string) => void} */
  failHere(field, problem) {
    this.fail(this.line, null, field, problem);
  }

  /** @type {(number: number, line: string) => void} */
  read(number, line) {
    const record = parseRecord(line);
    const isFirst = !this.line;
    if (isFirst && !FIRST_TYPES.includes(record.type)) throw notAnExport(line);
    this.line = number;
    if (typeof record === "string") this.failHere("type", record);
    else if (record.type === "end") this.readEnd(record);
    else if (this.isOfRooms && record.type === "room_deal") this.readRoomDeal(record);
    else if (this.isOfRooms) this.failHere("type", shouldBe("room_deal or end", record.type));
    else if (record.type === "deal") this.readDeal(record);
    else if (record.type === "seed_pair") this.readSeedPair(record);
    else if (record.type === "room_export" && isFirst) this.readRoomExport(record);
    else if (record.type === "account" && isFirst) this.readAccount(record);
    else if (record.type !== "ledger_entry" || !this.ledger || this.seedPair) {
      this.failHere("type", shouldBe("seed_pair, deal or end", record.type));
    } else {
      this.ledger.addEntry(number, record);
      if ((record.room_deal ?? null) !== null) this.readRoomDeal(record.room_deal);
    }
  }

  /** @param {any} record */
  readRoomExport(record) {
    this.checkFormat(record);
    this.isOfRooms = true;
  }

  /** @param {any} record */
  readAccount(record) {
    this.checkFormat(record);
    this.ledger = new LedgerCheck(this.line, record, (line, field, problem) => this.fail(line, null, field, problem));
    if (record.balance_cents === null) this.walletlessLine = this.line;
  }

  /** @param {any} record */
  checkFormat(record) {
    if (!FORMATS.includes(record.format)) {
      const problem = shouldBe(FORMATS.join(" or "), record.format);
      throw new Unreadable(`The format on line ${this.line} ${problem}. Use a newer verifier, or export again.`);
    }
  }

  /** @param {any} record */
  readSeedPair(record) {
    this.checkFormat(record);
    if (this.seedPair) {
      this.closeSeedPair();
      const { line, sealed, record: earlier } = this.seedPair;
      if (sealed) this.fail(line, null, "server_seed", "is withheld, but only the last pair may be sealed");
      if (isHex(earlier.next_server_seed_hash) && record.server_seed_hash !== earlier.next_server_seed_hash) {
        this.failHere("server_seed_hash", shouldBe(`the next commitment on line ${line}`, record.server_seed_hash));
      }
    }
    const first = this.earlierLine(this.commitmentLines, record.server_seed_hash);
    if (first) this.failHere("server_seed_hash", `is also on line ${first}, but a server seed is used only once`);
    this.tally.seedPairs++;
    const sealed = (record.server_seed ?? null) === null;
    this.seedPair = { line: this.line, record, sealed, seeds: this.readSeeds(record), deals: 0, nextNonce: 0 };
  }

  /**
   * Note a commitment or a share. Return the line that had it before, if any did.
   * @type {(lines: Map<string, number>, value: any) => number | undefined}
   */
  earlierLine(lines, value) {
    const first = lines.get(value);
    if (!first && isHex(value)) lines.set(value, this.line);
    return first;
  }

  /**
   * @param {any} record
   * @returns {Seeds | null} Null if sealed or wrong, so that a wrong seed is one finding and not one for each card.
   */
  readSeeds(record) {
    for (const field of ["server_seed_hash", "next_server_seed_hash"]) {
      if (!isHex(record[field])) this.failHere(field, shouldBe("64 lower-case hex digits", record[field]));
    }
    const { server_seed: serverSeed = null, client_seed: clientSeed } = record;
    if (!isClientSeed(clientSeed)) {
      this.failHere("client_seed", shouldBe("1 to 64 characters, none a control character", clientSeed));
    } else if (isHex(serverSeed) && sha256Hex(serverSeed) === record.server_seed_hash) {
      return { serverSeed, clientSeed };
    } else if (serverSeed !== null) {
      this.failHere("server_seed", shouldBe("the seed whose SHA-256 is server_seed_hash", serverSeed));
    }
    return null;
  }

  closeSeedPair() {
    const { seedPair } = this;
    if (seedPair && seedPair.record.nonce !== seedPair.deals) {
      const problem = shouldBe(`${seedPair.deals}, the count of this pair's deals`, seedPair.record.nonce);
      this.fail(seedPair.line, null, "nonce", problem);
    }
  }

  /** @param {any} deal */
  readDeal(deal) {
    this.tally.deals++;
    const { line, seedPair } = this;
    const nonce = isCount(deal.nonce) ? deal.nonce : null;
    if (!seedPair) return this.fail(line, nonce, "type", "this deal comes before any seed pair");
    seedPair.deals++;
    if (seedPair.sealed) this.tally.sealedDeals++;
    if (nonce !== null && nonce !== seedPair.nextNonce) {
      const cause = nonce > seedPair.nextNonce ? "a gap" : "a repeat, or out of order";
      this.fail(line, nonce, "nonce", `${shouldEqual(seedPair.nextNonce, nonce)} (${cause})`);
    }
    seedPair.nextNonce = (nonce ?? seedPair.nextNonce) + 1;
    for (const field of ["server_seed_hash", "client_seed"]) {
      const own = seedPair.record[field];
      if (typeof own === "string" && deal[field] !== own) this.fail(line, nonce, field, shouldEqual(own, deal[field]));
    }
    const fault = faultInTerms(deal);
    if (!fault && rulesOf(deal.table).rebate) {
      let stakeCents = 0;
      for (const wager of deal.wagers) stakeCents += wager.stake_cents;
      this.rebates.add({ line, nonce }, deal.created_at.slice(0, 10), stakeCents, deal.rebated);
    }
    const faults = fault ? [fault] : faultsInOutcome(deal, seedPair.seeds);
    faults.push(...this.shoes.add(line, deal, false, !faults.length));
    for (const each of faults) this.fail(line, nonce, ...each);
    this.ledger?.addDeal(line, deal, !faults.length);
  }

  /** @param {any} deal */
  readRoomDeal(deal) {
    this.tally.roomDeals++;
    if (!isObject(deal)) return this.failHere("room_deal", shouldBe("a deal", deal));
    const faults = faultsInRoomDeal(deal);
    const first = this.earlierLine(this.commitmentLines, deal.server_seed_hash);
    if (first) faults.push(["server_seed_hash", `is also on line ${first}, but a round has one deal for a player`]);
    const usedOn = !faults.length && this.earlierLine(this.shareLines, ownShare(deal));
    if (usedOn) faults.push(["seat", `has the share that it had on line ${usedOn}, so the house knew it beforehand`]);
    faults.push(...this.shoes.add(this.line, deal, true, !faults.length));
    if (!faults.length && hasShareLeftOut(deal)) this.tally.roundsWithShareLeftOut++;
    for (const each of faults) this.fail(this.line, isCount(deal.nonce) ? deal.nonce : null, ...each);
    this.ledger?.addDeal(this.line, deal, !faults.length);
  }

  /** @param {any} record */
  readEnd(record) {
    this.ended = true;
    this.closeSeedPair();
    this.ledger?.finish();
    const { seedPairs, deals, roomDeals } = this.tally;
    if (this.isOfRooms) {
      if (record.scope !== "rooms") this.failHere("scope", shouldEqual("rooms", record.scope));
    } else if (record.scope === "all") {
      this.rebates.confirmWhole();
      for (const place of this.shoes.lateStarts) this.fail(...place, "shoe", LATE_START);
    } else if (this.ledger) this.failHere("scope", shouldEqual("all", record.scope));
    else if (record.scope !== "pair" || seedPairs !== 1) {
      this.failHere("scope", shouldBe("all, or pair for exactly one pair", record.scope));
    }
    const counts = new Map(this.isOfRooms ? [] : Object.entries({ pairs: seedPairs, deals }));
    if (this.isOfRooms || roomDeals || "room_deals" in record) counts.set("room_deals", roomDeals);
    for (const [field, count] of counts) {
      if (record[field] !== count) this.failHere(field, shouldEqual(count, record[field]));
    }
  }
}
