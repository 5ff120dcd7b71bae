/** Quiet sounds, synthesised. No audio context exists until the player has asked for sound. */

import { preferences } from "../../preferences.js";

/** @type {AudioContext | undefined} */
let context;

/**
 * @param {AudioContext} audio
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The end of the source's chain.
 * @param {{volume: number, seconds: number, delay?: number}} shape
 */
function fadeOut(audio, source, output, { volume, seconds, delay = 0 }) {
  const start = audio.currentTime + delay;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + seconds / 12);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  output.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {{volume: number, seconds: number, delay?: number}} shape
 */
function tone(audio, frequency, shape) {
  const oscillator = new OscillatorNode(audio, { frequency });
  fadeOut(audio, oscillator, oscillator, shape);
}

/**
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {{volume: number, seconds: number}} shape
 */
function rustle(audio, frequency, shape) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * shape.seconds), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  fadeOut(audio, noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), shape);
}

/** @satisfies {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  slide: (audio) => rustle(audio, 2400, { volume: 0.09, seconds: 0.22 }),
  turn: (audio) => rustle(audio, 1100, { volume: 0.16, seconds: 0.06 }),
  chip: (audio) => {
    tone(audio, 2900, { volume: 0.05, seconds: 0.035 });
    tone(audio, 3700, { volume: 0.03, seconds: 0.03, delay: 0.04 });
  },
  win: (audio) => {
    tone(audio, 587, { volume: 0.06, seconds: 0.5 });
    tone(audio, 880, { volume: 0.05, seconds: 0.7, delay: 0.12 });
  },
  rest: (audio) => tone(audio, 220, { volume: 0.05, seconds: 0.2 }),
};

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!preferences.sound || !globalThis.AudioContext) return;
  context ??= new AudioContext();
  if (context.state === "suspended") void context.resume();
  SOUNDS[name](context);
}
