import type { RequestProtocol } from './request-protocol';
import type { ResponseProtocol } from './response-protocol';
import type { SdkSample } from './sdk-sample';

/** Everything about one built-in protocol. Its key in the registry is its adapter id. */
export interface ProtocolDefinition {
  name: string;
  request: RequestProtocol;
  /** Written as a getter, so that a program that only lints need not load it. */
  readonly response: ResponseProtocol;
  sdk: SdkSample;
  /** How a stream is framed, if not as server-sent events. */
  framing?: 'json-lines' | 'aws-event-stream';
  /** The environment variables from which its SDKs take their base URL. */
  baseUrlVariables?: readonly BaseUrlVariable[];
  /** Further endpoints whose responses it reads, but whose requests are not linted. */
  otherUrls?: RegExp;
  /** A request key that may hold the prompt as plain text. Other APIs use it too, so it counts only beside a model. */
  promptKey?: string;
}

export interface BaseUrlVariable {
  name: string;
  /** The version that the base URL usually ends with. Unset if the SDK adds the version itself. */
  version?: string;
}
