import type { Finding } from '../../base/finding';
import { type Message, render } from '../../base/message';
import { DIAGNOSES, type DiagnosisCode, isLoss, isPerPlace } from './codes';
import { CAUSES, CAUSES_WITH_MODEL, REMEDIES } from './messages';

interface Explanation {
  /** Replaces the general cause of the code. */
  cause?: Message | undefined;
  details?: readonly Message[] | undefined;
  /** Replaces the general remedy of the code. */
  remedy?: readonly Message[] | undefined;
}

/** A problem with a response, before its messages are rendered. */
export interface Diagnosis extends Pick<Finding, 'range' | 'rule' | 'pointer' | 'related'>, Explanation {
  code: DiagnosisCode;
  /** Replaces the usual severity of the code. */
  severity?: Finding['severity'];
}

type ByCode<Values = void> = Partial<Record<DiagnosisCode, (values: Values) => Message>>;

export function findingFor(
  { code, range, cause, details = [], remedy, ...links }: Diagnosis,
  model: string | null,
): Finding {
  const withModel = model === null ? undefined : (CAUSES_WITH_MODEL as ByCode<{ model: string }>)[code]?.({ model });
  const message = render(
    cause ?? withModel ?? (CAUSES as ByCode)[code]?.(),
    ...details,
    ...(remedy ?? [(REMEDIES as ByCode)[code]?.()]),
  );
  return { code, severity: DIAGNOSES[code].severity, message, range, ...links };
}

/** Equal for messages with the same ids and values. */
export const identityOfMessages = (messages: readonly (Message | undefined)[]): string =>
  JSON.stringify(messages.map((message) => [message?.id, message?.values]));

/** Keeps the first item of each identity. */
export function distinctBy<T>(items: readonly T[], identityOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const identity = identityOf(item);
    return !seen.has(identity) && seen.add(identity);
  });
}

/** One cause gives one diagnosis, however many parts or choices show it. */
export const distinctDiagnoses = (diagnoses: readonly Diagnosis[]): Diagnosis[] =>
  distinctBy(diagnoses, ({ code, cause, details = [], range: { start } }) => {
    const place = isPerPlace(code) ? `${start.line}:${start.character}` : '';
    return `${code} ${place} ${identityOfMessages([cause, ...details])}`;
  });

/** A damaged event leaves a gap, and a gap makes the final events differ from the stream. Only the first cause is kept. */
export function withoutConsequences(diagnoses: Diagnosis[]): Diagnosis[] {
  if (!diagnoses.some(({ code }) => code === 'events-missing')) return diagnoses;
  const isExplained = diagnoses.some((each) => each.code !== 'events-missing' && isLoss(each));
  return diagnoses.filter(({ code }) => code !== (isExplained ? 'events-missing' : 'snapshot-differs'));
}
