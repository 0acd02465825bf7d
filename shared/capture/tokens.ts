import { endOfMatch } from './characters';
import { quoted } from './strings';

/** A token of Python's or Node's printed syntax that is neither a string nor a bracket. */
export interface PrintedToken {
  length: number;
  /** Unset when the token stands for no value. */
  json: string | undefined;
  /** It stands for data that a printer (`collapsed`) or a person (`elided`) left out. */
  omission: 'collapsed' | 'elided' | undefined;
}

interface TokenKind extends Partial<Pick<PrintedToken, 'omission'>> {
  /** The characters that it can start with. */
  first: RegExp;
  pattern: RegExp;
  toJson?(token: string): string;
}

const toNull = (): string => 'null';
/** Python's `<FinishReason.STOP: 'STOP'>` and `<FinishReason.STOP: 1>`. */
const ENUM = /<\w{1,80}\.(\w{1,80}): (?:'([^']{0,200})'|-?\d+)>/y;

function enumAsJson(token: string): string {
  ENUM.lastIndex = 0;
  const [, name = '', value = name] = ENUM.exec(token) ?? [];
  return quoted(value);
}

const TOKEN_KINDS: TokenKind[] = [
  // A date, as Node prints it.
  { first: /\d/, pattern: /\d{4}-\d\d-\d\dT[\d:.]+Z/y, toJson: quoted },
  {
    first: /[\d-]/,
    pattern: /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?n?(?![\w.])/y,
    toJson: (number) => (number.endsWith('n') ? number.slice(0, -1) : number),
  },
  { first: /[tf]/i, pattern: /(?:true|false|True|False)\b/y, toJson: (word) => word.toLowerCase() },
  {
    first: /[nui-]/i,
    pattern: /(?:null|None|undefined|nil|NaN|nan|-?Infinity|-?inf|NOT_GIVEN|Unset\(\))(?![\w(])/y,
    toJson: toNull,
  },
  // What console.log and the Google SDK print in place of data.
  {
    first: /[[<]/,
    pattern: /\[(?:Object|Array)\]|<(?:max depth|(?:dict|list) len=)[^<>]{0,40}>/y,
    toJson: toNull,
    omission: 'collapsed',
  },
  {
    first: /[<.]/,
    pattern: /<?\.\.\. \d+ more \w+(?: \.\.\.>)?|<\.\.\. \d+ [\w ]{1,40}>|<\d+ items? at Max depth[^<>]{0,20}>/y,
    omission: 'collapsed',
  },
  { first: /[.…]/, pattern: /\.\.\.|…/y, omission: 'elided' },
  { first: /\[/, pattern: /\[(?:Getter|Setter|\w{0,20}Function|Circular|class)\b[^\]]{0,80}\]/y, toJson: toNull },
  // A class name before its fields, a comment, a line break as syslog spells it.
  {
    first: /[<[A-Z/#]/,
    pattern: /<ref \*\d+>|\[Object: null prototype\]|[A-Z]\w{0,80}(?:\(\d+\))? (?=[{[])|\/\/.*|#01[125]/y,
  },
  { first: /</, pattern: ENUM, toJson: enumAsJson },
  { first: /</, pattern: /<(?:[^<>]|<[^<>]{0,200}>){1,400}>/y, toJson: quoted },
];

const kindsByFirst = new Map<string, TokenKind[]>();

export function readPrintedToken(text: string, at: number): PrintedToken | undefined {
  for (const { pattern, toJson, omission } of kindsStartingWith(text.charAt(at))) {
    const end = endOfMatch(pattern, text, at);
    if (end >= 0) return { length: end - at, json: toJson?.(text.slice(at, end)), omission };
  }
  return undefined;
}

function kindsStartingWith(character: string): TokenKind[] {
  let kinds = kindsByFirst.get(character);
  if (!kinds) {
    kinds = TOKEN_KINDS.filter(({ first }) => first.test(character));
    kindsByFirst.set(character, kinds);
  }
  return kinds;
}
