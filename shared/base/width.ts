import stringWidth from 'string-width';

const NARROW = /^[ -~…]*$/;

/** The columns that text takes in a terminal. Most text is narrow, and does not load the tables of Unicode. */
export const widthOf = (text: string): number => (NARROW.test(text) ? text.length : stringWidth(text));
