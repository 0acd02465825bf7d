import type { NormalizedResponse } from '../../shared/ide';
import type { EventLog } from './event-log';
import type { RequestStore } from './request-store';

/** All that the worker has read of an input. */
export interface Results {
  responses: NormalizedResponse[];
  log: EventLog;
  requests: RequestStore;
}
