import { COST, spend } from '../capacity/effort.js';

/** Up to here, even the densest JSON is parsed quickly. */
const SHORTEST_SAMPLED = 128 * 1024;
/** Past this, the text alone is too much. */
const LONGEST_SAMPLED = 1024 * 1024;
const MEAN_STRIDE = 32;
const COST_BY_SIGN: Record<string, number> = {
  ':': COST.step,
  '{': COST.step / 4,
  '[': COST.step / 4,
  ',': COST.readCharacter,
};
const COST_BY_BYTE = Float64Array.from({ length: 256 }, (_, byte) => COST_BY_SIGN[String.fromCharCode(byte)] ?? 0);

/**
 * Declares what it may take to parse a JSON body and write it out again. Keys cost ten times what text of their length does, so
 * a sample of the bytes tells a long history, which can stay on the main thread, from a large state, which cannot.
 */
export function spendOnParsing(bytes: Buffer): void {
  if (bytes.length < SHORTEST_SAMPLED || bytes.length > LONGEST_SAMPLED)
    return spend(bytes.length * COST.readCharacter);
  let sampled = 0;
  // The stride varies, so that it does not fall into step with a list of equal items.
  for (let at = 0, count = 0; at < bytes.length; at += 1 + (count++ % (2 * MEAN_STRIDE - 1))) {
    sampled += COST_BY_BYTE[bytes[at] as number] as number;
  }
  spend(bytes.length * COST.copiedByte + sampled * MEAN_STRIDE);
}
