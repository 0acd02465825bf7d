import type { CST, Document, Pair, ParsedNode, YAMLMap } from 'yaml';
import { Composer, isAlias, isCollection, isMap, isScalar, isSeq, Lexer, Parser } from 'yaml';
import { MAX_INHERITED_MEMBERS, MAX_YAML_TOKENS } from '../../base/limits';
import { defineMessages } from '../../base/message';
import { checkCount, checkNesting, LimitError } from '../limit-error';
import { YAML_NOTATION } from '../notation';
import type { Member, Node, ObjectNode, Scalar, Span, Tree } from '../tree';

const messages = defineMessages('yaml', {
  invalid: 'Invalid YAML ({code}).',
  tooManyMerges: 'This was not checked, because its merge keys expand to more than {limit} entries.',
});

function* tokensOf(text: string, comments: Span[]): Generator<CST.Token> {
  const parser = new Parser();
  let isInScalar = false;
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    checkCount('tokens', ++count, MAX_YAML_TOKENS);
    if (!isInScalar && lexeme[0] === '#') comments.push({ start: parser.offset, end: parser.offset + lexeme.length });
    isInScalar = lexeme === '\x1f';
    yield* parser.next(lexeme);
    // Stops `[[[[…` before the composer overflows its stack. The converter checks the exact depth.
    checkNesting(parser.stack.length - 2, parser.offset);
  }
  yield* parser.end();
}

function compose(text: string, comments: Span[]): Document.Parsed[] {
  return [...new Composer({ uniqueKeys: false, logLevel: 'silent' }).compose(tokensOf(text, comments))];
}

/** Blanks out keys without a colon, unclosed quotes and template lines, which would swallow the lines below them. */
function withoutUnfinishedLines(text: string): string {
  return text
    .replace(/^[ \t]*(?:["']?\w+["']?[ \t]*|\{[{%].*)$/gm, (line) => ' '.repeat(line.length))
    .replace(/(?<=: )(?:"[^"\r\n]*|'[^'\r\n]*)$/gm, (value) => '~'.padEnd(value.length));
}

/** Aliases share their anchor's node, so only merge keys can make the tree larger than the text. */
class Converter {
  private readonly anchors = new Map<string, Node>();
  private inherited = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  convert(source: ParsedNode): Node {
    if (isCollection(source)) checkNesting(this.depth + 1, source.range[0]);
    this.depth++;
    const node = this.shapeOf(source);
    this.depth--;
    if (source.anchor) this.anchors.set(source.anchor, node);
    return node;
  }

  private shapeOf(source: ParsedNode): Node {
    let [start, end] = source.range;
    if (isAlias(source)) {
      const target = this.anchors.get(source.source);
      return target ? { kind: 'alias', start, end, target } : { kind: 'unknown', start, end };
    }
    // An application's own tag, such as !env, decides the value later.
    if (source.tag?.startsWith('!')) return { kind: 'unknown', start, end };
    if (isMap(source)) return this.text.startsWith('{{', start) ? { kind: 'unknown', start, end } : this.object(source);
    if (isSeq(source)) {
      const items = source.items.map(
        (item): Node => (item.range ? this.convert(item) : { kind: 'unknown', start, end }),
      );
      return { kind: 'array', start, end: source.flow ? end : (items.at(-1)?.end ?? end), items };
    }
    while (end > start && /\s/.test(this.text.charAt(end - 1))) end--;
    return { kind: 'scalar', start, end, value: scalarOf(source.value, source.type === 'PLAIN') };
  }

  private object(map: YAMLMap.Parsed): Node {
    const [start, end] = map.range;
    const object: ObjectNode = { kind: 'object', start, end, members: [], form: map.flow ? 'braces' : 'block' };
    const own = map.items.flatMap((pair) => this.member(pair) ?? []);
    if (!map.flow) object.end = own.at(-1)?.value.end ?? end;
    const merges = own.filter(({ isMergeKey }) => isMergeKey);
    object.members = merges.length > 0 ? [...this.inherit(object, own, merges), ...own] : own;
    return object;
  }

  private member({ key, value }: Pair<ParsedNode, ParsedNode | null>): Member | undefined {
    if (!isScalar(key)) return undefined;
    const [start, keyEnd] = key.range;
    const node: Node = value ? this.convert(value) : { kind: 'unknown', start: keyEnd, end: keyEnd };
    const name = key.source ?? String(key.value);
    return { key: name, start, keyEnd, value: node, ...(name === '<<' && { isMergeKey: true }) };
  }

  private inherit(object: ObjectNode, own: Member[], merges: Member[]): Member[] {
    const taken = new Set(own.map(({ key }) => key));
    const members: Member[] = [];
    for (const { start, value } of merges) {
      for (const written of value.kind === 'array' ? value.items : [value]) {
        const base = written.kind === 'alias' ? written.target : written;
        object.isOpen ||= base.kind !== 'object' || base.isOpen;
        if (base.kind !== 'object') continue;
        this.inherited += base.members.length;
        if (this.inherited > MAX_INHERITED_MEMBERS) {
          throw new LimitError(messages.tooManyMerges({ limit: MAX_INHERITED_MEMBERS }), start);
        }
        for (const member of base.members) {
          if (!taken.has(member.key))
            members.push({ ...member, via: { start, end: value.end, owner: member.via?.owner ?? base } });
          taken.add(member.key);
        }
      }
    }
    return members;
  }
}

// PyYAML reads `yes`, `off` and `16_000` as booleans and numbers, so such a file works.
function scalarOf(value: unknown, isPlain: boolean): Scalar {
  if (typeof value === 'object' && value !== null) return String(value);
  if (typeof value !== 'string' || !isPlain) return value as Scalar;
  if (/^(?:yes|no|on|off)$/i.test(value)) return /^(?:yes|on)$/i.test(value);
  return /^\d+(?:_\d+)+$/.test(value) ? Number(value.replaceAll('_', '')) : value;
}

export function parseYaml(text: string): Tree {
  const tree: Tree = { text, roots: [], comments: [], notation: YAML_NOTATION };
  let documents = compose(text, tree.comments);
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    // The library's own message may quote the file, and with it a credential.
    const message = messages.invalid({ code: error.code });
    tree.fault = { start: error.pos[0], end: Math.min(error.pos[0] + 1, text.length), message };
    tree.comments = [];
    // Frees the first tree before the second is built.
    documents.length = 0;
    documents = compose(withoutUnfinishedLines(text), tree.comments);
  }
  const converter = new Converter(text);
  tree.roots = documents.flatMap(({ contents }) => (contents ? [converter.convert(contents)] : []));
  return tree;
}
