// The words around a probe's table, for the terminal and the editor.
import { inBackticks } from '../base/format';
import { asTexts, defineMessages } from '../base/message';
import { WORKSPACE_FILE } from '../config/file-names';
import type { ProbePlan } from '../probe/plan';
import type { ProbeReport } from '../probe/run';
import { fenced, literal, withCodeSpans } from './markdown';

const texts = asTexts(
  defineMessages('probe-report', {
    title: '{model} at {host}',
    check: 'Check',
    sent: 'Sent',
    verdict: 'Result',
    evidence: 'Evidence',
    honoured: 'honoured',
    ignored: 'ignored',
    refused: 'refused',
    inconclusive: 'inconclusive',
    sound: 'sound',
    broken: 'broken',
    noAnswer: 'The endpoint gave no usable answer, so nothing else was tried.',
    noKey: 'No key was sent. If the endpoint needs one, name its environment variable.',
    otherDialect:
      'The endpoint reads the thinking switch of another dialect. Set `dialect` to "{dialect}" in the config.',
    entry: 'To have your configs checked against this, add it to `{file}`:',
  }),
);

export interface ProbeText {
  title: string;
  /** The first row is the head. */
  table: [check: string, sent: string, verdict: string, evidence: string][];
  notes: string[];
  /** JSON for the workspace file. */
  entry?: string;
}

export function probeText({ model, host, key_variable }: ProbePlan, { rows, workspace }: ProbeReport): ProbeText {
  const title = texts.title({ model, host });
  const table: ProbeText['table'] = [[texts.check(), texts.sent(), texts.verdict(), texts.evidence()]];
  for (const row of rows) table.push([row.title, row.sent ?? '', texts[row.verdict](), row.evidence]);
  if (!workspace) return { title, table, notes: [texts.noAnswer(), ...(key_variable ? [] : [texts.noKey()])] };
  const notes = [...(workspace.gateways ?? []).map(texts.otherDialect), texts.entry({ file: WORKSPACE_FILE })];
  const lists = Object.entries(workspace).map(([key, [item]]) => `  "${key}": [\n    ${JSON.stringify(item)}\n  ]`);
  return { title, table, notes, entry: `{\n${lists.join(',\n')}\n}` };
}

export function probeMarkdown({ title, table, notes, entry }: ProbeText): string {
  const [head, ...rows] = table.map(([check, sent, verdict, evidence], index) => {
    const cells = [check, sent && index > 0 ? inBackticks(sent) : sent, verdict, literal(evidence)];
    return `| ${cells.join(' | ')} |`;
  });
  const lines = [head, '| --- | --- | --- | --- |', ...rows].join('\n');
  const blocks = [`# ${literal(title)}`, lines, ...notes.map(withCodeSpans), ...(entry ? [fenced(entry, 'json')] : [])];
  return `${blocks.join('\n\n')}\n`;
}
