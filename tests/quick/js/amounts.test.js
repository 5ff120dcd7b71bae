import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCoins, parseCoins, Refusal } from "../../../static/js/amounts.js";
import { vectors } from "./vectors.js";

const { read, refused } = vectors("amounts");

test("amounts are read as meant", () => {
  for (const [typed, cents] of Object.entries(read)) assert.equal(parseCoins(typed), cents, typed);
});

test("the digits of every numbering system are read", () => {
  for (const numberingSystem of Intl.supportedValuesOf("numberingSystem")) {
    const typed = (1234567890).toLocaleString("en", { numberingSystem, useGrouping: false });
    // Chinese numerals are words, not digits.
    if (numberingSystem !== "hanidec") assert.equal(parseCoins(typed), 123456789000, numberingSystem);
  }
});

test("a refusal names the cause", () => {
  for (const [typed, cause] of Object.entries(refused)) {
    assert.throws(
      () => parseCoins(typed),
      (error) => error instanceof Refusal && error.message.includes(cause),
      typed,
    );
  }
});

test("cents are shown exactly", () => {
  assert.deepEqual([0, 5, 115, 123456789].map(formatCoins), ["0.00", "0.05", "1.15", "1,234,567.89"]);
});
