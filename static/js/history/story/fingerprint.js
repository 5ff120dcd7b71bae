/** Draws a hash as a fingerprint, so that eyes can tell two apart. Its bytes set the colours and the ridges' gaps. */

const RIDGE_COLOURS = ["#fffaf0", "#ffd23f", "#5fd4ff", "#ff8577", "#7dffa8", "#e0a3ff"];
const RIDGES = 6;

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {string} hash 64 hex digits. */
export function drawFingerprint(hash) {
  /** @type {(place: number) => number} */
  const byte = (place) => Number.parseInt(hash.slice(2 * place, 2 * place + 2), 16);
  const picture = shape("svg", { class: "fingerprint", viewBox: "0 0 100 120", "aria-hidden": "true" });
  picture.append(shape("rect", { width: 100, height: 120, rx: 16, fill: `hsl(${(byte(0) * 360) / 256} 60% 22%)` }));
  for (let ridge = 0; ridge < RIDGES; ridge++) {
    const [colour, turn, length, breaks] = [1, 2, 3, 4].map((place) => byte(4 * ridge + place));
    const stretch = 120 / (1 + (breaks % 3));
    const drawn = stretch * (0.4 + length / 640);
    picture.append(
      shape("ellipse", {
        cx: 50,
        cy: 60,
        rx: 5 + 7.4 * ridge,
        ry: 8 + 8.8 * ridge,
        pathLength: 120,
        fill: "none",
        stroke: RIDGE_COLOURS[colour % RIDGE_COLOURS.length],
        "stroke-width": 4.6,
        "stroke-linecap": "round",
        "stroke-dasharray": `${drawn} ${stretch - drawn}`,
        "stroke-dashoffset": (turn * 120) / 256,
      }),
    );
  }
  return picture;
}
