export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** These fields of a compile request go into the provider's request as they came, so an id or a seed of 64 bits must keep its digits. */
export const PASSED_THROUGH = ['messages', 'tools', 'outputSchema', 'providerOptions'];
/** The fields of an answer that hold them. */
export const PASSED_BACK = ['request', 'tools', 'outputSchema'];
