import type { Field } from '../../shared/calls/read-settings';
import { ResolvedCall } from '../../shared/calls/resolved-call';
import { isSentAsWritten, isTopLevel } from '../../shared/calls/unread-entries';
import { requestCallSite } from '../../shared/extract/http/request-body';
import { check } from '../../shared/lint/engine/check';
import type { Setting } from '../../shared/protocols/binding';
import { endpointAt } from '../../shared/protocols/registry';
import { parseJsonTree } from '../../shared/syntax/languages/json';
import { type NodePath, rootsOf } from '../../shared/syntax/node-path';
import type { Attempt } from './mock';

/** Frameworks fill these in, and no rule rests on their absence in a framework's call. */
const FILLED_IN: Setting[] = ['stream', 'max_tokens', 'summary'];

function settingDifferences(predicted: ResolvedCall, sent: ResolvedCall): string[] {
  const problems = check(predicted);
  // The finding on such an option says that the framework may drop or change it.
  const isAnnounced = ({ at, layer }: Field): boolean =>
    layer.caveat !== undefined && problems.some((problem) => problem.at.written === at.written);
  const settings = new Set([...predicted.settings.fields.keys(), ...sent.settings.fields.keys()]);
  return [...settings].flatMap((setting) => {
    const [ours, theirs] = [predicted, sent].map((call) => call.settings.fields.get(setting));
    // An effort that a framework turns into a budget also turns thinking on.
    const isImplied = setting === 'mode' && predicted.thinks !== undefined && predicted.thinks === sent.thinks;
    const isAllowed = ours ? isAnnounced(ours) : isImplied || predicted.settings.isOpen || FILLED_IN.includes(setting);
    return ours?.value === theirs?.value || isAllowed
      ? []
      : `${setting}: predicted ${ours?.value}, sent ${theirs?.value}`;
  });
}

/** How the request that arrived differs from the one that we predict. */
export function differences(predicted: ResolvedCall, { arrival, error }: Attempt): string[] {
  const raises = check(predicted).some(({ code, severity }) => code === 'dropped-option' && severity === 'error');
  if (raises) return !arrival && error.startsWith('TypeError') ? [] : ['predicted a TypeError'];
  const endpoint = arrival && endpointAt(arrival.url);
  if (!arrival || !endpoint) return [`nothing arrived at a model's endpoint: ${arrival?.url ?? error}`];
  const body = rootsOf(parseJsonTree(arrival.body))[0] as NodePath;
  const sent = new ResolvedCall(requestCallSite(body, endpoint.adapter, { value: arrival.url }), predicted.matrix);
  const [ours, theirs] = [predicted, sent].map(
    ({ capabilities, site }) => `${site.model?.value} on ${capabilities.dialect.id}, ${capabilities.adapter}`,
  );
  if (ours !== theirs) return [`predicted ${ours}, sent ${theirs}`];
  const passedOn = predicted.settings.unknownKeys.filter(
    (entry) => isSentAsWritten(entry) && isTopLevel(entry) && entry.layer.path.length > 0,
  );
  return [
    ...settingDifferences(predicted, sent),
    ...passedOn.flatMap(({ at: { key } }) => (body.find(key) ? [] : `${key}: predicted, but not sent`)),
  ];
}
