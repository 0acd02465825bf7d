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
}
