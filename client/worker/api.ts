import { existsSync, readFileSync } from 'node:fs';
import * as path from 'node:path';
import type { NormalizedResponse, Normalizer } from '../../shared/ide';
import { createNormalizer, createWorkspaceResolver, decodeFile } from '../../shared/ide';
import type { Queries, ReadOptions, WorkerApi } from '../protocol';
import { contentOf } from './content';
import { EventLog } from './event-log';
import { queriesOver } from './queries';
import { totalsOf } from './response-list';

interface ReadState {
  normalizer: Normalizer;
  log: EventLog;
}

const read = (file: string): string | undefined => (existsSync(file) ? decodeFile(readFileSync(file)).text : undefined);

function startReading({ folder, ...options }: ReadOptions): ReadState {
  const log = new EventLog();
  const normalizer = createNormalizer({
    ...options,
    workspace: folder === undefined ? undefined : createWorkspaceResolver({ ...path, read }).inFolder(folder).config,
    onDelta: ({ text }) => log.noteText(text),
    onEvent: (event) => log.add(event),
  });
  return { normalizer, log };
}

/** The worker keeps all responses and events. The host and the webview only ever get a page of them. */
export function createWorkerApi(): WorkerApi {
  let reading = startReading({});
  let responses: NormalizedResponse[] = [];
  let log = reading.log;
  let queries: Queries = queriesOver(responses, log);
  return {
    push(data, restart): void {
      if (restart) reading = startReading(restart);
      reading.normalizer.push(data);
    },
    settle(mayGrow) {
      responses = mayGrow ? reading.normalizer.snapshot() : reading.normalizer.end();
      log = reading.log;
      queries = queriesOver(responses, log);
      return totalsOf(responses);
    },
    query: (name, params) => queries[name](params as never) as never,
    contentOf(subject) {
      const { text, extension } = contentOf(subject, responses, log);
      return { bytes: new TextEncoder().encode(text), extension };
    },
  };
}
