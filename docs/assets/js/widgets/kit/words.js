// Pieces of sentences.

/** "1 vote", "3 votes". */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** "B1, B2 and B3". */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** The sign for an equation among these printed numbers: "=" only if none was rounded. */
export function equals(...numbers) {
  return numbers.every(({ exact }) => exact) ? "=" : "≈";
}

/** A printed number in a sentence: "0.375", "about 0.3167". */
export function spoken({ exact, text }) {
  return exact ? text : `about ${text}`;
}
