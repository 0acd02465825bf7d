import type { Exchange } from '../exchanges/exchange';
import { resolveWorkspace } from '../lint/workspace-options';
import type { NormalizedResponse } from '../protocols/normalized-response';
import { findingFor } from '../responses/diagnostics/diagnosis';
import type { ParsedResponse } from '../responses/result';
import { costOf, PriceList } from './cost';
import { explainRefusal } from './explain-refusal';
import type { NormalizeOptions } from './options';
import { type RequestDigest, requestFindings } from './request-digest';
import { thinkingNotOff } from './thinking-not-off';

const SEVERITY_ORDER = { error: 0, warning: 1, info: 2 };

/** The public result for an exchange: its response, with the dialect and the findings of every analysis. */
export function analyze(
  exchange: Exchange<RequestDigest> & { response: ParsedResponse },
  options: NormalizeOptions,
): NormalizedResponse {
  const { url, response } = exchange;
  const { fields, providerError } = response;
  const { matrix } = resolveWorkspace(options);
  const dialect = options.dialect ?? (url && matrix.dialectAt(url)?.id);
  const cost = fields.usage && costOf(exchange, PriceList.of(matrix).priceFor(exchange, dialect));
  const failure = response.diagnoses.find(({ code }) => code === 'provider-error');
  const refusal =
    providerError && failure ? explainRefusal(failure, providerError, exchange.request?.digest, matrix) : undefined;
  const diagnoses = response.diagnoses.flatMap((each) => (refusal && each === failure ? refusal.diagnoses : each));
  const findings = [...diagnoses, ...thinkingNotOff(exchange)]
    .map((diagnosis) => findingFor(diagnosis, fields.model))
    .concat(requestFindings(exchange, refusal?.confirmed))
    .sort((a, b) => SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity]);
  return { ...fields, dialect: dialect ?? null, cost, findings };
}
