// Claude's `thinking` field, which three formats carry.
import type { JsonObject } from '../../../schemas/json.js';
import { fieldAt, fieldOf } from './content.js';
import type { Options } from './format.js';

const BINDING_BETA = 'thinking-binding-controls-2026-08-01';

export function readThinking(thinking: unknown): Options['thinking'] {
  if (thinking == null) return undefined;
  return {
    type: fieldOf(thinking, 'type'),
    budget: fieldOf(thinking, 'budget_tokens') ?? fieldOf(thinking, 'budgetTokens'),
  };
}

/** The caller's type, or the one that binding models default to. Undefined for a type that takes no binding. */
export function bindableType(thinking: unknown): string | undefined {
  const type = fieldOf(thinking, 'type') ?? 'adaptive';
  return type === 'adaptive' || type === 'enabled' ? type : undefined;
}

/** What to merge into `thinking`. A behaviour that the caller chose stays. */
export function unbound(thinking: unknown): JsonObject | undefined {
  const type = bindableType(thinking);
  const behavior = fieldAt(thinking, 'block_binding', 'prefix_mismatch_behavior') ?? 'drop_block';
  return type === undefined ? undefined : { type, block_binding: { prefix_mismatch_behavior: behavior } };
}

export function withBindingBeta(betas: unknown): unknown[] {
  return [...new Set([...(Array.isArray(betas) ? (betas as unknown[]) : []), BINDING_BETA])];
}
