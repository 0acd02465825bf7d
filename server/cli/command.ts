import { parseArgs } from 'node:util';
import { anyOf, asTexts, defineMessages } from '../../shared/ide';
import { type ExitCode, UsageError } from './exit';
import { table } from './terminal';

const texts = asTexts(
  defineMessages('cli-options', {
    usage: 'Usage: llm-dialect {command} [OPTIONS]',
    invalidChoice: 'Invalid value "{value}" for --{option}. Use {choices}.',
  }),
);

/** An option with neither `value` nor `choices` is a flag. */
interface Option {
  help: string;
  /** What the help calls the value, such as `URL`. */
  value?: string;
  choices?: readonly string[];
  default?: string;
}

type ValueOf<T> = T extends { choices: readonly (infer Choice)[] }
  ? Choice
  : T extends { value: string }
    ? string
    : boolean;

type Values<Options> = {
  [Name in keyof Options]: ValueOf<Options[Name]> | (Options[Name] extends { default: string } ? never : undefined);
};

interface CommandDefinition<Options> {
  summary: string;
  /** The arguments that are not options, such as `[PATH…]`. */
  operands?: { usage: string; help: string };
  options: Options;
  ignoresUnknownOptions?: boolean;
  run(values: Values<Options>, operands: string[]): Promise<ExitCode>;
}

export interface Command {
  summary: string;
  help(name: string): string;
  run(args: string[]): Promise<ExitCode>;
}

type AnyDefinition = Omit<CommandDefinition<Record<string, Option>>, 'run'>;

function helpFor(name: string, { summary, operands, options }: AnyDefinition): string {
  const rows = Object.entries(options).map(([option, { value, choices, help }]) => [
    ` --${option} ${value ?? choices?.join('|') ?? ''}`.trimEnd(),
    help,
  ]);
  if (operands) rows.unshift([` ${operands.usage}`, operands.help]);
  const usage = texts.usage({ command: operands ? `${name} ${operands.usage}` : name });
  return `${usage}\n\n${summary}\n\n${table(rows)}`;
}

function parse(args: string[], { options, ignoresUnknownOptions }: AnyDefinition): ReturnType<typeof parseArgs> {
  const types = Object.entries(options).map(([name, option]) => [
    name,
    { type: option.value || option.choices ? 'string' : 'boolean', default: option.default },
  ]);
  const parsed: ReturnType<typeof parseArgs> = parseArgs({
    args,
    allowPositionals: true,
    strict: !ignoresUnknownOptions,
    options: Object.fromEntries(types),
  });
  for (const [option, { choices }] of Object.entries(options)) {
    const value = parsed.values[option];
    if (typeof value === 'string' && choices && !choices.includes(value))
      throw new UsageError(texts.invalidChoice({ option, value, choices: anyOf(choices) }));
  }
  return parsed;
}

/** The help and the parser both come from the one table of options. */
export function defineCommand<const Options extends Record<string, Option>>(
  definition: CommandDefinition<Options>,
): Command {
  return {
    summary: definition.summary,
    help: (name) => helpFor(name, definition),
    run(args): Promise<ExitCode> {
      const { values, positionals } = parse(args, definition);
      return definition.run(values as Values<Options>, positionals);
    },
  };
}
