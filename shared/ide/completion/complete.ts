import type { Position, TextEdit } from '../../base/finding';
import { defineMessages, render } from '../../base/message';
import type { Layer } from '../../calls/call-site';
import { childOf, type KeyTree, keyTreeOf } from '../../calls/key-tree';
import { bindingsOf } from '../../calls/read-settings';
import { ResolvedCall } from '../../calls/resolved-call';
import { type Matrix, mainAdapterOf } from '../../catalog/matrix';
import { isOwnFile } from '../../config/file-names';
import type { ResolvedWorkspace } from '../../config/workspace';
import { type FileOptions, languageFor } from '../../extract/file';
import type { Language } from '../../syntax/file-types';
import { newLineAt, skipBlanks, styleAt } from '../../syntax/layout';
import { applyEdits, type Lines } from '../../syntax/lines';
import { NodePath } from '../../syntax/node-path';
import { JSON_NOTATION, type Style, writeKey, writeMember, writeValue } from '../../syntax/notation';
import type { ObjectNode } from '../../syntax/tree';
import { callSiteAt, callSitesOf } from '../locate';
import {
  type Candidate,
  type KeyCandidate,
  keyCandidates,
  modelCandidates,
  targetCandidates,
  valueCandidates,
} from './candidates';
import { type Cursor, cursorAt, cursorIn } from './cursor';

const messages = defineMessages('completion', {
  configLabel: '{dialect} config',
  configDetail: 'A provider config for {host}',
});

export interface Completion {
  label: string;
  kind: 'key' | 'value' | 'config';
  detail?: string;
  /** Gives Markdown. A host may have hundreds of models, and the user reads about a few. */
  documentation?: () => string;
  edit: TextEdit;
  /** The completion's own text with tab stops, in LSP's snippet syntax. */
  snippet?: string;
  /** Set when the edit starts with a comma for the member before: where the completion itself starts. */
  start?: Position;
}

type Suggestion = Omit<Completion, 'edit'> & { text: string };

/** How far away the next or the previous member is looked for. */
const MAX_GAP = 2000;

const startOfGap = (text: string, offset: number): number =>
  offset < MAX_GAP ? 0 : text.lastIndexOf('\n', offset - MAX_GAP) + 1;

/** Blanks out comments, and keeps strings, as in `"https://…"`. */
const withoutComments = (text: string): string =>
  text.replace(/"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(\/\/.*|#.*|\/\*[\s\S]*?\*\/)/g, (found, comment) =>
    comment ? ' '.repeat(found.length) : found,
  );

/** The end of the member before a new key, if it has no comma yet. */
function missingCommaBefore(text: string, { token, isValue }: Cursor, language: Language): number | undefined {
  if (isValue || language === 'yaml') return undefined;
  const start = startOfGap(text, token.start);
  const head = withoutComments(text.slice(start, token.start));
  const end = head.trimEnd().length;
  // In code, a word on the same line may be an operator, as in `a if b else c`.
  const isCode = language === 'python' || language === 'javascript';
  const isEnded = /["'`\w)\]}]/.test(head.charAt(end - 1)) && (!isCode || head.includes('\n', end));
  return isEnded ? start + end : undefined;
}

const forSnippet = (text: string): string => text.replace(/[\\$}]/g, '\\$&');

/** Writes candidates in the style of the text around the cursor. */
class Writer {
  private readonly style: Style;
  private readonly form: ObjectNode['form'];

  constructor(
    private readonly text: string,
    private readonly cursor: Cursor,
    at: NodePath,
  ) {
    const object = at.parent as NodePath;
    // The inserted `"__cursor__"` has quotes of its own, which must not decide the style.
    const members = object.node.kind === 'object' ? object.node.members.filter((member) => member !== at.member) : [];
    const style = styleAt(new NodePath(object.tree, { ...(object.node as ObjectNode), members }, object.parent));
    const isJson = style.notation === JSON_NOTATION;
    const typed =
      isJson || !cursor.quote ? {} : cursor.isValue ? { valueQuote: cursor.quote } : { keyQuote: cursor.quote };
    this.style = { ...style, ...typed };
    this.form = (object.node as ObjectNode).form;
  }

