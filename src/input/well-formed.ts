import { isShared } from './shared.js';

/** The value with U+FFFD for each lone surrogate, which providers refuse. What has none is not copied. */
export function wellFormed<Value>(value: Value): Value {
  return hasLoneSurrogate(value) ? (repaired(value) as Value) : value;
}

export function hasLoneSurrogate(value: unknown): boolean {
  if (typeof value === 'string') return !value.isWellFormed();
  if (Array.isArray(value)) return value.some(hasLoneSurrogate);
  // In process, a message may hold an image as bytes.
  if (typeof value !== 'object' || value === null || isShared(value) || ArrayBuffer.isView(value)) return false;
  for (const key in value) if (!key.isWellFormed() || hasLoneSurrogate(value[key as keyof object])) return true;
  return false;
}

function repaired(value: unknown): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (Array.isArray(value)) return value.map(wellFormed);
  return Object.fromEntries(
    Object.entries(value as object).map(([key, item]) => [key.toWellFormed(), wellFormed(item)]),
  );
}
