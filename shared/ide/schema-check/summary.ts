// A schema report in words, for the terminal and the editor alike.

import type { Severity } from '../../base/finding';
import { asTexts, defineMessages, joinSentences } from '../../base/message';
import { literal, withCodeSpans } from '../markdown';
import type { SchemaFinding, SchemaReport } from './check-schema';

const texts = asTexts(
  defineMessages('schema-report', {
    title: 'Schema check',
    checked: { one: 'Checked {count} schema.', other: 'Checked {count} schemas.' },
    skipped: {
      one: 'Skipped {count} that is not written out.',
      other: 'Skipped {count} that are not written out.',
    },
    strict: '{name} in strict mode',
    rejected: 'Rejected',
    'possibly-rejected': 'May be rejected',
    'no-known-problem': 'No known problem',
    error: 'error',
    warning: 'warning',
    info: 'info',
    line: 'Line {line}',
    lineInTool: 'Line {line}, in `{tool}`',
    moreOfKind: {
      one: 'There is {count} more problem of this kind.',
      other: 'There are {count} more problems of this kind.',
    },
    morePlaces: { one: '{count} more place', other: '{count} more places' },
  }),
);

const MAX_PLACES = 5;
/** In strict mode, each optional property of a large server would have a message of its own. */
const MAX_MESSAGES_OF_KIND = 4;

interface Problem {
  severity: Severity;
  label: string;
  message: string;
  places: string[];
}

export interface SchemaSummary {
  counts: string;
  vendors: {
    title: string;
    verdict: string;
    /** One for each message, with the places that have it. */
    problems: Problem[];
  }[];
}

function problemsOf(findings: SchemaFinding[], firstLine: number): Problem[] {
  const placeOf = ({ range, tool }: SchemaFinding): string => {
    const line = String(firstLine + range.start.line + 1);
    return tool ? texts.lineInTool({ line, tool }) : texts.line({ line });
  };
  const groups = [...Map.groupBy(findings, ({ message }) => message)];
  const problems = groups.slice(0, MAX_MESSAGES_OF_KIND).map(([message, group]): Problem => {
    const { severity } = group[0] as SchemaFinding;
    const places = [...new Set(group.map(placeOf))];
    const more = places.length > MAX_PLACES ? [texts.morePlaces({ count: places.length - MAX_PLACES })] : [];
    return { severity, label: texts[severity](), message, places: [...places.slice(0, MAX_PLACES), ...more] };
  });
  const count = groups.slice(MAX_MESSAGES_OF_KIND).flatMap(([, group]) => group).length;
  const last = problems.at(-1);
  return last && count > 0 ? [...problems, { ...last, message: texts.moreOfKind({ count }), places: [] }] : problems;
}

/** @param firstLine The line of its file at which the checked text starts. */
export function summarizeSchemas({ checked, skipped, vendors }: SchemaReport, firstLine = 0): SchemaSummary {
  return {
    counts: joinSentences(
      texts.checked({ count: checked }),
      ...(skipped > 0 ? [texts.skipped({ count: skipped })] : []),
    ),
    vendors: vendors.map((vendor) => ({
      title: vendor.isStrict ? texts.strict(vendor) : vendor.name,
      verdict: texts[vendor.verdict](),
      problems: [...Map.groupBy(vendor.findings, ({ kind, severity }) => kind + severity).values()].flatMap((ofKind) =>
        problemsOf(ofKind, firstLine),
      ),
    })),
  };
}

export function schemaMarkdown({ counts, vendors }: SchemaSummary): string {
  const overview = vendors.map(({ title, verdict }) => `- ${literal(title)}: **${verdict}**`);
  const sections = vendors
    .filter(({ problems }) => problems.length > 0)
    .flatMap(({ title, problems }) => [
      `## ${literal(title)}`,
      ...problems.map(({ label, message, places }) =>
        [`**${label}** ${withCodeSpans(message)}`, ...places.map((place) => `- ${withCodeSpans(place)}`)].join('\n'),
      ),
    ]);
  return `${[`# ${texts.title()}`, counts, overview.join('\n'), ...sections].join('\n\n')}\n`;
}
