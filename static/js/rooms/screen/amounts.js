/** Amounts as a screen writes them. A column of figures keeps its cents, and an amount on its own drops “.00”. */

/** @type {(amount: string) => string} */
export const briefly = (amount) => amount.replace(/\.00$/, "");
