import { checkExport } from "../../../static/js/proof/verify/export.js";
import { Unreadable } from "../../../static/js/proof/verify/lines.js";

/** What the offline verifier makes of a file's bytes or text. */
export async function answerFor(content) {
  const findings = [];
  const report = (finding) => findings.push(finding);
  try {
    return { tally: await checkExport(new Blob([content]), report, () => {}), findings };
  } catch (error) {
    if (error instanceof Unreadable) return { unreadable: error.message };
    throw error;
  }
}
