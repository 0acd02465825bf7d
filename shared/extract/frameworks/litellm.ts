import type { CallSite } from '../../calls/call-site';
import { modelIn, urlIn } from '../code-values';
import type { Extractor } from '../extractor';
import { word } from '../keywords';
import { firstOf } from '../option-tables';
import { liteLlmCallSite } from '../tools/litellm';

const PACKAGE = 'litellm';
const FUNCTIONS = ['completion', 'acompletion'];

/** LiteLLM's Python functions take the parameters of its config. */
export const litellmCall: Extractor = {
  id: 'litellm-call',
  languages: ['python'],
  keywords: [[word(PACKAGE), word(...FUNCTIONS)]],
  vocabulary: { readOnlyFunctions: FUNCTIONS },
  call(call, { matrix }): CallSite | undefined {
    const { program } = call;
    const [source, name = ''] = call.importedName ?? [];
    const params = source === PACKAGE && FUNCTIONS.includes(name) ? call.options : undefined;
    const at = params && (params.get('model') ?? call.argument(0, 'model'));
    if (!params || !at || program.isAssigned(`${PACKAGE}.api_base`)) return undefined;
    const url = firstOf(params, ['api_base', 'base_url']);
    const dropsParams = program.isAssigned(`${PACKAGE}.drop_params`) || params.get('drop_params')?.scalar === true;
    return liteLlmCallSite({ params, model: modelIn(call, at), url: url && urlIn(program, url), dropsParams }, matrix);
  },
};
