import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { ResolvedCall } from '../../../shared/calls/resolved-call';
import { constraintsOn } from '../../../shared/catalog/constraints';
import { ruleFor } from '../../../shared/catalog/constraints/faults';
import type { Constraint } from '../../../shared/catalog/constraints/types';
import { defaultWorkspace } from '../../../shared/config/workspace';
import { discover } from '../../../shared/extract/discover';
import { violationsOfCall } from '../../../shared/lint/constraints/problems';
import { applyEdits, isWarningOrError, WITH_RETIRED_MODELS } from '../../lint/checks';
import { ANTHROPIC } from './anthropic';
import { CLOUDS } from './clouds';
import { HOSTS } from './hosts';
import { OPENAI } from './openai';
import type { Case } from './twins';

const CASES = [...OPENAI, ...ANTHROPIC, ...CLOUDS, ...HOSTS];
const filename = 'request.http';
const findingsIn = (text: string) => lint(text, { filename, ...WITH_RETIRED_MODELS });

function violationIn({ id, request }: Case, version: 'faulty' | 'clean') {
  const { matrix } = defaultWorkspace();
  const [site] = discover(request(version), 'http', { filename, matrix }).sites;
  return violationsOfCall(new ResolvedCall(site, matrix)).find(({ constraint }) => constraint.id === id);
}

test.each(CASES.map((each) => [each.id, new URL(each.url).host, each] as const))('%s on %s', (_, __, each) => {
  const faulty = each.request('faulty');
  const violation = violationIn(each, 'faulty');
  const expected = { code: violation && ruleFor(violation.constraint.fault), pointer: violation?.at.pointer };
  const isExpected = ({ code, pointer }) => code === expected.code && pointer === expected.pointer;
  const findings = findingsIn(faulty);
  expect(findings.filter((finding) => isExpected(finding) || isWarningOrError(finding))).toMatchObject([
    { ...expected, severity: each.severity, message: expect.not.stringMatching(/undefined|\{\w+\}|Use \./) },
  ]);
  for (const { edits } of findings.find(isExpected)?.fixes ?? [])
    expect(findingsIn(applyEdits(faulty, edits)).filter(isExpected)).toEqual([]);

  expect(violationIn(each, 'clean')).toBeUndefined();
  expect(findingsIn(each.request('clean')).filter(isWarningOrError)).toEqual([]);
});

test('every constraint has a case and a source', () => {
  const keyOf = ({ id, fault, at }: Constraint) => `${id} ${fault} ${at}`;
  const tested = new Set(CASES.flatMap((each) => violationIn(each, 'faulty')?.constraint ?? []).map(keyOf));
  expect(
    constraintsOn()
      .map(keyOf)
      .filter((key) => !tested.has(key)),
  ).toEqual([]);
  expect(constraintsOn().filter(({ source }) => !/^https:\/\/|^\S+ \d+\.\d|catalogue/.test(source))).toEqual([]);
});

test('an unknown host gets no error but for what the protocol demands', () => {
  const errors = CASES.filter(({ url }) => !url.includes('bedrock')).flatMap(({ id, url, request }) =>
    findingsIn(request('faulty').replace(new URL(url).host, 'llm.example.test'))
      .filter(({ severity }) => severity === 'error')
      .map(({ code }) => `${id} ${code}`),
  );
  expect(errors).toEqual([]);
});
