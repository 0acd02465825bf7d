import { protocolNames } from '../../shared/ide';
import type { EventFilter, Queries, ResponseFilter } from '../protocol';
import { chartOf } from './chart';
import { jsonTextOf } from './exact-json';
import { type Group, Groups } from './groups';
import { jsonView } from './json';
import { pageOf, patternFor, rememberLast } from './paging';
import { choicesOf } from './passages';
import { withoutBodyKey } from './request-store';
import { listEntriesOf, rowOf } from './response-list';
import { responseView } from './response-view';
import type { Results } from './results';

export function queriesOver(results: Results): Queries {
  const { responses, log, requests } = results;
  const groups = new Groups(responses);
  const listed = rememberLast((filter: ResponseFilter) => listEntriesOf(responses, groups, filter));
  const chartAt = rememberLast((at: number) => chartOf(groups, groups.all[at] as Group));
  const listedEvents = rememberLast(({ response, text, kind }: EventFilter) => {
    const pattern = patternFor(text);
    const events = log.of(response);
    return [...events.kinds.keys()].filter(
      (index) => (!kind || events.kinds[index] === kind) && (!text || events.matches(index, pattern)),
    );
  });
  return {
    protocols: protocolNames,
    responses: ({ offset, ...filter }) => pageOf(listed(filter), offset, (entry) => rowOf(entry, responses, groups)),
    selection({ chosen, ...filter }) {
      const entries = listed(filter);
      const own = entries.indexOf(chosen);
      const position = own < 0 ? entries.findIndex((entry) => typeof entry === 'number') : own;
      return position < 0 ? { chosen } : { chosen, shown: { response: entries[position] as number, position } };
    },
    chart({ response }) {
      if (!responses[response]) return undefined;
      const { group, position } = groups.placeOf(response);
      const chart = chartAt(groups.all.indexOf(group));
      return chart && { ...chart, current: Math.floor(position / chart.stepsPerBar) };
    },
    response: ({ response, batches }) => responses[response] && responseView(results, groups, response, batches),
    json({ response: index }) {
      const response = responses[index];
      return response && jsonView(jsonTextOf(withoutBodyKey(response), choicesOf(response)));
    },
    request({ response }) {
      const body = requests.bodyOf(responses[response]);
      return body === undefined ? undefined : jsonView(body);
    },
    events: ({ offset, ...filter }) =>
      pageOf(listedEvents(filter), offset, (index) => log.of(filter.response).rowAt(index)),
    event({ response, event }) {
      const events = log.of(response);
      if (event >= events.count) return undefined;
      const row = events.rowAt(event);
      return { ...row, json: jsonView(events.dataAt(event), row.kind !== 'damaged') };
    },
  };
}
