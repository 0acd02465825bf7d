import { accessSync, constants, statSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { asTexts, defineMessages, type TextFile } from '../../shared/ide';
import { escapeControlChars } from './terminal';

const texts = asTexts(
  defineMessages('cli-rewrite', {
    readOnly: 'Not changed: {file} is read-only.',
    notUnicode:
      'Not changed: {file} is not valid UTF-8 or UTF-16, so writing it would change other bytes. Save it as UTF-8 first.',
  }),
);

const ANY_WRITE_BIT = 0o222;

/** An atomic write replaces the file, which only the folder must allow. The mode counts too, as root may write to any file. */
function isReadOnly(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
  } catch {
    return true;
  }
  return (statSync(file).mode & ANY_WRITE_BIT) === 0;
}

/** Writes a file's new text in its own encoding, or says why it cannot. */
export function rewrite(file: string, { encode }: TextFile, text: string): boolean {
  const isLocked = isReadOnly(file);
  const bytes = isLocked ? undefined : encode(text);
  if (bytes) writeFileAtomic.sync(file, Buffer.from(bytes));
  else console.error(escapeControlChars(texts[isLocked ? 'readOnly' : 'notUnicode']({ file })));
  return bytes !== undefined;
}
