import { unescaped } from '../../base/escapes';
import { Excerpt, type Quoting, UNQUOTED } from '../excerpt';

// A `$` in new text could be a variable that was moved, or just a character, so such an edit is not made.
const unlessVariable =
  (quoting: Quoting): Quoting =>
  (text) =>
    text.includes('$') ? undefined : quoting(text);
const SINGLE = unlessVariable((text) => text.replaceAll("'", "'\\''"));
const DOUBLE = unlessVariable((text) => text.replace(/["\\`]/g, '\\$&'));
const ANSI = unlessVariable((text) => text.replace(/['\\]/g, '\\$&'));
const BARE = unlessVariable((text) => (text.includes('\n') ? undefined : text.replace(/[^\w.,:/-]/g, '\\$&')));
const HERE = unlessVariable((text) => text.replace(/[\\`]/g, '\\$&'));

/** Stands for whatever an expansion gives. It reads as a placeholder both inside a JSON string and outside. */
const UNKNOWN = `\${_}`;

// PowerShell continues a line with a backtick, and cmd with a caret.
const GAP = /(?:[ \t\u00a0]|[\\`^][ \t]*\r?\n)*/y;
const EXPANSION = /\$(?:\w+|\{[^}\n]{0,500}\}|\((?:[^()\n]|\([^()\n]*\))*\)|[@*#?])|`[^`\n]+`/y;
const HERE_START = /<<-?[ \t]*(['"\\]?)(\w+)['"]?/y;
const CAT_HERE = /\$\(\s*cat\s*(?=<<)/y;

export interface ShellCommand {
  words: Excerpt[];
  /** Its here-document. */
  input?: Excerpt;
  /** Where a quote opens that is never closed. */
  unclosedQuote?: number;
  /** Where a `\` has a space after it, and so does not continue its line. The command is read as if it did. */
  spacedBackslash?: number;
  end: number;
}

/** Splits one command into words as a shell would. Nothing is expanded or run. */
class WordReader {
  private word = new Excerpt();
  private unclosedQuote?: number;

  constructor(
    private readonly text: string,
    private at: number,
  ) {}

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  /** Moves on by `length`, which stands for `value`. */
  private take(length: number, quoting: Quoting, value = this.text.slice(this.at, this.at + length)): void {
    this.word.add(value, { start: this.at, end: this.at + length }, quoting);
    this.at += length;
  }

  command(): ShellCommand {
    const words: Excerpt[] = [];
    let here: RegExpExecArray | null = null;
    let spacedBackslash: number | undefined;
    for (;;) {
      const gap = this.match(GAP)?.[0] ?? '';
      const spaced = gap.search(/\\[ \t]/);
      if (spaced >= 0) spacedBackslash ??= this.at + spaced;
      this.at += gap.length;
      const start = this.match(HERE_START);
      if (start) {
        here = start;
        this.at += start[0].length;
      } else if (this.match(/[^\r\n;|&()<>#`]/y)) words.push(this.readWord());
      else break;
    }
    this.word = new Excerpt();
    if (here) this.hereDocument(here);
    const { unclosedQuote, at: end } = this;
    return { words, input: here ? this.word : undefined, unclosedQuote, spacedBackslash, end };
  }

  private readWord(): Excerpt {
    this.word = new Excerpt();
    for (let first = true; this.at < this.text.length; first = false) {
      const plain = this.match(/[^\s'"\\$;|&()<>`]+/y);
      if (plain) this.take(plain[0].length, BARE);
      else if (this.match(/'/y)) this.quoted(1, /[^']+/y, "'", SINGLE);
      else if (this.match(/\$'/y)) this.quoted(2, /[^'\\]+/y, "'", ANSI);
      else if (this.match(/"/y)) this.quoted(1, /[^"\\$`]+/y, '"', DOUBLE);
      else if (this.match(/\\[^\r\n]|\$/y) && !this.match(/\\[ \t]+\r?\n/y)) this.special(BARE);
      else if (first) this.at++;
      else break;
    }
    return this.word;
  }

  private quoted(opening: number, ordinary: RegExp, closer: string, quoting: Quoting): void {
    const start = this.at;
    this.at += opening;
    while (this.at < this.text.length && this.text[this.at] !== closer) {
      const run = this.match(ordinary);
      if (run) this.take(run[0].length, quoting);
      else this.special(quoting);
    }
    if (this.at >= this.text.length) this.unclosedQuote = start;
    this.at++;
  }

  /** A backslash, a `$` or a backtick. */
  private special(quoting: Quoting): void {
    const cat = this.match(CAT_HERE);
    const expansion = this.match(EXPANSION);
    const escaped = this.match(/\\(\r?\n|u[\da-f]{4}|x[\da-f]{2}|[0-3][0-7]{2}|.)/isy)?.[1];
    if (cat && quoting !== HERE) this.substitutedDocument(cat[0].length);
    else if (expansion) this.take(expansion[0].length, quoting, UNKNOWN);
    else if (escaped === undefined) this.take(1, quoting);
    else if (quoting === ANSI) this.take(escaped.length + 1, quoting, unescaped(`\\${escaped}`));
    else if (escaped.endsWith('\n')) this.at += escaped.length + 1;
    else if (quoting === BARE || /[\\$`]/.test(escaped) || (escaped === '"' && quoting === DOUBLE))
      this.take(2, quoting, escaped.charAt(0));
    else this.take(1, quoting);
  }

  /** `$(cat <<EOF … EOF)`, the usual way to write a long body. */
  private substitutedDocument(opening: number): void {
    this.at += opening;
    const here = this.match(HERE_START);
    if (!here) return;
    this.hereDocument(here);
    this.at += this.match(/\s*\w+\s*\)/y)?.[0].length ?? 0;
  }

  private hereDocument([, quote, delimiter]: RegExpExecArray): void {
    this.at += this.match(/.*\r?\n?/y)?.[0].length ?? 0;
    const end = this.match(new RegExp(`^[ \\t]*${delimiter}\\b`, 'gm'))?.index ?? this.text.length;
    if (quote) this.take(end - this.at, UNQUOTED);
    while (this.at < end) {
      const run = this.match(/[^\\$`\n]+\n?|\n/y);
      if (run) this.take(run[0].length, HERE);
      else this.special(HERE);
    }
  }
}

export const readCommand = (text: string, start: number): ShellCommand => new WordReader(text, start).command();
