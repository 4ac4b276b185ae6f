import { COST, spend } from '../../capacity/effort.js';
import { Chunk } from '../tokens/chunk.js';
import { nextSeam } from '../tokens/seams.js';

/** The tokenizer is slow on a run without a seam, so one that is longer is counted in slices. */
const LONGEST_RUN = 1024;
const SLICE = 256;
const MOST_SLICES = 64;

/** A piece of a text, and how many pieces like it it stands for. */
export interface Sample {
  readonly chunk: Chunk;
  readonly weight: number;
}

/** Ordinary text is its own sample. Of a huge run, such as base64, evenly spaced slices stand for the whole. */
export function samplesOf(text: string): Sample[] {
  spend(text.length * COST.readCharacter);
  const samples: Sample[] = [];
  const add = (from: number, to: number, weight: number): void =>
    void samples.push({ chunk: Chunk.of(text.slice(from, to)), weight });
  let done = 0;
  for (let at = LONGEST_RUN; at + LONGEST_RUN < text.length;) {
    const seam = nextSeam(text, at);
    const end = seam === -1 ? text.length : seam;
    const length = end - at;
    if (length > LONGEST_RUN) {
      add(done, at, 1);
      const slices = Math.min(Math.floor(length / SLICE), MOST_SLICES);
      for (let slice = 0; slice < slices; slice++) {
        const from = at + Math.floor((slice * length) / slices);
        add(from, from + SLICE, length / (slices * SLICE));
      }
      done = end;
    }
    at = end + LONGEST_RUN;
  }
  add(done, text.length, 1);
  return samples;
}
