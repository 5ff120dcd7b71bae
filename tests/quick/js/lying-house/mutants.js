/** Every small way in which a house could change what it sends. The same seed gives the same mutants. */

/** Returns a function that gives whole numbers below its argument, in an order that the seed fixes. */
export function seededPicks(seed) {
  let state = seed >>> 0;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Yields `[how, value]` for each thing that could stand in place of one value. */
export function* standIns(value, pick) {
  yield* Object.entries({ null: null, true: true, false: false, zero: 0, blank: "", x: "x", list: [], object: {} });
  yield ["in a list", [value]];
  if (typeof value === "number") {
    yield* Object.entries({ text: String(value), fraction: value + 0.01, more: value + 1, less: value - 1 });
    yield* Object.entries({ doubled: value * 2, negative: -value, huge: 2 ** 53 });
  } else if (typeof value === "string" && value) {
    const at = pick(value.length);
    yield ["one letter changed", value.slice(0, at) + (value[at] === "0" ? "1" : "0") + value.slice(at + 1)];
    yield* Object.entries({ doubled: value + value, short: value.slice(0, -1), spaced: `${value} ` });
    yield* Object.entries({ capitals: value.toUpperCase(), split: [value.slice(0, at), value.slice(at)] });
  } else if (Array.isArray(value)) {
    yield* Object.entries({ reversed: value.toReversed(), text: String(value), "as an object": { ...value } });
  }
}

/** Yields `[how, mutant]` for each change to one field of a JSON value, at any depth. The value is left as it is. */
export function* fieldMutants(value, pick, path = "") {
  const honest = JSON.stringify(value);
  for (const [how, other] of standIns(value, pick)) {
    if (JSON.stringify(other) !== honest) yield [`${path}: ${how}`, other];
  }
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      yield [`${path}[${index}]: missing`, value.toSpliced(index, 1)];
      yield [`${path}[${index}]: twice`, value.toSpliced(index, 0, item)];
      for (const [how, other] of fieldMutants(item, pick, `${path}[${index}]`)) yield [how, value.with(index, other)];
    }
  } else if (Object(value) === value) {
    for (const [name, field] of Object.entries(value)) {
      const { [name]: _missing, ...rest } = value;
      yield [`${path}.${name}: missing`, rest];
      for (const [how, other] of fieldMutants(field, pick, `${path}.${name}`)) yield [how, { ...value, [name]: other }];
    }
  }
}

/**
 * Yields `[how, messages]` with one message dropped, repeated or moved.
 * `isFromHouse` picks the messages that the house controls, in a transcript that also holds the player's own moves.
 */
export function* orderMutants(messages, isFromHouse = () => true) {
  for (const [index, message] of messages.entries()) {
    if (!isFromHouse(message)) continue;
    const others = messages.toSpliced(index, 1);
    yield [`message ${index}: dropped`, others];
    for (let place = 0; place <= others.length; place++) {
      if (place !== index) yield [`message ${index}: moved to ${place}`, others.toSpliced(place, 0, message)];
      if (place >= index) yield [`message ${index}: again after ${place}`, messages.toSpliced(place + 1, 0, message)];
    }
  }
}
