import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { TemplateFault } from './fault.js';

const MOST_READ = 4 * LIMITS.outputLength;

/** What one render has made of its partials, so that a loop reads each of them once for each indent. */
export class Includes<Read> {
  readonly #byName = new Map<string, Map<string, Read>>();
  #length = 0;

  get(name: string, text: string, indent: string, offset: number, read: (indented: string) => Read): Read {
    const byIndent = this.#byName.get(name) ?? new Map<string, Read>();
    let known = byIndent.get(indent);
    if (known === undefined) {
      known = read(this.#indented(text, indent, offset));
      this.#byName.set(name, byIndent.set(indent, known));
    }
    return known;
  }

  #indented(text: string, indent: string, offset: number): string {
    const lines = indent === '' ? [] : text.split('\n');
    // A partial that prints nothing still costs its length to indent and parse, so that has a limit too.
    this.#length += text.length + lines.length * indent.length;
    spend(lines.length * (COST.step + indent.length * COST.readCharacter));
    if (this.#length > MOST_READ) {
      const message = `the partials, with their indents, hold more than ${MOST_READ.toLocaleString('en')} characters. Include fewer.`;
      throw new TemplateFault('limit_exceeded', message, offset);
    }
    return indent === '' ? text : lines.map((line) => (line === '' ? line : indent + line)).join('\n');
  }
}
