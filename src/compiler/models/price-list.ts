import { createRequire } from 'node:module';
import type { Usage } from '@pydantic/genai-prices';

type Library = typeof import('@pydantic/genai-prices');

/** Prices change by date, and one request must give the same bytes on any day. Move it when the package is updated. */
const PRICES_AS_OF = new Date('2027-01-01T12:00:00Z');

// Loaded at first use, to keep it out of the start. It reads its bundled data, unless it is told to update.
const require = createRequire(import.meta.url);
let library: Library | undefined;

/** A model's entry in the price list. */
export interface Listing {
  readonly window: number | undefined;
  /** In US dollars. */
  inputPrice(usage: Usage): number;
}

export function listingOf(id: string, onBedrock: boolean): Listing | undefined {
  const { calcPrice } = (library ??= require('@pydantic/genai-prices') as Library);
  const options = { providerId: onBedrock ? 'aws' : undefined, timestamp: PRICES_AS_OF };
  // What leads up to a slash is a gateway's vendor, or the rest of an ARN.
  const name = id.slice(id.lastIndexOf('/') + 1);
  const found = calcPrice({}, name, options);
  if (!found) return undefined;
  return {
    window: found.model.context_window,
    inputPrice: (usage) => calcPrice(usage, name, options)?.input_price ?? 0,
  };
}
