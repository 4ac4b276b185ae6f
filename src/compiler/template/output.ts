import type { Source } from '../../../schemas/compile-result.js';
import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { segment, type Segment } from '../segment.js';
import { uncutPassage, type Passage } from '../tokens/passage.js';
import { TemplateFault } from './fault.js';
import type { PlaceholderName } from './names.js';

export const EMPTY = uncutPassage('');

/** Takes the segments of all the templates of one draft, up to the limit on their length. */
export class Output {
  /** Those of the message that is being rendered. */
  segments: Segment[] = [];
  #length = 0;

  add(passage: Passage, source: Source, offset: number, guarded = false): void {
    checkLength((this.#length += passage.text.length), offset);
    spend(passage.text.length * COST.readCharacter);
    this.segments.push(segment(passage, source, guarded));
  }

  addPlaceholder(placeholder: PlaceholderName, source: Source): void {
    this.segments.push({ ...segment(EMPTY, source), placeholder });
  }
}

export function checkLength(length: number, offset: number): void {
  if (length <= LIMITS.outputLength) return;
  const limit = LIMITS.outputLength.toLocaleString('en');
  throw new TemplateFault('limit_exceeded', `the output grows past ${limit} characters. Render less.`, offset);
}

/** `explain` repeats a source's name for each segment, and a variable's name may be as long as its template. */
export function namedSource(kind: Source['kind'], name: string): Source {
  const { nameLength } = LIMITS;
  return { kind, name: name.length > nameLength ? `${name.slice(0, nameLength - 1).toWellFormed()}…` : name };
}
