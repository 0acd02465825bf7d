import { existsSync, readFileSync } from 'node:fs';
import * as path from 'node:path';
import type { Normalizer } from '../../shared/ide';
import { createNormalizer, createWorkspaceResolver, decodeFile, redact } from '../../shared/ide';
import type { Queries, ReadOptions, WorkerApi } from '../protocol';
import { contentOf, firstChangeOf } from './content';
import { EventLog } from './event-log';
import { hasLandmark, landmarkOf } from './landmark';
import { queriesOver } from './queries';
import { RequestStore } from './request-store';
import { listTotalsOf } from './response-list';
import type { Results } from './results';

interface InputState extends Omit<Results, 'responses'> {
  normalizer: Normalizer;
}

const read = (file: string): string | undefined => (existsSync(file) ? decodeFile(readFileSync(file)).text : undefined);

function startInput({ folder, ...options }: ReadOptions): InputState {
  const log = new EventLog();
  const requests = new RequestStore();
  const normalizer = createNormalizer({
    ...options,
    workspace: folder === undefined ? undefined : createWorkspaceResolver({ ...path, read }).inFolder(folder).config,
    requests: (body) => requests.add(body),
    onDelta: ({ text }) => log.noteText(text),
    onEvent: (event) => log.add(event),
  });
  return { normalizer, log, requests };
}

/** The worker keeps all responses and events. The host and the webview only ever get a page of them. */
export function createWorkerApi(): WorkerApi {
  let input = startInput({});
  let results: Results = { responses: [], log: input.log, requests: input.requests };
  let queries: Queries = queriesOver(results);
  return {
    push(data, restart): void {
      if (restart) input = startInput(restart);
      input.normalizer.push(data);
    },
    updateResults(mayGrow, earlier) {
      const { normalizer, log, requests } = input;
      const responses = mayGrow ? normalizer.snapshot() : normalizer.end();
      results = { responses, log, requests };
      queries = queriesOver(results);
      const isReplaced = earlier !== undefined && !hasLandmark(responses, earlier);
      return { totals: listTotalsOf(responses), landmark: landmarkOf(responses), isReplaced };
    },
    query: (name, params) => queries[name](params as never) as never,
    redact,
    contentOf(target) {
      const { text, ...rest } = contentOf(target, results);
      return { bytes: new TextEncoder().encode(text), ...rest };
    },
    firstChangeOf: (response) => firstChangeOf(response, results),
  };
}
