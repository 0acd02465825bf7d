// A use sends the id to a vendor. A mention only names it. A noisy linter gets removed, so in doubt it is a mention.

import { calleeOf, lineAround, NEIGHBORHOOD, neighborhoodOf, ownerOf, type PlacedId, type ValuePlace } from './place';
import * as words from './role-words';
import type { SourceText } from './source-text';
import { withoutTables } from './tables';

function isUseByName(source: SourceText, { place, isDistinct, hasPrefix }: PlacedId, name: string): boolean {
  if (words.DESCRIPTIVE_NAME.test(name)) return false;
  if (words.MODEL_NAME.test(name)) return true;
  const owner = words.wordsOf(ownerOf(source, place).name);
  const describesModel = words.ONE_MODEL.test(owner);
  if (!words.IDENTIFIER_NAME.test(name)) return isDistinct || (describesModel && name === 'default');
  const isArgument = name === 'id' && place.brackets?.opener === '(';
  // `Gemini(id="gemini-2.5-pro")`, or promptfoo's `id: openai:gpt-4o`.
  if (
    isDistinct
      ? describesModel || isArgument || (hasPrefix && source.kind.isSettings)
      : describesModel && words.MODEL_NAME.test(owner)
  )
    return true;
  return name === 'value' && source.match(words.MODEL_VARIABLE_BEFORE, place.span.start) !== null;
}

function isArgumentUse(source: SourceText, { span, brackets }: ValuePlace, callee: string | undefined): boolean {
  if (!brackets || !callee || words.READING_CALL.test(callee)) return false;
  const earlier = source.code.slice(Math.max(brackets.start + 1, span.start - NEIGHBORHOOD), span.start).trim();
  return earlier === '' ? !words.LOOKUP_CALL.test(callee) : earlier.endsWith(',');
}

/** Judges a value by what stands next to it. */
function looksUsed(source: SourceText, placed: PlacedId): boolean {
  const { place, isDistinct, hasPrefix } = placed;
  const { span, brackets } = place;
  const name = place.name && words.wordsOf(place.name);
  const called =
    calleeOf(source, brackets) ?? (brackets?.opener === '{' ? calleeOf(source, brackets.outer) : undefined);
  const callee = called && words.wordsOf(called);
  if (words.NOT_FOR_CALLS.test(`${name} ${callee}`) || words.RECORDED_KEYS.test(neighborhoodOf(source, place)))
    return false;
  if (place.isEmbedded) return words.MODEL_NAME.test(name ?? '') || (isDistinct && !source.stringAt(span.start));
  const isResult = !source.kind.isSettings && source.match(words.RESULT_BEFORE, span.start) !== null;
  if (source.match(words.COMPARED_BEFORE, span.start) && !isResult) return false;
  if (!source.kind.hasBareValues && source.match(words.COMPARED_AFTER, span.end)) return false;
  if (source.match(words.ALIAS_AFTER, span.end)) return false;
  if (name && (!isResult || words.MODEL_NAME.test(name))) return isUseByName(source, placed, name);
  if (!isResult && (source.match(words.KEY_AFTER, span.end) || brackets?.opener !== '(')) return false;
  if (!isResult && !isArgumentUse(source, place, callee)) return false;
  const statement = `${callee} ${source.textOf(lineAround(source, span))}`;
  return isDistinct || hasPrefix || words.MODEL_NAME.test(statement.toLowerCase());
}

const SEPARATOR = /(?<=((?::| ?=>)\s{0,80}))/y;

/** The values of one file that are uses. */
export function usesAmong<T extends PlacedId>(source: SourceText, values: T[]): T[] {
  const ends = new Set(values.map(({ place }) => place.span.end));
  // In `"o1-mini": "gpt-4o-mini"`, one id stands for another.
  const isMapped = ({ span: { start } }: ValuePlace): boolean =>
    ends.has(start - (source.match(SEPARATOR, start)?.[1]?.length ?? 0));
  return withoutTables(
    source,
    values.filter((value) => looksUsed(source, value) && !isMapped(value.place)),
  );
}
