export const EXIT = { ok: 0, problems: 1, usage: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A mistake in the arguments or the input. Its message is printed without a stack trace. */
export class UsageError extends Error {
  readonly code = 'USAGE';
}

/** "ENOENT: no such file or directory, open 'a.json'" becomes "no such file or directory". */
export const reasonOf = ({ message }: Error): string => message.replace(/^\w+: |, \w+ '.*'$/g, '');
