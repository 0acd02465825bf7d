// What a probe will send at most, and where, for the user to agree to.
import { formatDollars } from '../analysis/cost-text';
import { looksSecret, publicUrl } from '../base/credentials';
import { defineMessages, render } from '../base/message';
import { hostIn, isLocalUrl } from '../catalog/url';
import { BEARER } from '../protocols/request-protocol';
import { OUTPUT_LIMIT, outputLimitWith } from './requests';
import { ProbeError, type ProbeSubject } from './subject';
import { effortsOf, foreignSwitches, switchesOf } from './thinking-fields';
import { vendorKeyVariable } from './vendor-key';

const messages = defineMessages('probe-plan', {
  invalidVariable: 'Give the name of an environment variable, such as LLM_API_KEY, and not the key itself.',
  target: 'Model: {model}, over {protocol}',
  host: 'Host: {host} ({url})',
  key: 'Key: from the variable {variable}',
  plainKey: 'Key: from the variable {variable}, sent without encryption',
  noKey: "Key: none. Only a vendor's own host gets a key whose variable you did not name.",
  requests: 'Requests: at most {count}',
  cost: "Cost: at most {cost} at the catalogue's price, for {input} input and {output} output tokens",
  workspaceCost: "Cost: at most {cost} at the workspace file's price, for {input} input and {output} output tokens",
  noPrice: 'Cost: at most {input} input and {output} output tokens, at a price that is not known',
});

/** A plain reply, a stream, the stream again without its usage option, two for the tool loop, and one for a schema. */
const FIXED_REQUESTS = 6;
/** The longest prompt, with the instructions that a vendor adds for tools and schemas. */
const INPUT_TOKENS = 1000;

export interface ProbePlan {
  model: string;
  host: string;
  /** Without credentials. */
  url: string;
  key_variable: string | null;
  /** This and the rest are upper bounds. */
  requests: number;
  input_tokens: number;
  output_tokens: number;
  /** In US dollars. */
  cost: number | null;
  /** The same in words. */
  summary: string[];
}

/** The output limit of each request in the longest run. */
function outputLimits(subject: ProbeSubject): number[] {
  const call = subject.callWith();
  const own = switchesOf(call.capabilities);
  // Other dialects' switches are tried in one direction only: away from the model's default.
  const { on = [], off = [] } = Object.groupBy(foreignSwitches(call), ({ turnsOn }) => (turnsOn ? 'on' : 'off'));
  const efforts = effortsOf(call);
  // An effort or the tool loop may need any of the switches beside it.
  const withSwitch = outputLimitWith([...own, ...on]);
  const foreign = Array.from({ length: Math.max(on.length, off.length) }, (_, index) => on.slice(index, index + 1));
  return [
    ...[...own.map((each) => [each]), ...foreign].map(outputLimitWith),
    ...Array<number>(efforts ? efforts.levels.length + 1 : 0).fill(withSwitch),
    ...Array<number>(FIXED_REQUESTS - 2).fill(OUTPUT_LIMIT),
    withSwitch,
    withSwitch,
  ];
}

/**
 * @param url The subject's base URL, as the parser of the code that sends has read it.
 * @param namedVariable Only ever the user's own word, never a file's.
 */
export function planProbe(subject: ProbeSubject, url: string, namedVariable?: string): ProbePlan {
  if (namedVariable !== undefined && (!/^[a-z_]\w*$/i.test(namedVariable) || isKey(namedVariable)))
    throw new ProbeError(messages.invalidVariable());
  const { model } = subject;
  const { matrix, capabilities, protocolName } = subject.callWith();
  const variable = namedVariable ?? vendorKeyVariable(url);
  const limits = outputLimits(subject);
  // The second request of the tool loop sends a reply back.
  const input = limits.length * INPUT_TOKENS + Math.max(...limits);
  const output = limits.reduce((sum, limit) => sum + limit);
  const price = matrix.priceOf(model, capabilities.dialect);
  const cost = price ? (input * price.input + output * price.output) / 1e6 : null;
  const priced = price?.source === 'workspace' ? messages.workspaceCost : messages.cost;
  const keyed = url.startsWith('https:') || isLocalUrl(url) ? messages.key : messages.plainKey;
  const place = { host: hostIn(url), url: publicUrl(url) };
  const summary = [
    messages.target({ model, protocol: protocolName }),
    messages.host(place),
    variable ? keyed({ variable }) : messages.noKey(),
    messages.requests({ count: limits.length }),
    cost === null ? messages.noPrice({ input, output }) : priced({ cost: formatDollars(cost), input, output }),
  ];
  return {
    model,
    ...place,
    key_variable: variable ?? null,
    requests: limits.length,
    input_tokens: input,
    output_tokens: output,
    cost,
    summary: summary.map((line) => render(line)),
  };
}

/** `HF_TOKEN_WORK` starts like a key, but keys have small letters. */
const isKey = (name: string): boolean => /[a-z]/.test(name) && looksSecret(name);

/** The headers of every request, each as "Name: value". */
export function probeHeaders(subject: ProbeSubject, key: string | undefined): string[] {
  const { capabilities, protocol } = subject.callWith();
  const own = capabilities.endpoint.headers ?? protocol.headers;
  const isForKey = (header: string): boolean => header.includes('$KEY');
  const all = ['Content-Type: application/json', ...own, ...(own.some(isForKey) ? [] : BEARER)];
  return key ? all.map((header) => header.replace('$KEY', () => key)) : all.filter((header) => !isForKey(header));
}
