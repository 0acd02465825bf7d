import { resolveWorkspace } from '../lint/workspace-options';
import type { NormalizedResponse } from '../protocols/normalized-response';
import { distinctDiagnoses, findingFor } from '../responses/diagnostics/diagnosis';
import { analyzeStep } from './conversation/analysis';
import type { Link } from './conversation/link';
import { isExplainedByReplay } from './conversation/replay';
import { costOf, PriceList } from './cost';
import { explainRefusal } from './explain-refusal';
import type { NormalizeOptions } from './options';
import { replyAgainstRequest } from './reply-against-request';
import { type AnsweredExchange, requestFindings, requestInfoOf } from './request-digest';
import { thinkingNotOff } from './thinking-not-off';

const SEVERITY_ORDER = { error: 0, warning: 1, info: 2 };

/** The public result for an exchange: its response, with the dialect, the cost and the findings of every analysis. */
export function analyze(
  exchange: AnsweredExchange,
  link: Link | undefined,
  options: NormalizeOptions,
): NormalizedResponse {
  const { url, request, response } = exchange;
  const { fields, providerError } = response;
  const { matrix } = resolveWorkspace(options);
  const dialect = options.dialect ?? (url && matrix.dialectAt(url)?.id);
  const price = fields.usage ? PriceList.of(matrix).priceFor(exchange, dialect) : undefined;
  const failure = response.diagnoses.find(({ code }) => code === 'provider-error');
  const refusal =
    providerError && failure ? explainRefusal(failure, providerError, request?.digest, matrix) : undefined;
  const step = link && analyzeStep(exchange, link, price);
  // Without its output, a reply cannot be held against anything.
  const expected = options.retain === false ? undefined : request?.digest?.expected;
  const diagnoses = [
    ...response.diagnoses.flatMap((each) => (refusal && each === failure ? refusal.diagnoses : each)),
    ...thinkingNotOff(exchange),
    ...(expected ? distinctDiagnoses(replyAgainstRequest(response, expected, options.schema !== undefined)) : []),
    ...(step?.diagnoses ?? []),
  ];
  const findings = diagnoses
    .map((diagnosis) => findingFor(diagnosis, fields.model))
    .concat(requestFindings(exchange, refusal?.confirmed).filter((finding) => !isExplainedByReplay(finding, diagnoses)))
    .sort((a, b) => SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity]);
  const result = { ...fields, dialect: dialect ?? null, cost: costOf(exchange, price), findings };
  const info = requestInfoOf(exchange);
  if (info) result.request = info;
  if (step) result.step = step.position;
  return result;
}
