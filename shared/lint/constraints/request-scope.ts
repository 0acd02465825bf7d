// A resolved call, as the constraints see it.

import { snakeCase } from '../../base/key-case';
import type { Layer } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import { isSentAsWritten, isTopLevel } from '../../calls/unread-entries';
import { PLACES } from '../../catalog/constraints/places';
import { isProtocolField } from '../../protocols/request-protocol';
import type { NodePath } from '../../syntax/node-path';
import { type Selection, select } from '../../syntax/select';
import type { CheckedRequest } from './violations';

const isSent = (layer: Layer, key: string): boolean =>
  isSentAsWritten({ layer }) && !layer.skips?.(key) && (layer.passesOn?.(key) ?? true);

/** Top-level keys that neither the protocol nor the host has. An SDK's or a tool's own keywords are not sent. */
function unknownFieldsOf({ settings, site, protocol, capabilities }: ResolvedCall): NodePath[] {
  return settings.unknownKeys
    .filter(
      (entry) => isTopLevel(entry) && isSentAsWritten(entry) && (!site.isThirdParty || entry.layer.path.length > 0),
    )
    .map(({ at }) => at)
    .filter(({ key }) => !isProtocolField(protocol, key) && !capabilities.ownFields?.includes(key));
}

export class RequestScope implements CheckedRequest {
  readonly isProtobuf: boolean | undefined;
  readonly selections = new Map<string, Selection>();

  constructor(private readonly call: ResolvedCall) {
    this.isProtobuf = call.protocol.isProtobuf;
  }

  field(key: string): Selection {
    const { site, settings, protocol, turns } = this.call;
    // A row of a data set only looks like a conversation that is sent.
    if (key === protocol.conversation.key && site.isKnownByShape && turns.length === 0)
      return { found: [], isPartial: true };
    for (const layer of site.layers) {
      const object = isSent(layer, key) ? layer.base.get(...layer.path) : undefined;
      const at = object?.get(key) ?? (this.isProtobuf ? object?.get(snakeCase(key)) : undefined);
      if (at) return { found: [at], isPartial: false };
    }
    // Another tool may spell the field in its own way, and the application adds to a config.
    return {
      found: [],
      isPartial: settings.isOpen || site.kind !== 'request' || site.layers.some(({ bindings }) => bindings),
    };
  }

  place(name: string): Selection {
    const { call } = this;
    const { root, kind, isThirdParty } = call.site;
    const exactly = (found: NodePath[]): Selection => ({ found, isPartial: false });
    // A host's other endpoints, such as `/v1/decisions`, take fields of their own.
    const isKnownEndpoint = call.asksForReply || !call.target.urlDialect;
    if (name === 'body') return exactly(kind === 'request' ? [root] : []);
    if (name === 'rawBody') return exactly(call.isSentRequest && !isThirdParty && isKnownEndpoint ? [root] : []);
    if (name === 'unknownField') return exactly(unknownFieldsOf(call));
    const places: Readonly<Record<string, string | readonly string[]>> = PLACES[call.capabilities.adapter] ?? {};
    return select(places[name] ?? [], this);
  }

  holds(condition: Parameters<CheckedRequest['holds']>[0]): boolean {
    const { call } = this;
    const { site } = call;
    if (condition === 'maybe-thinking') return call.thinks ?? call.get('mode')?.value !== 'disabled';
    if (condition === 'not-streaming') return call.isStreamingOff;
    if (condition !== 'streaming') return call.holds(condition);
    const isInUrl = call.protocol.isAddressed === true && /[:-]stream/.test(site.url?.value ?? '');
    return isInUrl || site.isStreamed === true || call.get('stream')?.value === true;
  }

  lacksHeader(name: string, text = ''): boolean {
    const { headers } = this.call.site;
    if (!headers) return false;
    const values = headers.filter((header) => header.name === name).map(({ value }) => value);
    return !values.some((value) => value?.includes(text) ?? true);
  }
}
