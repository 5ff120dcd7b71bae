/** Reading the lines of an export, however an editor or a shell has saved it since. */

const MAX_LINE_CHARACTERS = 262_144;
const SLICE_BYTES = 1 << 20;
export const WHAT_TO_USE = "Use the JSON Lines export (.jsonl) from My deals or /api/export.";

/** The file cannot be checked at all. The message names the cause. */
export class Unreadable extends Error {}

/**
 * Yield each line that is not blank, with its number as an editor shows it.
 * @param {Blob} file
 * @param {(fractionRead: number) => void} onProgress
 * @returns {AsyncGenerator<[number, string]>}
 */
export async function* readLines(file, onProgress) {
  const decoder = new TextDecoder(await encodingOf(file), { fatal: true });
  let number = 0;
  let rest = "";
  for (let start = 0; start < file.size; start += SLICE_BYTES) {
    const bytes = await file.slice(start, start + SLICE_BYTES).arrayBuffer();
    const more = start + SLICE_BYTES < file.size;
    try {
      rest += decoder.decode(bytes, { stream: more });
    } catch {
      throw new Unreadable(`This file is compressed, or not whole UTF-8 or UTF-16 text. ${WHAT_TO_USE}`);
    }
    // A CR that ends a slice may be half of a CRLF.
    const lines = rest.split(more ? /\r\n|\n|\r(?!$)/ : /\r\n|\n|\r/);
    const unfinished = more && lines[lines.length - 1].length <= 2 * MAX_LINE_CHARACTERS + 1;
    rest = unfinished ? (lines.pop() ?? "") : "";
    for (const line of lines) {
      number++;
      if (line.length > MAX_LINE_CHARACTERS && [...line].length > MAX_LINE_CHARACTERS) {
        throw new Unreadable(`Line ${number} is longer than 262,144 characters. ${WHAT_TO_USE}`);
      }
      if (line.trim()) yield [number, line.trim()];
    }
    onProgress(Math.min(1, (start + SLICE_BYTES) / file.size));
  }
}

/**
 * Name a file's encoding. An export starts with ASCII, so with no byte order mark a zero byte means UTF-16.
 * @param {Blob} file
 */
async function encodingOf(file) {
  const head = String.fromCharCode(...new Uint8Array(await file.slice(0, 4).arrayBuffer()));
  if (head.startsWith("\xff\xfe") || head[1] === "\0") return "utf-16le";
  return head.startsWith("\xfe\xff") || head[0] === "\0" ? "utf-16be" : "utf-8";
}

/** @param {string} firstLine */
export function notAnExport(firstLine) {
  let cause = "This is not a Ganbate export.";
  if (/^[{[]/.test(firstLine)) cause = "This is JSON, but its first line is not a whole record of an export.";
  else if (firstLine.startsWith("<")) cause = "This is a web page, not an export.";
  else if (firstLine.includes("server_seed_hash")) {
    cause = "This is the CSV, which is for spreadsheets and cannot be verified.";
  }
  return new Unreadable(`${cause} ${WHAT_TO_USE}`);
}
