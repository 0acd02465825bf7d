const OPENING_QUOTE = /(?:[`“‘「(\\]|[\s(=:,[]["']|[ (]\*{1,2})$/;
const SENTENCE_END = /[.!?。] $/;

/** What the text so far says about a tag that comes next: whether it is inside code, quotes or a sentence. */
export class QuoteContext {
  /** The last characters of the text. */
  private previous = '\n';
  private backticks = 0;
  /** The length of the run of backticks that opened the code that we are in. */
  private fence = 0;
  /** An opening tag was read as text in this line, or in this piece of code. */
  hasOpenTag = false;

  get isInCode(): boolean {
    this.endBackticks();
    return this.fence > 0;
  }

  get isAfterQuote(): boolean {
    return OPENING_QUOTE.test(this.previous);
  }

  get isBetweenWords(): boolean {
    return this.previous.endsWith(' ') && !SENTENCE_END.test(this.previous);
  }

  get startsLine(): boolean {
    return this.previous.endsWith('\n');
  }

  /** As after "Use this template:". */
  get isAfterColon(): boolean {
    return /[:：]\**\s*$/.test(this.previous);
  }

  add(text: string): void {
    this.previous = (this.previous + text.slice(-8)).slice(-8);
    if (this.fence === 0 && this.backticks === 0 && !this.hasOpenTag && !text.includes('`')) return;
    for (const [token] of text.matchAll(/`+|\n|[^`\n]+/g)) {
      if (token[0] === '`') this.backticks += token.length;
      else this.endBackticks();
      // Inline code ends with its line.
      if (token === '\n' && this.fence < 3) this.leaveCode();
    }
  }

  private endBackticks(): void {
    if (this.fence === 0) this.fence = this.backticks;
    else if (this.backticks >= this.fence) this.leaveCode();
    this.backticks = 0;
  }

  private leaveCode(): void {
    this.fence = 0;
    this.hasOpenTag = false;
  }
}
