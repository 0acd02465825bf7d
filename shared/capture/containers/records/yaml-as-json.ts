import { CST, isAlias, isMap, isScalar, isSeq, type ParsedNode, parseDocument, type Scalar } from 'yaml';
import { binarySearchLast } from '../../../base/binary-search';
import { MAX_EVENT_SIZE } from '../../../base/limits';
import type { Offsets } from '../../json-spans';
import { alignment } from './alignment';

/** The scalars that PyYAML, Psych and Go write without quotes. To them, `n` and `1e3` are strings. */
const JSON_LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+(?:e[-+]\d+)?)?)$/;
const BINARY_TAG = /(?:^!|:)binary$/;
const QUOTED_VALUE = /(?<=^ {0,80}(?:- |[\w-]{1,80}: ){1,4})(?:'[^']*(?:''[^']*)*'|"[^"\\]*(?:\\.[^"\\]*)*")/gms;
const OPTIONS = {
  schema: 'failsafe',
  uniqueKeys: false,
  prettyErrors: false,
  logLevel: 'error',
  resolveKnownTags: false,
} as const;

/** Where one node stands in the JSON text and in the YAML text. */
interface Placement {
  json: Offsets;
  yaml: Offsets;
  isString: boolean;
  align?: (start: number, end: number) => Offsets;
}

/** One YAML node as JSON text, digit for digit, with the way back. A binary scalar becomes `{"base64_string": …}`. */
export class YamlAsJson {
  json = '';
  readonly isDamaged: boolean;
  private readonly placements: Placement[] = [];
  /** The strings that were taken out and are not yet written, by their offsets. */
  private readonly quoted = new Map<number, string>();

  /** @param anchors The JSON text of each anchor so far. An alias may name one of an earlier record. */
  constructor(
    private readonly yaml: string,
    private readonly anchors: Map<string, string>,
  ) {
    const strict = parseDocument(yaml, OPTIONS);
    const { contents, errors } = strict.errors.length > 0 ? parseDocument(this.withoutQuoted(), OPTIONS) : strict;
    this.write(isSeq(contents) ? (contents.items[0] ?? null) : contents);
    this.isDamaged = errors.length > 0 || this.quoted.size > 0;
  }

  /** Recorders let a quoted string go on at any indentation, which YAML does not allow. So it is read on its own. */
  private withoutQuoted(): string {
    return this.yaml.replace(QUOTED_VALUE, (source, offset: number) => {
      if (!source.includes('\n')) return source;
      const type = source.startsWith('"') ? 'double-quoted-scalar' : 'single-quoted-scalar';
      const faults: unknown[] = [];
      const { value } = CST.resolveAsScalar({ type, source, offset, indent: 0 }, true, (...fault) =>
        faults.push(fault),
      );
      if (faults.length > 0) return source;
      this.quoted.set(offset, value);
      return `'${' '.repeat(source.length - 2)}'`;
    });
  }

  /** The stretch of the YAML text for a stretch of `json`. */
  sourceOf(start: number, end: number): Offsets {
    const { placements } = this;
    let index = binarySearchLast(placements.length, (n) => (placements[n] as Placement).json[0] <= start);
    while (index > 0 && (placements[index] as Placement).json[1] < end) index--;
    const placement = placements[index];
    if (!placement) return [0, this.yaml.length];
    const { json, yaml, isString } = placement;
    if (!isString || start === json[0]) return yaml;
    placement.align ??= alignment(this.json.slice(...json), this.yaml.slice(...yaml));
    const [from, to] = placement.align(start - json[0], end - json[0]);
    return [yaml[0] + from, yaml[0] + to];
  }

  private write(node: ParsedNode | null): void {
    if (!node?.range || this.json.length > MAX_EVENT_SIZE) {
      this.json += 'null';
      return;
    }
    const start = this.json.length;
    let [from, to] = node.range;
    while (to > from && this.yaml.charCodeAt(to - 1) <= 0x20) to--;
    const isString = isScalar(node) && !BINARY_TAG.test(node.tag ?? '');
    const placement: Placement = { json: [start, start], yaml: [from, to], isString };
    this.placements.push(placement);
    if (isAlias(node)) this.json += this.anchors.get(node.source) ?? 'null';
    else if (isScalar(node)) {
      this.json += jsonOf(node, this.quoted.get(from));
      this.quoted.delete(from);
    } else if (isMap(node)) {
      this.writeAll('{}', node.items, ({ key, value }) => {
        this.json += `${JSON.stringify(isScalar(key) ? String(key.value) : '')}:`;
        this.write(value);
      });
    } else this.writeAll('[]', node.items, (item) => this.write(item as ParsedNode));
    placement.json = [start, this.json.length];
    if (node.anchor) this.anchors.set(node.anchor, this.json.slice(start));
  }

  private writeAll<T>(brackets: string, items: readonly T[], write: (item: T) => void): void {
    this.json += brackets[0];
    items.forEach((item, index) => {
      if (index > 0) this.json += ',';
      write(item);
    });
    this.json += brackets[1];
  }
}

function jsonOf({ value, type, tag }: Scalar, text = String(value ?? '')): string {
  if (BINARY_TAG.test(tag ?? '')) return JSON.stringify({ base64_string: text });
  if (type !== 'PLAIN' || tag) return JSON.stringify(text);
  if (text === '' || text === '~') return 'null';
  return JSON_LITERAL.test(text) ? text : JSON.stringify(text);
}
