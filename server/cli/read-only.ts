import { accessSync, constants, statSync } from 'node:fs';

const ANY_WRITE_BIT = 0o222;

/** An atomic write replaces the file, which only the folder must allow. The mode counts too, as root may write to any file. */
export function isReadOnly(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
  } catch {
    return true;
  }
  return (statSync(file).mode & ANY_WRITE_BIT) === 0;
}
