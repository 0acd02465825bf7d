import type { JsonValue } from '../syntax/tree';

/** The parts of a call, already written in the SDK's language. */
export interface SampleCall {
  url: string;
  key: string;
  /** The arguments, with their brackets. */
  args: string;
  isStream: boolean;
}

/** How a protocol's official SDKs make a call. */
export interface SdkSample {
  python(call: SampleCall): string;
  typescript(call: SampleCall): string;
  /** The call's arguments, where they are not the body itself. */
  argumentsOf?(body: Record<string, JsonValue>, model: string): Record<string, JsonValue>;
  /** Python takes fields that the protocol lacks only in `extra_body`. */
  hasExtraBody?: boolean;
  /** The TypeScript SDK spells the protocol's fields in camel case. */
  isCamelCased?: boolean;
}

/** The OpenAI and Anthropic SDKs come from one generator, and are called alike. */
export const stainless = (python: string, typescript: string, client: string, method: string): SdkSample => ({
  hasExtraBody: true,
  python: ({ url, key, args }) =>
    `from ${python} import ${client}\n\nclient = ${client}(base_url=${url}, api_key=${key})\nresponse = client.${method}${args}`,
  typescript: ({ url, key, args }) =>
    `import ${client} from '${typescript}';\n\nconst client = new ${client}({ baseURL: ${url}, apiKey: ${key} });\nconst response = await client.${method}(${args});`,
});
