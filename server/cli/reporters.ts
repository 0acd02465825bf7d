import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import type { Fix, Range, Severity } from '../../shared/ide';
import {
  asTexts,
  defineMessages,
  type FileFinding,
  type LintedDocument,
  looksSecret,
  RULE_DOCS,
  withoutCredentials,
} from '../../shared/ide';
import { escapeControlChars, SEVERITY_STYLES, styled } from './terminal';

const texts = asTexts(
  defineMessages('cli-report', {
    autoFix: '--fix: {title}',
    manualFix: 'Fix: {title}',
    error: { one: '{count} error', other: '{count} errors' },
    warning: { one: '{count} warning', other: '{count} warnings' },
    info: '{count} info',
    noFindings: 'No findings.',
  }),
);

/** One finding in one file. */
export interface Entry {
  file: string;
  finding: FileFinding;
  document: LintedDocument;
}

/** Renders each entry while its file is still in memory, and joins the results at the end. */
export interface Reporter {
  render(entry: Entry): string;
  join(rendered: string[], counts: Record<Severity, number>): string;
}

const oneLine = (text: string): string => escapeControlChars(text).replace(/[\r\n]+/g, ' ');
// JSON escapes only some of the characters that can act on a terminal.
const json = (value: unknown): string => escapeControlChars(JSON.stringify(value));

const asText: Reporter = {
  render({ file, finding, document }): string {
    const { severity, code, message, range } = finding;
    const [line, carets] = document.codeFrame(finding);
    const [fix] = finding.fixes();
    const place = `${oneLine(file)}:${range.start.line + 1}:${range.start.character + 1}`;
    return [
      `${styled('bold', place)} ${styled(SEVERITY_STYLES[severity], severity)} ${styled('dim', code)}`,
      `  ${oneLine(message)}`,
      `  ${styled('dim', '|')} ${oneLine(line)}`,
      `  ${styled('dim', '|')} ${styled(SEVERITY_STYLES[severity], carets)}`,
      ...(fix ? [`  ${(fix.safe ? texts.autoFix : texts.manualFix)({ title: oneLine(fix.title) })}`] : []),
    ].join('\n');
  },
  join(rendered, counts): string {
    const totals = Object.entries(counts).flatMap(([severity, count]) =>
      count > 0 ? [texts[severity as Severity]({ count })] : [],
    );
    return [...rendered, totals.join(', ') || texts.noFindings()].join('\n\n');
  },
};

/** A fix may move a credential in the user's text. Such a fix is left out, as a redacted one would damage the file. */
function isPrintable({ edits }: Fix): boolean {
  const written = edits.map(({ newText }) => newText.replaceAll('\\', '').replace(/\s+/g, ' ')).join(' ');
  return !looksSecret(written) && withoutCredentials(written) === written;
}

const asJson: Reporter = {
  render({ file, finding, document }): string {
    const { fixes = [], ...rest } = document.withFixes(finding);
    const printable = fixes.filter(isPrintable);
    return json({ file, ...rest, ...(printable.length > 0 && { fixes: printable }) });
  },
  join: (rendered) => (rendered.length > 0 ? `[\n  ${rendered.join(',\n  ')}\n]` : '[]'),
};

const regionOf = ({ start, end }: Range): object => ({
  startLine: start.line + 1,
  startColumn: start.character + 1,
  endLine: end.line + 1,
  endColumn: end.character + 1,
});
const uriOf = (file: string): string =>
  isAbsolute(file) ? pathToFileURL(file).href : file.split(/[\\/]/).map(encodeURIComponent).join('/');

const sarif: Reporter = {
  render: ({ file, finding: { code, severity, message, range } }) =>
    json({
      ruleId: code,
      level: severity === 'info' ? 'note' : severity,
      // In SARIF, brackets make a link and braces a placeholder.
      message: { text: message.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: regionOf(range) } }],
    }),
  join(rendered): string {
    const rules = RULE_DOCS.map(({ code, description }) => ({ id: code, fullDescription: { text: description } }));
    const tool = json({ driver: { name: 'llm-dialect', version, rules } });
    const run = `{"tool":${tool},"columnKind":"utf16CodeUnits","results":[\n${rendered.join(',\n')}\n]}`;
    return `{"version":"2.1.0","$schema":"https://json.schemastore.org/sarif-2.1.0.json","runs":[${run}]}`;
  },
};

const percentEncoded = (value: string, special: RegExp): string =>
  escapeControlChars(value.replace(special, encodeURIComponent));

const github: Reporter = {
  render({ file, finding: { code, severity, message, range } }): string {
    const { start, end } = range;
    const properties = {
      file: file.replaceAll(sep, '/'),
      line: start.line + 1,
      endLine: end.line + 1,
      col: start.character + 1,
      endColumn: end.character + 1,
      title: code,
    };
    const written = Object.entries(properties).map(
      ([key, value]) => `${key}=${percentEncoded(String(value), /[%\r\n:,]/g)}`,
    );
    return `::${severity === 'info' ? 'notice' : severity} ${written.join(',')}::${percentEncoded(message, /[%\r\n]/g)}`;
  },
  join: (rendered) => rendered.join('\n'),
};

export const REPORTERS = { text: asText, json: asJson, sarif, github };
