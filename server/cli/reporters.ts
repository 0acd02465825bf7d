import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import type { Fix, Range, Severity } from '../../shared/ide';
import {
  asTexts,
  defineMessages,
  type FileFinding,
  joinWithCommas,
  type LintedDocument,
  looksSecret,
  RULE_DOCS,
  withoutCredentials,
} from '../../shared/ide';
import { escapeControlChars, SEVERITY_STYLES, styled, widthOf } from './terminal';

const texts = asTexts(
  defineMessages('cli-report', {
    autoFix: '--fix: {title}',
    manualFix: 'Fix: {title}',
    error: { one: '{count} error', other: '{count} errors' },
    warning: { one: '{count} warning', other: '{count} warnings' },
    info: '{count} info',
    noFindings: 'No findings.',
    noNewFindings: 'No new findings.',
    noCalls: 'No calls or model ids were found, so nothing was checked.',
    files: { one: '{count} file read', other: '{count} files read' },
    calls: { one: '{count} call checked', other: '{count} calls checked' },
    ids: { one: '{count} other model id checked', other: '{count} other model ids checked' },
    skipped: { one: '{count} file skipped', other: '{count} files skipped' },
    baselined: { one: '{count} finding in the baseline', other: '{count} findings in the baseline' },
  }),
);

/** One finding in one file. */
export interface ReportEntry {
  file: string;
  finding: FileFinding;
  document: LintedDocument;
}

/** The findings that were printed, by severity, and what was checked. */
export type LintTotals = Record<Severity | 'files' | 'calls' | 'ids' | 'skipped' | 'baselined', number>;

export interface Reporter {
  /** What stands before the first entry. */
  start(): string;
  render(entry: ReportEntry): string;
  separator: string;
  /** What follows the last entry, or the whole report if there is none. */
  end(totals: LintTotals, isEmpty: boolean): string;
}

const oneLine = (text: string): string => escapeControlChars(text).replace(/[\r\n]+/g, ' ');
// JSON escapes only some of the characters that can act on a terminal.
const json = (value: unknown): string => escapeControlChars(JSON.stringify(value));

function verdictOn({ calls, ids, baselined }: LintTotals): string {
  if (baselined > 0) return texts.noNewFindings();
  return calls + ids > 0 ? texts.noFindings() : texts.noCalls();
}

function summaryOf(totals: LintTotals): string {
  const counted = (...names: (keyof LintTotals)[]): string =>
    joinWithCommas(
      names
        .filter((name) => totals[name] > 0 || name === 'files' || name === 'calls')
        .map((name) => texts[name]({ count: totals[name] })),
    );
  const found = counted('error', 'warning', 'info') || verdictOn(totals);
  return `${found}\n${styled('dim', counted('files', 'calls', 'ids', 'skipped', 'baselined'))}\n`;
}

const asText: Reporter = {
  start: () => '',
  separator: '\n\n',
  render({ file, finding, document }): string {
    const { severity, code, message, range } = finding;
    const [before, within, after] = document.codeFrame(finding);
    const line = (before + within + after).trimEnd();
    const carets = ' '.repeat(widthOf(oneLine(before))) + '^'.repeat(widthOf(oneLine(within)) || 1);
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
  end: (totals, isEmpty) => (isEmpty ? '' : '\n\n') + summaryOf(totals),
};

/** A fix may move a credential in the user's text. Such a fix is left out, as a redacted one would damage the file. */
function isPrintable({ edits }: Fix): boolean {
  const written = edits.map(({ newText }) => newText.replaceAll('\\', '').replace(/\s+/g, ' ')).join(' ');
  return !looksSecret(written) && withoutCredentials(written) === written;
}

const asJson: Reporter = {
  start: () => '[\n  ',
  separator: ',\n  ',
  render({ file, finding, document }): string {
    const { fixes = [], ...rest } = document.withFixes(finding);
    const printable = fixes.filter(isPrintable);
    return json({ file, ...rest, ...(printable.length > 0 && { fixes: printable }) });
  },
  end: (_, isEmpty) => (isEmpty ? '[]\n' : '\n]\n'),
};

const regionOf = ({ start, end }: Range): object => ({
  startLine: start.line + 1,
  startColumn: start.character + 1,
  endLine: end.line + 1,
  endColumn: end.character + 1,
});
const uriOf = (file: string): string =>
  isAbsolute(file) ? pathToFileURL(file).href : file.split(/[\\/]/).map(encodeURIComponent).join('/');

/** GitHub's code scanning requires both descriptions and the help. */
function sarifRule({ code, description }: (typeof RULE_DOCS)[number]): object {
  const [firstSentence] = description.split(/(?<=\.) (?=[A-Z`])/);
  return {
    id: code,
    shortDescription: { text: firstSentence },
    fullDescription: { text: description },
    help: { text: description, markdown: description },
  };
}

const sarif: Reporter = {
  start(): string {
    const tool = json({ driver: { name: 'llm-dialect', version, rules: RULE_DOCS.map(sarifRule) } });
    const run = `{"tool":${tool},"columnKind":"utf16CodeUnits","results":[\n`;
    return `{"version":"2.1.0","$schema":"https://json.schemastore.org/sarif-2.1.0.json","runs":[${run}`;
  },
  separator: ',\n',
  render: ({ file, finding: { code, severity, message, range } }) =>
    json({
      ruleId: code,
      level: severity === 'info' ? 'note' : severity,
      // In SARIF, brackets make a link and braces a placeholder.
      message: { text: message.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: regionOf(range) } }],
    }),
  end: (_, isEmpty) => `${isEmpty ? sarif.start() : ''}\n]}]}\n`,
};

const percentEncoded = (value: string, special: RegExp): string =>
  escapeControlChars(value.replace(special, encodeURIComponent));

const github: Reporter = {
  start: () => '',
  separator: '\n',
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
  end: (_, isEmpty) => (isEmpty ? '' : '\n'),
};

export const REPORTERS = { text: asText, json: asJson, sarif, github };
