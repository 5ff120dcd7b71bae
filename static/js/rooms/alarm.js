/** The alarm on a room's page. It outlasts a reload, and stays until it is dismissed. */

import { one } from "../dom.js";
import { keepAlarm, keptAlarm } from "./notes.js";

/** @param {string} cause */
export function showCause(cause) {
  one("#table-alarm").hidden = !cause;
  one("#table-alarm-cause").textContent = cause;
}

/**
 * @param {import("./link.js").Link} link
 * @param {(number: number) => string} roundUrl
 */
export function watchForAlarms(link, roundUrl) {
  function draw() {
    const alarm = keptAlarm(link.where.room);
    showCause(alarm?.cause ?? "");
    if (!alarm) return;
    one("#alarm-round").setAttribute("href", roundUrl(alarm.number));
    const evidence = new Blob([JSON.stringify(alarm.evidence, null, 2)], { type: "application/json" });
    one("#alarm-evidence").setAttribute("href", URL.createObjectURL(evidence));
  }

  link.addEventListener("alarm", draw);
  // Another tab may have judged the round first.
  window.addEventListener("storage", (event) => event.key?.endsWith(`alarm.${link.where.room}`) && draw());
  one("#alarm-dismiss").addEventListener("click", () => {
    keepAlarm(link.where.room, undefined);
    draw();
  });
  draw();
}
