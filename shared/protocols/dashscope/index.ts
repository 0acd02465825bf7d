import { isRecord } from '../../syntax/tree';
import type { ProtocolDefinition } from '../definition';
import { MULTIMODAL_PATH, request } from './request';
import { response } from './response';

export const dashscope: ProtocolDefinition = {
  name: 'DashScope',
  request,
  get response() {
    return response;
  },
  promptKey: 'input',
  sdk: {
    argumentsOf: ({ input, parameters, ...rest }) => ({
      ...rest,
      ...(isRecord(input) && input),
      ...(isRecord(parameters) && parameters),
    }),
    python: ({ url, key, args, path, isStream }) =>
      `import dashscope\n\ndashscope.base_http_api_url = ${url}\ndashscope.api_key = ${key}\nresponse = dashscope.${path === MULTIMODAL_PATH ? 'MultiModalConversation' : 'Generation'}.call${isStream ? args.replace(/\)$/, '    stream=True,\n)') : args}`,
  },
};
