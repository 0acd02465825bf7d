import { isRecord } from '../../syntax/tree';
import type { ProtocolDefinition } from '../definition';
import type { SampleCall } from '../sdk-sample';
import { request } from './request';
import { response } from './response';

const EXTRA_BODY = ['config', 'httpOptions', 'extraBody'];
/** TypeScript takes no plain string for these keys. */
const ENUMS: Record<string, string> = {
  thinkingLevel: 'ThinkingLevel',
  mode: 'FunctionCallingConfigMode',
  category: 'HarmCategory',
  threshold: 'HarmBlockThreshold',
  mediaResolution: 'MediaResolution',
};

function typescript({ url, key, args, isStream }: SampleCall): string {
  const imports = new Set(['GoogleGenAI']);
  const typed = args.replace(new RegExp(`\\b(${Object.keys(ENUMS).join('|')}): '[A-Z_]+'`, 'g'), (member, name) => {
    imports.add(`type ${ENUMS[name]}`);
    return `${member} as ${ENUMS[name]}`;
  });
  return `import { ${[...imports].join(', ')} } from '@google/genai';\n\nconst client = new GoogleGenAI({ apiKey: ${key}, httpOptions: { baseUrl: ${url}, apiVersion: '' } });\nconst response = await client.models.generateContent${isStream ? 'Stream' : ''}(${typed});`;
}

export const gemini: ProtocolDefinition = {
  name: 'Gemini',
  request,
  get response() {
    return response;
  },
  otherUrls: /[gG]enerateContent/,
  baseUrlVariables: [{ name: 'GOOGLE_GEMINI_BASE_URL' }],
  sdk: {
    extraBody: { python: EXTRA_BODY, typescript: EXTRA_BODY },
    argumentsOf: ({ contents = [], generationConfig, ...rest }, model) => ({
      model,
      contents,
      config: { ...(isRecord(generationConfig) && generationConfig), ...rest },
    }),
    python: ({ url, key, args, isStream }) =>
      `from google import genai\n\nclient = genai.Client(api_key=${key}, http_options={"base_url": ${url}, "api_version": ""})\nresponse = client.models.generate_content${isStream ? '_stream' : ''}${args}`,
    typescript,
  },
};
