import { readFileSync } from 'node:fs';
import {
  anyOf,
  asTexts,
  checkSchema,
  decodeFile,
  defineMessages,
  type SchemaReport,
  summarizeSchemas,
} from '../../shared/ide';
import { readBytes } from '../folder-files';
import { defineCommand } from './command';
import { EXIT, UsageError } from './exit';
import { escapeControlChars, SEVERITY_STYLES, styled, table } from './terminal';

const texts = asTexts(
  defineMessages('cli-check-schema', {
    summary: 'Say which vendors would reject a schema or a list of tools, and why.',
    file: 'A JSON Schema, a list of tools or an MCP tools/list result. The default is standard input.',
    vendors: 'Check only these, such as "anthropic,openai-strict". Strict mode sets the exit code only if it is named.',
    format: 'The default is text.',
    needsOneFile: 'Pass one file, or "-" for standard input.',
    unknownVendor: 'Unknown vendor "{id}". Use {ids}.',
  }),
);

function onlyVendors(report: SchemaReport, wanted: string[]): SchemaReport {
  const ids = report.vendors.map(({ id }) => id);
  const id = wanted.find((each) => !ids.includes(each));
  if (id !== undefined) throw new UsageError(texts.unknownVendor({ id, ids: anyOf(ids) }));
  return { ...report, vendors: report.vendors.filter((vendor) => wanted.includes(vendor.id)) };
}

function textOf(report: SchemaReport): string {
  const { counts, vendors } = summarizeSchemas(report);
  const details = vendors
    .filter(({ problems }) => problems.length > 0)
    .map(({ title, problems }) =>
      [
        styled('bold', title),
        ...problems.flatMap(({ severity, label, message, places }) => [
          `  ${styled(SEVERITY_STYLES[severity], label)}  ${escapeControlChars(message)}`,
          ...places.map((place) => `    ${place}`),
        ]),
      ].join('\n'),
    );
  return [...details, table(vendors.map(({ title, verdict }) => [title, verdict])), counts].join('\n\n');
}

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: '[FILE|-]', help: texts.file() },
  options: {
    vendors: { value: 'IDS', help: texts.vendors() },
    format: { choices: ['text', 'json'], default: 'text', help: texts.format() },
  },
  async run({ vendors, format }, [file = '-', extra]) {
    if (extra || (file === '-' && process.stdin.isTTY)) throw new UsageError(texts.needsOneFile());
    const all = checkSchema(decodeFile(file === '-' ? readFileSync(0) : readBytes(file)).text);
    if (all.error) {
      const { message, position } = all.error;
      const place = position ? `:${position.line + 1}:${position.character + 1}` : '';
      throw new UsageError(`${file === '-' ? 'stdin' : file}${place}: ${message}`);
    }
    const wanted = vendors?.split(',').map((id) => id.trim());
    const report = wanted ? onlyVendors(all, wanted) : all;
    console.log(format === 'json' ? escapeControlChars(JSON.stringify(report, null, 2)) : textOf(report));
    const isRejected = report.vendors.some(({ verdict, isStrict }) => verdict === 'rejected' && (wanted || !isStrict));
    return isRejected ? EXIT.problems : EXIT.ok;
  },
});
