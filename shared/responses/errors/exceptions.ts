import type { ProviderError } from './provider-errors';

/** How SDKs print a vendor's error when they leave out its body. */
const EXCEPTION_LINES = [
  /An error occurred \((?<type>\w+)\) when calling the (?:Converse|InvokeModel)\w* operation[^:]{0,40}: (?<message>.+)/,
  /\b(?<type>ResponseError): (?<message>.+) \(status code: (?<status>[45]\d\d)\)$/,
  /\b(?<type>[A-Z]\w{2,40}Error): (?:Error code: )?(?<status>[45]\d\d) (?:- )?(?<message>(?!Client Error|Server Error)\S.*)/,
  /\bapi_core\.exceptions\.(?<type>\w+): (?<status>[45]\d\d) (?<message>.+)/,
  /\b(?:openai|anthropic|groq)\.(?:error\.)?(?<type>(?!APIConnection|APITimeout)\w{1,40}Error): (?<message>.+)/,
];

/** The vendor's error in a line of a traceback. */
export function errorInText(line: string): ProviderError | undefined {
  if (line.length > 4000 || !/rror|xception/.test(line)) return undefined;
  const groups = EXCEPTION_LINES.map((pattern) => pattern.exec(line)?.groups).find(Boolean);
  return (
    groups && {
      message: groups.message ?? '',
      type: groups.type,
      status: Number(groups.status) || undefined,
    }
  );
}
