import { publicWordsOf } from './error-words';
import { Masker, type MaskStyle } from './mask';
import { findPrivateText } from './scan';
import { type Surface, unwrapped } from './surface';
import { isTextKey } from './vocabulary';

export interface Attempt {
  style: MaskStyle;
  /** Keeps what a schema's `enum` and bounds decide on: its choices, and small numbers. */
  keepsChoices?: boolean;
  /** Reads long lines as if a terminal had wrapped them. */
  joinsLines?: boolean;
}

const CHOICE_KEYS = ['enum', 'const'];
const SMALL_NUMBER = /^\d{1,3}(?:\.\d\d?)?$/;

/** @param errors The messages of the providers' errors in the capture. */
export function hidePrivateText(
  surfaces: Surface[],
  errors: string[],
  { style, keepsChoices, joinsLines }: Attempt,
): void {
  const { values, words, names, properties } = findPrivateText(joinsLines ? surfaces.map(unwrapped) : surfaces);
  const textsOf = (key: string): string[] => values.get(key)?.map(({ text }) => text) ?? [];
  const publicWords = publicWordsOf(errors, values.keys().flatMap(textsOf));
  const choices = new Set(keepsChoices ? CHOICE_KEYS.flatMap(textsOf) : []);
  const isPublic = (scalar: string): boolean =>
    properties.has(scalar) || choices.has(scalar) || (keepsChoices === true && SMALL_NUMBER.test(scalar));

  const masker = new Masker();
  for (const [key, all] of values) {
    // A fragment of a text may equal a choice by chance.
    const fragments = isTextKey(key) ? all : all.filter(({ text }) => !choices.has(text));
    masker.maskFragments(fragments, style, isPublic);
  }
  for (const word of words) if (!publicWords.has(word.text)) masker.mask(word, 'distinct');
  for (const name of names) if (!isPublic(name.text)) masker.mask(name, 'distinct');
}
