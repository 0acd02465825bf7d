const TEXT_KEY = /^(?:content|text|delta|response|arguments|input|partial_json|thinking|reasoning(?:_content)?)$/;
const LETTER = /[\p{L}\p{N}]/gu;

/** The text in an event, which stays the same when a gateway logs it again after reshaping it. */
export function textIn(value: object): string {
  let text = '';
  for (const [key, member] of Object.entries(value)) {
    if (typeof member === 'string') text += TEXT_KEY.test(key) ? member : '';
    else if (typeof member === 'object' && member !== null) text += textIn(member);
  }
  return text;
}

/** What was repeated in one unbroken stretch of a stream. */
export class Evidence {
  /** How many of the repeated events have text. */
  texts = 0;
  /** One of them opens or ends the stream, which a provider does only once. */
  hasBoundary = false;
  private letters = 0;

  add(text: string, isBoundary: boolean): void {
    if (text !== '') this.texts++;
    this.letters += text.slice(0, 100).match(LETTER)?.length ?? 0;
    this.hasBoundary ||= isBoundary;
  }

  /** More than a model repeats by chance, as it does in `1100` or `aabbccdd`. */
  get isLong(): boolean {
    return this.texts >= 3 && this.letters >= 12;
  }

  get isSuspicious(): boolean {
    return this.isLong || (this.texts > 0 && this.hasBoundary);
  }
}
