/** Checking the ledger in “Download my data” against its deals. `ganbate verify` must find the same. */

import { isCount, isDealId, shouldBe, shouldEqual } from "./findings.js";

/**
 * A check that the ledger adds up, and that it paid what each deal says.
 * The site reads the account, then the ledger, then the seed pairs' deals, and the player may play on meanwhile.
 * So the account's balance may be an earlier one, and the newest deals may have no entry.
 */
export class LedgerCheck {
  hasReachedAccount = false;
  /**
   * This is null after an unreadable entry, so that the next entry is not reported as well.
   * @type {number | null}
   */
  balanceCents = 0;
  /** @type {Map<string, {line: number, amountCents: number, balanceCents: number}>} */
  awaitingDeal = new Map();
  unpaidLine = 0;

  /**
   * @param {number} line
   * @param {any} account
   * @param {(line: number, field: string, problem: string) => void} report
   */
  constructor(line, account, report) {
    this.report = report;
    this.accountLine = line;
    this.accountCents = account.balance_cents;
  }

  /** @type {(line: number, entry: any) => void} */
  addEntry(line, { amount_cents: amountCents, balance_cents: balanceCents, kind, deal_id: dealId, room_deal: nested }) {
    const before = this.balanceCents;
    this.balanceCents = null;
    if (!Number.isSafeInteger(amountCents))
      return this.report(line, "amount_cents", shouldBe("whole cents", amountCents));
    if (!isCount(balanceCents)) return this.report(line, "balance_cents", shouldBe("whole cents from 0", balanceCents));
    if (before !== null && balanceCents - amountCents !== before) {
      this.report(line, "balance_cents", shouldBe(`${before} plus amount_cents`, balanceCents));
    }
    this.balanceCents = balanceCents;
    this.hasReachedAccount ||= balanceCents === this.accountCents;
    if (typeof kind !== "string") this.report(line, "kind", shouldBe("text", kind));
    else if (kind !== "deal") {
      if ((dealId ?? nested ?? null) !== null) this.report(line, "kind", shouldEqual("deal", kind));
    } else if (!isDealId(dealId) || this.awaitingDeal.has(dealId)) {
      this.report(line, "deal_id", shouldBe("the id of a deal with no other entry", dealId));
    } else this.awaitingDeal.set(dealId, { line, amountCents, balanceCents });
  }

  /**
   * Match a deal to its entry. A deal with a fault is already reported, so its amounts are not compared.
   * @type {(line: number, deal: any, isSound: boolean) => void}
   */
  addDeal(line, deal, isSound) {
    const entry = this.awaitingDeal.get(deal.id);
    this.awaitingDeal.delete(deal.id);
    if (!isSound) return;
    if (!entry) {
      this.unpaidLine ||= line;
      return;
    }
    if (this.unpaidLine) this.report(this.unpaidLine, "id", "is in no ledger entry, though a later deal's is");
    this.unpaidLine = 0;
    const netCents = deal.payout_cents - deal.stake_cents;
    if (entry.amountCents !== netCents) {
      const wanted = `${netCents}, the net of the deal on line ${line}`;
      this.report(entry.line, "amount_cents", shouldBe(wanted, entry.amountCents));
    }
    if (entry.balanceCents !== deal.balance_cents) {
      const wanted = `${entry.balanceCents}, as in its entry on line ${entry.line}`;
      this.report(line, "balance_cents", shouldBe(wanted, deal.balance_cents));
    }
  }

  finish() {
    for (const { line } of this.awaitingDeal.values())
      this.report(line, "deal_id", "names a deal that is not in the file");
    if (!this.hasReachedAccount) {
      this.report(this.accountLine, "balance_cents", shouldBe("a balance in the ledger", this.accountCents));
    }
  }
}
