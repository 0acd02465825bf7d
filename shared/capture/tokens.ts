/** A token of Python's or Node's printed syntax that is neither a string nor a bracket. */
export interface PrintedToken {
  length: number;
  /** Absent when the token stands for no value. */
  json?: string;
  /** It stands for data that a printer (`collapsed`) or a person (`elided`) left out. */
  omission?: 'collapsed' | 'elided';
}

type TokenPattern = [pattern: RegExp, meaning: (match: RegExpExecArray) => Omit<PrintedToken, 'length'>];

const quoted = (text: string | undefined): { json: string } => ({ json: JSON.stringify(text) });

const TOKEN_PATTERNS: TokenPattern[] = [
  // A date, as Node prints it.
  [/\d{4}-\d\d-\d\dT[\d:.]+Z/y, ([date]) => quoted(date)],
  [/(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)n?(?![\w.])/y, ([, digits = '']) => ({ json: digits })],
  [/(?:true|false|True|False)\b/y, ([word]) => ({ json: word.toLowerCase() })],
  [/(?:null|None|undefined|nil|NaN|nan|-?Infinity|-?inf|NOT_GIVEN|Unset\(\))(?![\w(])/y, () => ({ json: 'null' })],
  // What console.log and the Google SDK print in place of data.
  [
    /\[(?:Object|Array)\]|<(?:max depth|(?:dict|list) len=)[^<>]{0,40}>/y,
    () => ({ json: 'null', omission: 'collapsed' }),
  ],
  [
    /<?\.\.\. \d+ more \w+(?: \.\.\.>)?|<\.\.\. \d+ [\w ]{1,40}>|<\d+ items? at Max depth[^<>]{0,20}>/y,
    () => ({ omission: 'collapsed' }),
  ],
  [/\.\.\.|…/y, () => ({ omission: 'elided' })],
  [/\[(?:Getter|Setter|\w{0,20}Function|Circular|class)\b[^\]]{0,80}\]/y, () => ({ json: 'null' })],
  // A class name before its fields, a comment, a line break as syslog spells it.
  [/<ref \*\d+>|\[Object: null prototype\]|[A-Z]\w{0,80}(?:\(\d+\))? (?=[{[])|\/\/.*|#01[125]/y, () => ({})],
  // Python enums: <FinishReason.STOP: 'STOP'> and <FinishReason.STOP: 1>.
  [/<\w{1,80}\.(\w{1,80}): (?:'([^']{0,200})'|-?\d+)>/y, ([, name, value]) => quoted(value ?? name)],
  [/<(?:[^<>]|<[^<>]{0,200}>){1,400}>/y, ([opaque]) => quoted(opaque)],
];

export function readPrintedToken(text: string, at: number): PrintedToken | undefined {
  for (const [pattern, meaning] of TOKEN_PATTERNS) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return { length: match[0].length, ...meaning(match) };
  }
  return undefined;
}
