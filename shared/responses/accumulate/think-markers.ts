/** A pair of tags in which a model writes its reasoning into the answer text. */
export interface ThinkMarker {
  open: string;
  close: string;
  /** It counts only as a pair that opens the text. */
  isLeadingOnly?: true;
  /** It counts only for these models, as a prompt may ask any other model for the same tags. */
  models?: RegExp;
}

export const THINK_MARKERS: readonly ThinkMarker[] = [
  { open: '<think>', close: '</think>' },
  // MiniMax M3
  { open: '<mm:think>', close: '</mm:think>' },
  // Seed-OSS
  { open: '<seed:think>', close: '</seed:think>' },
  // Gemma 4, run locally and on the Gemini API
  { open: '<|channel>thought', close: '<channel|>' },
  { open: '<thought>', close: '</thought>', isLeadingOnly: true, models: /gemma/i },
  // Kimi VL
  { open: '◁think▷', close: '◁/think▷', isLeadingOnly: true },
  // Magistral
  { open: '[THINK]', close: '[/THINK]', isLeadingOnly: true },
];

/** These may also stand later in the text, or close a block that the prompt opened. All begin with `<`. */
export const FREE_MARKERS = THINK_MARKERS.filter(({ isLeadingOnly }) => !isLeadingOnly);

export const markersFor = (model: string | null): readonly ThinkMarker[] =>
  THINK_MARKERS.filter(({ models }) => !models || models.test(model ?? ''));

export const mayHoldTags = (text: string): boolean =>
  (text.includes('<') && FREE_MARKERS.some(({ close }) => text.includes(close))) ||
  text.includes('think>') ||
  THINK_MARKERS.some(({ open }) => text.slice(0, 100).includes(open));
