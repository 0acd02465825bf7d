import type { NormalizedResponse } from '../../shared/ide';
import { protocolNames, verdictOf } from '../../shared/ide';
import type { Queries } from '../protocol';
import { PAGE_SIZE, type Page } from '../views';
import type { EventLog } from './event-log';
import { jsonTextOf } from './exact-json';
import { jsonView } from './json';
import { choicesOf } from './passages';
import { responseRow, searchableTextsOf } from './response-list';
import { responseView } from './response-view';

/** Matches `text` as it is, in any case. */
const patternFor = (text: string): RegExp => new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'i');

/** A list that filters again only when its filter changes, not for each page that scrolling asks for. */
function filteredList(): <Row>(list: {
  filter: object;
  count: number;
  offset: number;
  matches(index: number): boolean;
  rowAt(index: number): Row;
}) => Page<Row> {
  let lastFilter = '';
  let matching: number[] = [];
  return ({ filter, count, offset, matches, rowAt }) => {
    if (JSON.stringify(filter) !== lastFilter) {
      lastFilter = JSON.stringify(filter);
      matching = [];
      for (let index = 0; index < count; index++) if (matches(index)) matching.push(index);
    }
    return { total: matching.length, offset, rows: matching.slice(offset, offset + PAGE_SIZE).map(rowAt) };
  };
}

export function queriesOver(responses: NormalizedResponse[], log: EventLog): Queries {
  const responseList = filteredList();
  const eventList = filteredList();
  return {
    protocols: protocolNames,
    responses({ offset, ...filter }) {
      const pattern = patternFor(filter.text);
      const at = (index: number): NormalizedResponse => responses[index] as NormalizedResponse;
      return responseList({
        filter,
        offset,
        count: responses.length,
        matches: (index) =>
          (!filter.verdict || verdictOf(at(index)) === filter.verdict) &&
          (!filter.text || searchableTextsOf(at(index)).some((text) => pattern.test(text))),
        rowAt: (index) => responseRow(at(index), index),
      });
    },
    response({ response: index, batches }) {
      const response = responses[index];
      return response && responseView(response, index, log.of(index), batches);
    },
    json({ response: index }) {
      const response = responses[index];
      return response && jsonView(jsonTextOf(response, choicesOf(response)));
    },
    events({ offset, ...filter }) {
      const pattern = patternFor(filter.text);
      const events = log.of(filter.response);
      return eventList({
        filter,
        offset,
        count: events.count,
        matches: (index) =>
          (!filter.kind || events.kinds[index] === filter.kind) && (!filter.text || events.matches(index, pattern)),
        rowAt: (index) => events.rowAt(index),
      });
    },
    event({ response, event }) {
      const events = log.of(response);
      if (event >= events.count) return undefined;
      const row = events.rowAt(event);
      return { ...row, json: jsonView(events.dataAt(event), row.kind !== 'damaged') };
    },
  };
}
