export const EXIT = { ok: 0, problems: 1, usage: 2 } as const;
/** One of `EXIT`, or the code of a program that a command ran. */
export type ExitCode = number;

/** A mistake in the arguments or the input. Its message is printed without a stack trace. */
export class UsageError extends Error {
  readonly code = 'USAGE';
}

/** "ENOENT: no such file or directory, open 'a.json'" becomes "no such file or directory". */
export const reasonOf = ({ message }: Error): string => message.replace(/^\w+: |, \w+ '.*'$/g, '');
