import { expect, test } from 'vitest';
import { buildRequest, lint, UnsupportedOptionError } from '../../shared';
import { applyEdits, isWarningOrError, summariesOf, WITH_RETIRED_MODELS } from './checks';
import { configOf, URLS } from './inputs';

interface RuleCase {
  filename?: string;
  faulty: string;
  /** Nearly the same file, without the problem. */
  clean: string;
  severity: string;
  pointer?: string;
  message: string;
  /** The file after each fix, by title, best first. */
  fixes: Record<string, string>;
}

const optionsFor = (expected: string) => (expected.includes('retired-model') ? {} : WITH_RETIRED_MODELS);

export function testRule(code: string, { filename = 'chat.llm.yaml', faulty, clean, fixes, ...expected }: RuleCase) {
  const findingsIn = (text: string) =>
    lint(text, { filename, ...optionsFor(code) }).filter(
      (finding) => finding.code === code || isWarningOrError(finding),
    );

  test('reports a faulty file', () => expect(findingsIn(faulty)).toMatchObject([{ code, ...expected }]));

  test('accepts its clean twin', () => expect(findingsIn(clean)).toEqual([]));

  test('offers these fixes, and each removes the finding', () => {
    const offered = (findingsIn(faulty)[0].fixes ?? []).map(({ title, edits }) => [title, applyEdits(faulty, edits)]);
    // Which other models are suggested changes with the catalogue, so those need not be listed.
    expect(offered.filter(([title]) => title in fixes || !title.startsWith('Switch to'))).toEqual(
      Object.entries(fixes),
    );
    for (const [, fixed] of offered) expect(findingsIn(fixed).map((finding) => finding.code)).not.toContain(code);
  });
}

/** The config has this one warning or error. With an error, no request can be built from it. */
export function checkFaultyConfig(target: string, rest: object, summary: string) {
  expect(summariesOf(configOf(target, rest), optionsFor(summary))).toEqual([summary]);
  if (summary.startsWith('error')) expect(() => buildRequest(configOf(target, rest))).toThrow(UnsupportedOptionError);
}

/** The request has exactly these warnings and errors. */
export function checkRequest(host: keyof typeof URLS, body: object, ...summaries: string[]) {
  expect(summariesOf(body, { url: URLS[host], ...optionsFor(summaries.join()) })).toEqual(summaries);
}
