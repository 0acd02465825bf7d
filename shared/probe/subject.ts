// The model and the endpoint that a probe tests.
import { looksSecret } from '../base/credentials';
import { defineMessages, type Message, render } from '../base/message';
import type { CallSite } from '../calls/call-site';
import { ResolvedCall } from '../calls/resolved-call';
import { targetOf } from '../calls/target';
import type { Matrix } from '../catalog/matrix';
import { hasBlanks } from '../catalog/url';
import { configCallSite } from '../extract/provider-config';
import { parseJsonTree } from '../syntax/languages/json';
import { type NodePath, rootsOf } from '../syntax/node-path';

const messages = defineMessages('probe-subject', {
  syntaxError: 'The file has a syntax error, so its endpoint may be misread. Fix the error first.',
  noModel: 'The config needs a `model` that is written out, and is not a placeholder.',
  noProtocol: 'The `adapter` or the `dialect` is unknown, or they do not go together. Lint the config for details.',
  noUrl: 'The config needs a `base_url` that is written out. You can also pass --url.',
});

/** A probe cannot start. The command line prints an error that has a code without its stack. */
export class ProbeError extends Error {
  readonly code = 'PROBE';

  constructor(reason: Message) {
    super(render(reason));
  }
}

export interface ProbeSubject {
  model: string;
  /** As it is written. It may hold a credential. */
  baseUrl: string;
  /** The call of a config with nothing but the model, its host and these settings. */
  callWith(settings?: { stream?: boolean; max_tokens?: number }): ResolvedCall;
}

/** The config's other options are left out, as they could hide a switch's effect or raise the cost. */
export function subjectOf(site: CallSite, matrix: Matrix, url?: string): ProbeSubject {
  if (site.root.tree.fault) throw new ProbeError(messages.syntaxError());
  const model = site.model?.value;
  if (!model || !/^[!-~]+$/.test(model) || looksSecret(model)) throw new ProbeError(messages.noModel());
  if ([site.adapter, site.dialect].some((name) => name && name.value === undefined))
    throw new ProbeError(messages.noProtocol());

  const usual = targetOf(site, matrix).capabilities.endpoint.baseUrl;
  const baseUrl = url ?? (site.url ? site.url.value : usual && !hasBlanks(usual) ? usual : undefined);
  const config = { adapter: site.adapter?.value, dialect: site.dialect?.value, model, base_url: baseUrl };
  const callWith: ProbeSubject['callWith'] = (settings) => {
    const [root] = rootsOf(parseJsonTree(JSON.stringify({ ...config, ...settings })));
    return new ResolvedCall(configCallSite(root as NodePath), matrix);
  };
  if (!callWith().target.isResolved) throw new ProbeError(messages.noProtocol());
  if (!baseUrl) throw new ProbeError(messages.noUrl());
  return { model, baseUrl, callWith };
}
