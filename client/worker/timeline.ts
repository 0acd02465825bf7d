import type { EventKind, Finding } from '../../shared/ide';
import type { Timeline } from '../views';
import type { Events } from './event-log';

/** The strip is never finer than this many slices. */
const RESOLUTION = 400;
/** Two seconds, as a log whose clock counts whole seconds has gaps of one without any pause. */
const STALL_MS = 2000;
const MAX_STALLS = 20;

/** A slice of many events takes the first of these kinds that it holds, so that a lone error still shows. */
const PROMINENCE: EventKind[] = ['error', 'damaged', 'finish', 'tool', 'text', 'reasoning', 'usage', 'other'];
const OUTPUT = new Set<EventKind | undefined>(['text', 'reasoning', 'tool']);

function runsOf(kinds: EventKind[]): Timeline['runs'] {
  const runs: Timeline['runs'] = [];
  const step = Math.ceil(kinds.length / RESOLUTION);
  for (let start = 0; start < kinds.length; start += step) {
    const slice = kinds.slice(start, start + step);
    const kind = PROMINENCE.find((candidate) => slice.includes(candidate)) ?? 'other';
    const last = runs.at(-1);
    if (last?.kind === kind) last.length += slice.length;
    else runs.push({ kind, length: slice.length });
  }
  return runs;
}

function timingOf({ times, kinds }: Events, outputTokens?: number): Timeline['timing'] {
  const stalls: { event: number; duration: number }[] = [];
  const output = { first: NaN, last: NaN, count: 0 };
  const start = times.find((time) => !Number.isNaN(time)) ?? NaN;
  let previous = start;
  times.forEach((time, event) => {
    if (Number.isNaN(time)) return;
    // The wait for the first token has a figure of its own.
    if (output.count > 0 && time - previous >= STALL_MS) stalls.push({ event, duration: time - previous });
    previous = time;
    if (!OUTPUT.has(kinds[event])) return;
    if (output.count++ === 0) output.first = time;
    output.last = time;
  });
  if (!(previous > start)) return undefined;
  const seconds = (output.last - output.first) / 1000;
  const unit = outputTokens ? 'tokens' : 'events';
  return {
    firstToken: output.first > start ? output.first - start : undefined,
    rate: seconds > 0 ? { perSecond: (outputTokens || output.count) / seconds, unit } : undefined,
    stalls: stalls.sort((a, b) => b.duration - a.duration).slice(0, MAX_STALLS),
    stallCount: stalls.length,
  };
}

export function timelineOf(events: Events, findings: Finding[], outputTokens?: number): Timeline {
  return {
    runs: runsOf(events.kinds),
    marks: findings.map((finding) => ({ event: events.indexAt(finding.range.start), finding })),
    timing: timingOf(events, outputTokens),
  };
}
