// Langfuse's Python SDK fills plain names and keeps the rest, and its JavaScript SDK renders Mustache. What they share is imported.
import { readName } from '../../src/compiler/template/names.js';
import { positionsIn } from '../../src/compiler/template/position.js';
import type { FieldPath } from '../../src/problem.js';
import { quote } from '../../src/quote.js';
import type { Place } from '../failure.js';
import type { Version } from './langfuse-file.js';
import { inputName, type Piece } from './pieces.js';
import type { Report } from './report.js';

const TAG = /(@@@langfusePrompt:.*?@@@|\{\{[^]*?\}\}|\{%[-+]?\s*(?:if|for|set|include)\b.*?%\})/;
const REFERENCE = /^@@@langfusePrompt:name=([^|]+)\|(version|label)=([^|]+)@@@$/;
const JSON_EXAMPLE = /^\{\{\s*"[^"]*"\s*:(?![^]*(?:\{\{|@@@))/;

export class LangfuseReader {
  constructor(
    private readonly versions: readonly Version[],
    private readonly report: Report,
  ) {}

  /** `within` are the prompts whose references lead here, this one first. */
  read(text: string, field: FieldPath, within: readonly [Version, ...Version[]]): Piece[] {
    const positionAt = positionsIn(text);
    let offset = 0;
    return text.split(TAG).flatMap((stretch, index) => {
      const start = offset;
      offset += stretch.length;
      if (index % 2 === 0) return [stretch];
      const place = (): Place => within[0].placeOf(field, positionAt(start));
      return (stretch.startsWith('@') ? this.#reference(stretch, place(), within) : this.#tag(stretch, place)) ?? [];
    });
  }

  #tag(written: string, place: () => Place): Piece[] | undefined {
    if (JSON_EXAMPLE.test(written)) {
      this.report.differs(
        place(),
        "These braces stay text, as in Langfuse's Python SDK. Its JavaScript SDK drops them.",
      );
      return [written];
    }
    const inner = written.slice(2, -2).trim();
    const path = written.startsWith('{{') && !inner.startsWith('@') ? readName(inner)?.path : undefined;
    if (!path?.length) {
      const advice = "Make it a {{name}}, or remove it and write it in promptc's syntax after the import.";
      return this.report.refuse(
        place(),
        `${quote(written)} is no plain variable, so what it prints depends on your SDK. ${advice}`,
      );
    }
    const name = inputName(path);
    if (name) return [{ kind: 'value', name }];
    return this.report.refuse(place(), `${quote(inner)} has a meaning of its own in promptc. Rename the variable.`);
  }

  #reference(written: string, place: Place, within: readonly Version[]): Piece[] | undefined {
    const [, name, by, wanted = ''] = REFERENCE.exec(written) ?? [];
    const target = this.versions.find(
      ({ body }) =>
        body.name === name && (by === 'label' ? body.labels?.includes(wanted) : body.version === Number(wanted)),
    );
    if (typeof target?.body.prompt !== 'string') {
      const advice = 'Give that too, or fetch this prompt without resolve=false.';
      return this.report.refuse(place, `No file has the text prompt that this refers to. ${advice}`);
    }
    if (within.includes(target)) return this.report.refuse(place, 'These references go in a circle. Remove one.');
    this.report.differs(place, `The text of ${quote(target.body.name)} is written out here, and no longer follows it.`);
    return this.read(target.body.prompt, ['prompt'], [target, ...within]);
  }
}
