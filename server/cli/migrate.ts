import { applyEdits, asTexts, decodeFile, defineMessages, diffOf, type FileMigration } from '../../shared/ide';
import { isLintable, readBytes } from '../folder-files';
import { migrate } from '../project-scan';
import { defineCommand } from './command';
import { EXIT, UsageError } from './exit';
import { DiskReader, filesAt, PATHS, TODAY_OPTION } from './project';
import { rewrite } from './rewrite';
import { escapeControlChars, styled } from './terminal';

const texts = asTexts(
  defineMessages('cli-migrate', {
    summary: 'Replace a model in all its uses, options included. Shows a diff, unless --write is given.',
    from: 'The model to replace. The default is every model that has ended or will within 60 days.',
    to: 'The new model. The default is the vendor’s replacement.',
    dialect: 'Replace only the uses on this host.',
    write: 'Change the files.',
    needsFrom: '--to needs the model to replace. Add --from MODEL.',
    invalidModel: 'Invalid value "{value}" for --to. Use a model id.',
    unknownDialect: 'Unknown dialect "{value}".',
    nothing: 'Nothing to replace.',
    changed: '{file} has changed since it was read, and was left alone.',
    planned: {
      one: '{count} use would be replaced. Add --write to change the files.',
      other: '{count} uses would be replaced. Add --write to change the files.',
    },
    replaced: { one: '{count} use was replaced.', other: '{count} uses were replaced.' },
  }),
);

/** It is written into strings and settings as it is. */
const MODEL_ID = /^[\w@~][\w.:/@+-]*$/;
const LINE_STYLES = { '-': 'red', '+': 'green', '@': 'cyan' } as const;

function printDiff(path: string, { file, edits, workspace }: FileMigration): void {
  console.log(styled('bold', escapeControlChars(`--- ${path}`)));
  for (const line of diffOf(file.whole, file.editsInFile(edits) ?? [], workspace.matrix))
    console.log(styled(LINE_STYLES[line[0] as keyof typeof LINE_STYLES], escapeControlChars(line)));
}

function write(path: string, { file, edits }: FileMigration): boolean {
  const content = decodeFile(readBytes(path));
  const inFile = content.text === file.whole.text ? file.editsInFile(edits) : undefined;
  if (!inFile) console.error(escapeControlChars(texts.changed({ file: path })));
  return inFile !== undefined && rewrite(path, content, applyEdits(content.text, inFile));
}

export const command = defineCommand({
  summary: texts.summary(),
  operands: PATHS,
  options: {
    from: { value: 'MODEL', help: texts.from() },
    to: { value: 'MODEL', help: texts.to() },
    dialect: { value: 'ID', help: texts.dialect() },
    write: { help: texts.write() },
    today: TODAY_OPTION,
  },
  async run({ write: isWriting, today, ...choice }, paths) {
    if (choice.to !== undefined && choice.from === undefined) throw new UsageError(texts.needsFrom());
    if (choice.to !== undefined && !MODEL_ID.test(choice.to))
      throw new UsageError(texts.invalidModel({ value: choice.to }));
    const reader = new DiskReader(today);
    if (
      choice.dialect !== undefined &&
      !reader.workspaces.inFolder(process.cwd()).workspace.matrix.dialect(choice.dialect)
    )
      throw new UsageError(texts.unknownDialect({ value: choice.dialect }));
    const migrations = await migrate(filesAt(paths, isLintable), reader, choice);
    let [count, isComplete] = [0, true];
    for (const [path, migration] of migrations) {
      if (migration.edits.length > 0) printDiff(path, migration);
      if (!isWriting || migration.edits.length === 0 || write(path, migration)) count += migration.count;
      else isComplete = false;
    }
    for (const [path, { notes }] of migrations)
      for (const { range, message } of notes) {
        console.error(escapeControlChars(`${path}:${range.start.line + 1}: ${message}`));
        isComplete = false;
      }
    console.log(migrations.size === 0 ? texts.nothing() : texts[isWriting ? 'replaced' : 'planned']({ count }));
    if (reader.hasUnreadable) return EXIT.usage;
    return isComplete ? EXIT.ok : EXIT.problems;
  },
});
