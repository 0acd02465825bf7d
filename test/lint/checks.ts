import { expect } from 'vitest';
import { type Finding, type LintOptions, lint, type Position, type TextEdit } from '../../shared';
import { LintedDocument, NO_WORKSPACE } from '../../shared/ide';

export const isWarningOrError = ({ severity }: Finding) => severity !== 'info';

/** A retired model keeps its traits, so the tests of other rules may use one. */
export const WITH_RETIRED_MODELS = { workspace: { rules: { 'retired-model': 'off' } } } as const;

export function dedent(text: string) {
  if (!text.startsWith('\n')) return text;
  const indent = /^\n( *)/.exec(text)[1];
  return text
    .slice(1)
    .replace(new RegExp(`^${indent}`, 'gm'), '')
    .replace(/ +$/, '');
}

export function offsetAt(text: string, { line, character }: Position) {
  return (
    text
      .split('\n')
      .slice(0, line)
      .reduce((sum, each) => sum + each.length + 1, 0) + character
  );
}

export function applyEdits(text: string, edits: TextEdit[]) {
  return edits
    .map(({ range, newText }) => ({ start: offsetAt(text, range.start), end: offsetAt(text, range.end), newText }))
    .sort((a, b) => b.start - a.start)
    .reduce((out, { start, end, newText }) => out.slice(0, start) + newText + out.slice(end), text);
}

/** The text without its `|`, and where that stood. */
export function withCursor(marked: string): [string, Position] {
  const [before, after] = dedent(marked).split('|');
  const lines = before.split('\n');
  return [before + after, { line: lines.length - 1, character: lines.at(-1).length }];
}

type Options = string | LintOptions;
const optionsOf = (options: Options) => (typeof options === 'string' ? { filename: options } : options);

/** The text's warnings and errors are exactly those that lines of carets mark: `^^^^ error code`. Marked info is checked too. */
export function checkFindings(options: Options, annotated: string) {
  const lines: string[] = [];
  const expected: string[] = [];
  for (const line of dedent(annotated).split('\n')) {
    const [, indent, carets, label] = /^( *)(\^+) (.+)/.exec(line) ?? [];
    if (carets)
      expected.push(
        `${lines.length - 1}:${indent.length} ${lines.at(-1).substr(indent.length, carets.length)} => ${label}`,
      );
    else lines.push(line);
  }
  const text = lines.join('\n');
  const actual = lint(text, optionsOf(options))
    .filter((finding) => isWarningOrError(finding) || annotated.includes(`info ${finding.code}`))
    .map(
      ({ range: { start, end }, severity, code }) =>
        `${start.line}:${start.character} ${text.slice(offsetAt(text, start), offsetAt(text, end))} => ${severity} ${code}`,
    );
  expect(actual).toEqual(expected);
}

/** The first fix of the first warning or error, or the one with this title, gives `after`. */
export function checkFix(options: Options, before: string, after: string, title?: string) {
  const text = dedent(before);
  const fixes = lint(text, optionsOf(options))
    .filter((finding) => title || isWarningOrError(finding))
    .flatMap(({ fixes = [] }) => fixes);
  const fix = title ? fixes.find((each) => each.title === title) : fixes[0];
  expect(fix, `among: ${fixes.map((each) => each.title)}`).toBeDefined();
  expect(applyEdits(text, fix.edits)).toBe(dedent(after));
}

/** `severity code pointer` for each warning and error of a value. */
export function summariesOf(value: unknown, options: Partial<LintOptions> = {}) {
  return lint(JSON.stringify(value, null, 2), { filename: 'app.json', ...options })
    .filter(isWarningOrError)
    .map(({ severity, code, pointer }) => `${severity} ${code} ${pointer}`);
}

export const fixAll = (text: string, filename: string) =>
  new LintedDocument(text, { filename }, NO_WORKSPACE.workspace).fixedText();
