import { type Fields, fieldsOf, isFields } from '../../../base/json';
import type { Container } from '../container';
import { statusFrom } from '../http-fields';
import type { RecordPart } from '../records/record-part';
import { UNREAD } from '../unread';

const isOpenAiRow = ({ custom_id, response, error }: Fields): boolean =>
  custom_id !== undefined && ('status_code' in fieldsOf(response) || (response === null && isFields(error)));
const isAnthropicRow = ({ custom_id, result }: Fields): boolean =>
  custom_id !== undefined && typeof fieldsOf(result).type === 'string';
const isBedrockRow = (row: Fields): boolean => isFields(row.modelInput) && ('modelOutput' in row || 'error' in row);
const isGeminiRow = ({ key, processed_time, response, error }: Fields): boolean =>
  typeof (key ?? processed_time) === 'string' && ('candidates' in fieldsOf(response) || 'code' in fieldsOf(error));

/** The result files of the batch APIs of OpenAI, Anthropic, Bedrock and Gemini. */
export const batch: Container = {
  name: 'batch',
  recognize: (row) => isOpenAiRow(row) || isAnthropicRow(row) || isBedrockRow(row) || isGeminiRow(row),
  isHttp: true,
  createReader: (sink) => (row) => {
    const result = row.get('response', 'result', 'modelOutput');
    const call = {
      range: row.range,
      url: row.get('url').text || undefined,
      status: statusFrom(result.fields.status_code),
      requestId: result.get('request_id').text || undefined,
      isBatch: true,
    };
    const body = bodyOf(row, result);
    const error = isAnthropicRow(row.fields) ? result.get('error') : row.get('error');
    if (body.exists) sink.http({ ...call, request: row.get('modelInput', 'request').body(), body: body.body() });
    else if (error.exists || isAnthropicRow(row.fields)) {
      const recorder = sink.begin(call);
      recorder.add(error, { error: error.fields.error ?? error.value ?? result.fields.type });
      recorder.close();
    } else sink.unread(UNREAD.notSaved(), call);
  },
};

function bodyOf({ fields }: RecordPart, result: RecordPart): RecordPart {
  if (isOpenAiRow(fields)) return result.get('body');
  return isAnthropicRow(fields) ? result.get('message') : result;
}
