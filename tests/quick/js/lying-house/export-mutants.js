/**
 * Reads an honest export, and prints a line of JSON for each mutant of it: how it was made, its lines, and what the
 * offline verifier makes of it. A line that is unchanged is given by its index.
 */

import { readFileSync } from "node:fs";
import { answerFor } from "../verifier-answer.js";
import { fieldMutants, orderMutants, seededPicks } from "./mutants.js";

/** Yields the changes that only a line's text can hold, because parsing it hides them. */
function* textMutants(line) {
  const inserted = (at, text) => line.slice(0, at) + text + line.slice(at);
  for (const { 0: name, index } of line.matchAll(/"\w+": /g)) {
    yield [`${name} twice, at ${index}`, inserted(index, `${name}7, `)];
  }
  for (const { 0: digits, index } of line.matchAll(/(?<=[ [])-?\d+(?=[,\]}])/g)) {
    for (const ending of [".0", "e0", ".00000000000000000001", "e999"]) {
      yield [`${digits}${ending}, at ${index}`, inserted(index + digits.length, ending)];
    }
  }
}

function* exportMutants(lines) {
  const pick = seededPicks(22);
  const indexes = [...lines.keys()];
  yield ["honest", indexes];
  yield* orderMutants(indexes);
  for (const [index, line] of lines.entries()) {
    yield [`cut before line ${index + 1}`, indexes.slice(0, index)];
    for (const [how, record] of fieldMutants(JSON.parse(line), pick)) {
      yield [`line ${index + 1}${how}`, indexes.with(index, JSON.stringify(record))];
    }
    for (const [how, text] of textMutants(line)) yield [`line ${index + 1}: ${how}`, indexes.with(index, text)];
  }
}

const honest = readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
for (const [how, lines] of exportMutants(honest)) {
  const text = lines.map((line) => (typeof line === "number" ? honest[line] : line)).join("\n");
  console.log(JSON.stringify([how, lines, await answerFor(text)]));
}
