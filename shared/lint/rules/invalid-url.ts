import { defineMessages } from '../../base/message';
import type { BaseUrl } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import { pathFaultAt } from '../../catalog/paths';
import { consequenceOf } from '../checks/messages';
import { locationOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { changeAt } from '../fixes/intents';

// A path may hold an account's id or a token, so only its end is shown.
const messages = defineMessages('invalid-url', {
  wrongPath: '{host} has no endpoint at a path that ends in "{wrong}".',
  wrongBase: 'The client adds "{added}" to the base URL, and {host} has no endpoint at a path that ends in "{wrong}".',
  notServed: '{model} is not available at the path "{path}", even for plain text.',
  usePath: 'End the path with "{right}".',
  trim: 'Remove "{end}" from the end of the base URL.',
  extend: 'Add "{end}" to the base URL.',
  trimFix: 'Remove "{end}" from the base URL',
  extendFix: 'Add "{end}" to the base URL',
});

function wrongUrl(call: ResolvedCall): Problem | undefined {
  const { site, target } = call;
  const fault = pathFaultAt(call.wholeUrl ?? '', target.urlDialect);
  if (!fault) return undefined;
  const outcome = fault.isCertain ? 'refused' : 'possibly-refused';
  return {
    ...locationOf(call, site.url),
    outcome,
    message: [messages.wrongPath({ host: call.hostName, ...fault }), consequenceOf(outcome), messages.usePath(fault)],
    wording: fault.wording,
    isUniversal: true,
  };
}

function wrongPathForModel(call: ResolvedCall): Problem | undefined {
  const { site, protocol, capabilities } = call;
  const { otherPath } = capabilities.endpoint;
  const model = site.model?.value ?? '';
  if (!otherPath?.ids.includes(model)) return undefined;
  const path = protocol.pathFor(model, false);
  if (!site.url?.value?.includes(path)) return undefined;
  return {
    ...locationOf(call, site.model),
    outcome: 'refused',
    message: [
      messages.notServed({ model, path }),
      consequenceOf('refused'),
      messages.usePath({ right: otherPath.path }),
    ],
  };
}

function wrongBaseUrl(call: ResolvedCall, { at, adds, isAssumed }: BaseUrl): Problem | undefined {
  const base = at.name?.replace(/\/+$/, '') ?? '';
  const fault = base ? pathFaultAt(base + adds, call.matrix.dialectAt(base)) : undefined;
  if (!fault?.url.endsWith(adds)) return undefined;
  const value = fault.url.slice(0, -adds.length);
  const isTooLong = value.length < base.length;
  const end = isTooLong ? base.slice(value.length) : value.slice(base.length);
  const outcome = fault.isCertain && !isAssumed ? 'refused' : 'possibly-refused';
  return {
    at,
    outcome,
    message: [
      messages.wrongBase({ host: call.hostName, added: adds, ...fault }),
      consequenceOf(outcome),
      (isTooLong ? messages.trim : messages.extend)({ end }),
    ],
    isUniversal: true,
    fixes: [
      {
        title: (isTooLong ? messages.trimFix : messages.extendFix)({ end }),
        changes: [changeAt(call, at, { value })],
        safe: outcome === 'refused',
      },
    ],
  };
}

export const rule: Rule = {
  code: 'invalid-url',
  description:
    'The path has `/v1` or the endpoint twice, or lacks `/v1`, so the host answers 404.\nThis is checked in a base URL too, together with the path that the SDK or the tool adds to it.\nDashScope serves multimodal models at a path of their own, and at the other one answers "url error, please check url".',
  example: 'dialect: anthropic\nmodel: claude-opus-5\nbase_url: https://api.anthropic.com/v1',
  about: ['url'],
  check(call): Problem | undefined {
    const { baseUrl } = call;
    return baseUrl ? wrongBaseUrl(call, baseUrl) : (wrongUrl(call) ?? wrongPathForModel(call));
  },
};
