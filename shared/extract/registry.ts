import type { Extractor } from './extractor';
import { curl } from './http/curl';
import { httpFile } from './http/http-file';
import { requestBody } from './http/request-body';
import { providerConfig } from './provider-config';
import { sdkCall } from './sdks/sdk-call';
import { continueConfig } from './tools/continue';
import { litellm } from './tools/litellm';
import { opencode } from './tools/opencode';
import { orion } from './tools/orion';

/** The first that recognizes an object or a call reads it. */
export const EXTRACTORS: readonly Extractor[] = [
  litellm,
  continueConfig,
  opencode,
  orion,
  providerConfig,
  requestBody,
  httpFile,
  curl,
  sdkCall,
];
