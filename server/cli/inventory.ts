import {
  asTexts,
  defineMessages,
  isBinaryFile,
  type ModelPlace,
  modelPlaces,
  type UsedModel,
  usedModels,
} from '../../shared/ide';
import { isLintable } from '../folder-files';
import { openEach } from '../project-scan';
import { defineCommand } from './command';
import { EXIT } from './exit';
import { DiskReader, filesAt, PATHS, TODAY_OPTION } from './project';
import { escapeControlChars, styled, table } from './terminal';

const texts = asTexts(
  defineMessages('cli-inventory', {
    summary: 'List the models that files and folders use, worst first.',
    format: 'The default is text. JSON lists each place, mentions included.',
    uses: 'List every use of each model.',
    model: 'MODEL',
    host: 'HOST',
    state: 'STATE',
    price: 'PRICE',
    count: 'USES',
    successor: 'REPLACEMENT',
    first: 'FIRST USE',
    anyHost: 'any',
    none: 'No model is used.',
    legend: 'A price is for a million tokens of input and of output.',
    urgent: {
      one: '{count} model has ended or will within 60 days. `llm-dialect migrate` shows how to replace it.',
      other: '{count} models have ended or will within 60 days. `llm-dialect migrate` shows how to replace them.',
    },
  }),
);

type Place = ModelPlace & { file: string };

const COLUMNS = ['model', 'host', 'state', 'price', 'count', 'successor', 'first'] as const;

const locationOf = ({ file, range: { start } }: Place): string => `${file}:${start.line + 1}:${start.character + 1}`;

function textOf(models: UsedModel<Place>[], listsUses: boolean): string {
  if (models.length === 0) return texts.none();
  const rows = models.map(({ model, dialect, state, shortPrice = '?', uses, successor = '' }) => [
    model,
    dialect ?? texts.anyHost(),
    state,
    shortPrice,
    String(uses.length),
    successor,
    ...(listsUses ? [] : [locationOf(uses[0] as Place)]),
  ]);
  const headings = COLUMNS.slice(0, listsUses ? -1 : undefined).map((column) => texts[column]());
  const [head, ...lines] = table([headings, ...rows.map((row) => row.map(escapeControlChars))]).split('\n');
  const body = models.flatMap(({ isUrgent, uses }, index) => [
    isUrgent ? styled('yellow', lines[index] as string) : lines[index],
    ...(listsUses ? uses.map((use) => `  ${escapeControlChars(locationOf(use))}`) : []),
  ]);
  const count = models.filter(({ isUrgent }) => isUrgent).length;
  return [head, ...body, '', texts.legend(), ...(count > 0 ? [texts.urgent({ count })] : [])].join('\n');
}

export const command = defineCommand({
  summary: texts.summary(),
  operands: PATHS,
  options: {
    uses: { help: texts.uses() },
    today: TODAY_OPTION,
    format: { choices: ['text', 'json'], default: 'text', help: texts.format() },
  },
  async run({ uses, today, format }, paths) {
    const reader = new DiskReader(today);
    const isJson = format === 'json';
    const files = filesAt(paths, isJson ? (path) => !isBinaryFile(path) : isLintable);
    const places: Place[] = [];
    for await (const { path, source, workspace } of openEach(files, reader))
      for (const place of modelPlaces(source, workspace, isJson)) places.push({ ...place, file: path });
    console.log(
      isJson ? escapeControlChars(JSON.stringify(places, null, 2)) : textOf(usedModels(places), uses === true),
    );
    return reader.hasUnreadable ? EXIT.usage : EXIT.ok;
  },
});
