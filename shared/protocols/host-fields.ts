// Fields that one host adds to another's protocol. They are listed, not matched by shape, as a gateway's own
// section may tell of an error that it recovered from.

/** Sections of a chunk that hold its `usage` or its `error`. */
export const HOST_SECTIONS: readonly string[] = ['x_groq'];

/** Fields that say `INTERVENED` where a guardrail changed the reply and left its stop reason as it was. */
export const GUARDRAIL_FIELDS: readonly string[] = ['amazon-bedrock-guardrailAction'];

/** Tools that a host runs itself but reports as `custom_tool_call` items, each with the start of its call ids and its names. */
export const HOSTED_CUSTOM_TOOLS = [
  { type: 'x_search', callIdPrefix: 'xs_call', names: /^x_(?:(?:keyword|semantic|user)_search|thread_fetch)$/ },
];