  private get separator(): string {
    const { start } = this.cursor.token;
    const lineStart = skipBlanks(this.text, this.text.lastIndexOf('\n', start - 1) + 1);
    return this.form === 'block'
      ? newLineAt(this.text, this.text.startsWith('- ', lineStart) ? lineStart + 2 : lineStart)
      : ', ';
  }

  private get comma(): string {
    const { end } = this.cursor.token;
    const isFollowed = /^\s*["'\w.*]/.test(withoutComments(this.text.slice(end, end + MAX_GAP)));
    return this.form !== 'block' && isFollowed ? ',' : '';
  }

  private beside({ beside = {} }: Candidate): string {
    return Object.entries(beside)
      .map(([key, value]) => this.separator + writeMember(key, value, this.form, this.style))
      .join('');
  }

  value(candidate: Candidate): Suggestion {
    const gap = this.text[this.cursor.token.start - 1] === ':' ? ' ' : '';
    const text = gap + writeValue(candidate.value, this.style) + this.beside(candidate) + this.comma;
    return {
      label: String(candidate.value),
      kind: 'value',
      detail: candidate.detail,
      documentation: candidate.documentation,
      text,
    };
  }

  key({ key, description, values }: KeyCandidate): Suggestion {
    const item = {
      label: key,
      kind: 'key',
      documentation: description === undefined ? undefined : (): string => description,
    } as const;
    if (this.cursor.hasValue) return { ...item, text: this.style.notation.key(key, this.style, this.form) };
    const head = writeKey(key, this.form, this.style);
    if (!values) {
      const isBlock = this.form === 'block';
      return {
        ...item,
        text: isBlock ? head.trimEnd() : `${head}{}${this.comma}`,
        snippet: isBlock ? `${head.trimEnd()}\n  $0` : `${head}{ $0 }${this.comma}`,
      };
    }
    const [first = { value: '' }] = values;
    const tail = this.beside(first) + this.comma;
    const choices = values.map(({ value }) => writeValue(value, this.style));
    const value = writeValue(first.value, this.style);
    const stop = choices.length > 1 ? `\${1|${choices.join(',')}|}` : `\${1:${forSnippet(value)}}`;
    return {
      ...item,
      text: head + value + tail,
      snippet: head + stop + forSnippet(tail).replace(/\n[ \t]*/g, '\n'),
    };
  }
}

/** The layers that contain `at`, each with the keys that its parent may have. */
function keysAround(call: ResolvedCall, at: NodePath): [KeyTree, Layer][] {
  return call.site.layers.flatMap((layer): [KeyTree, Layer][] => {
    const object = layer.base.get(...layer.path);
    let ancestor = at.parent;
    while (ancestor && ancestor.written !== object?.written) ancestor = ancestor.parent;
    const path = ancestor && at.parent?.pathFrom(ancestor);
    const root = keyTreeOf(bindingsOf(layer, call.capabilities));
    const keys = path?.reduce<KeyTree | undefined>((tree, key) => tree && childOf(tree, key, true), root);
    // In a provider config, the vendor's own fields are better written as options.
    return keys && (layer.isProviderConfig || call.site.kind !== 'config') ? [[keys, layer]] : [];
  });
}

function suggestionsAt(call: ResolvedCall, at: NodePath, writer: Writer, cursor: Cursor): Suggestion[] {
  const { site } = call;
  const around = keysAround(call, at);
  const isOwnTop = site.kind === 'config' && !site.isThirdParty && at.parent?.written === site.root.written;
  if (!cursor.isValue) {
    const candidates = [
      ...(isOwnTop ? targetCandidates(call) : []),
      ...around.flatMap(([keys, layer]) => keyCandidates(call, keys, layer)),
    ];
    return [...new Map(candidates.map((candidate) => [candidate.key, candidate])).values()]
      .filter(({ key }) => !at.parent?.find(key))
      .map((candidate) => writer.key(candidate));
  }
  const ofLayers = around.flatMap(([keys, layer]) => {
    const own = layer.skips?.(at.key) ? undefined : childOf(keys, at.key, true);
    return own ? valueCandidates(call, own, layer) : [];
  });
  const ofTarget = isOwnTop ? targetCandidates(call).find(({ key }) => key === at.key)?.values : undefined;
  const candidates = at.written === site.model?.at?.written ? modelCandidates(call) : (ofTarget ?? ofLayers);
  return [...new Map(candidates.map((candidate) => [candidate.value, candidate])).values()].map((candidate) =>
    writer.value(candidate),
  );
}

/** A whole config for each vendor, with its models to choose from. */
function wholeConfigs(matrix: Matrix, isYaml: boolean, needsBraces: boolean, indent: string): Suggestion[] {
  return matrix.dialects.flatMap((dialect): Suggestion[] => {
    const adapter = mainAdapterOf(dialect);
    const models = matrix.modelsOf(dialect, adapter);
    const write = (model: string, lineBreak: string): string => {
      const entries = Object.entries({ adapter, dialect: dialect.id, model });
      if (isYaml) return entries.map(([key, value]) => `${key}: ${value}`).join(lineBreak);
      const members = entries.map(([key, value]) => `"${key}": "${value}"`);
      return needsBraces ? `{\n  ${members.join(',\n  ')}\n}` : members.join(`,${lineBreak}`);
    };
    if (!models[0]) return [];
    const snippet = write(`\${1|${models.join(',')}|}`, '\n');
    return [
      {
        label: render(messages.configLabel({ dialect: dialect.id })),
        kind: 'config',
        detail: render(messages.configDetail({ host: dialect.name })),
        text: write(models[0], indent),
        snippet,
      },
    ];
  });
}

function isInEmptyObject(text: string, { token, isValue }: Cursor, isYaml: boolean): boolean {
  const start = startOfGap(text, token.start);
  const before = withoutComments(text.slice(start, token.start));
  const after = withoutComments(text.slice(token.end, token.end + MAX_GAP));
  if (isValue || withoutComments(`${text.slice(start, token.start)}x`).endsWith(' ')) return false;
  if (isYaml) return /(?:^|\n)[ \t]*- +$|:\s*\n[ \t]+$/.test(before) || /^(?:---)?$/.test(before.trim());
  return (/\{\s*$/.test(before) && /^\s*(?:\}|$)/.test(after)) || `${before}${after}`.trim() === '';
}

/** What may be written at an offset: only what the model really has, and in the file's own spelling. */
export function completeAt(
  lines: Lines,
  offset: number,
  options: FileOptions,
  workspace: ResolvedWorkspace,
): Completion[] {
  const { text } = lines;
  const language = languageFor(text, options);
  if (!language || language === 'shell') return [];
  const cursor = cursorAt(text, offset, language);
  const comma = missingCommaBefore(text, cursor, language);
  const patched =
    comma === undefined ? cursor.patched : applyEdits(cursor.patched, [{ start: comma, end: comma, text: ',' }]);
  const site = callSiteAt(callSitesOf(patched, options, workspace, true), cursor.token.start + 1);
  const at = site && cursorIn(site.root);
  const isYaml = language === 'yaml';
  let suggestions: Suggestion[] = [];
  if (at)
    suggestions = suggestionsAt(new ResolvedCall(site, workspace.matrix), at, new Writer(text, cursor, at), cursor);
  else if (isOwnFile(options.filename) && isInEmptyObject(text, cursor, isYaml)) {
    suggestions = wholeConfigs(
      workspace.matrix,
      isYaml,
      !withoutComments(text).includes('{'),
      newLineAt(text, cursor.token.start),
    );
  }
  const lead = comma === undefined ? '' : `,${text.slice(comma, cursor.token.start)}`;
  return suggestions.map(({ text: newText, snippet, ...rest }) => ({
    ...rest,
    edit: lines.editOf({ start: comma ?? cursor.token.start, end: cursor.token.end, text: lead + newText }),
    ...(snippet !== undefined && { snippet }),
    ...(lead && { start: lines.positionAt(cursor.token.start) }),
  }));
}
