import { existsSync, readFileSync } from 'node:fs';
import * as path from 'node:path';
import type { NormalizedResponse, Normalizer } from '../../shared/ide';
import { createNormalizer, createWorkspaceResolver, decodeFile, redact } from '../../shared/ide';
import type { Queries, ReadOptions, WorkerApi } from '../protocol';
import { contentOf } from './content';
import { EventLog } from './event-log';
import { queriesOver } from './queries';
import { totalsOf } from './response-list';

interface InputState {
  normalizer: Normalizer;
  log: EventLog;
}

const read = (file: string): string | undefined => (existsSync(file) ? decodeFile(readFileSync(file)).text : undefined);

function startInput({ folder, ...options }: ReadOptions): InputState {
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
  let input = startInput({});
  let responses: NormalizedResponse[] = [];
  let log = input.log;
  let queries: Queries = queriesOver(responses, log);
  return {
    push(data, restart): void {
      if (restart) input = startInput(restart);
      input.normalizer.push(data);
    },
    updateResults(mayGrow) {
      responses = mayGrow ? input.normalizer.snapshot() : input.normalizer.end();
      log = input.log;
      queries = queriesOver(responses, log);
      return totalsOf(responses);
    },
    query: (name, params) => queries[name](params as never) as never,
    redact,
    contentOf(target) {
      const { text, extension } = contentOf(target, responses, log);
      return { bytes: new TextEncoder().encode(text), extension };
    },
  };
}
