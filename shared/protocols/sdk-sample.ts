import type { JsonValue } from '../syntax/tree';

/** The parts of a call, already written in the SDK's language. */
export interface SampleCall {
  url: string;
  /** The endpoint, after the base URL. */
  path: string;
  key: string;
  /** The arguments, with their brackets. */
  args: string;
  isStream: boolean;
  /** The output limit, if the call has one. */
  maxTokens?: number;
}

export type SdkLanguage = 'python' | 'typescript';

/** In place of an argument's name: the fields are spread into the others, where TypeScript does not check them. */
export const SPREAD = '...';

/** How a protocol's official SDKs make a call. */
export interface SdkSample {
  python(call: SampleCall): string;
  /** Unset where the vendor has no SDK for it. */
  typescript?(call: SampleCall): string;
  /** The call's arguments, where they are not the body itself. */
  argumentsOf?(body: Record<string, JsonValue>, model: string): Record<string, JsonValue>;
  /** The path of the argument that takes fields which the SDK does not know. Without one, it cannot send them. */
  extraBody?: Partial<Record<SdkLanguage, readonly string[]>>;
  /** Whether a field's value is one that some host takes, and the SDK's types do not. */
  isUntyped?(key: string, value: JsonValue): boolean;
  /** The TypeScript SDK spells the protocol's fields in camel case. */
  isCamelCased?: boolean;
}

const HOUR = 3600;

/**
 * The OpenAI and Anthropic SDKs come from one generator, and are called alike.
 * Above `maxUnstreamed` tokens, the SDK refuses a call that has neither streaming nor a timeout.
 */
export function stainless(
  python: string,
  typescript: string,
  client: string,
  method: string,
  maxUnstreamed = Infinity,
): SdkSample {
  const isLong = ({ isStream, maxTokens = 0 }: SampleCall): boolean => !isStream && maxTokens > maxUnstreamed;
  return {
    extraBody: { python: ['extra_body'], typescript: [SPREAD] },
    python: (call) =>
      `from ${python} import ${client}\n\nclient = ${client}(base_url=${call.url}, api_key=${call.key}${isLong(call) ? `, timeout=${HOUR}` : ''})\nresponse = client.${method}${call.args}`,
    typescript: (call) =>
      `import ${client} from '${typescript}';\n\nconst client = new ${client}({ baseURL: ${call.url}, apiKey: ${call.key}${isLong(call) ? `, timeout: ${HOUR * 1000}` : ''} });\nconst response = await client.${method}(${call.args});`,
  };
}
