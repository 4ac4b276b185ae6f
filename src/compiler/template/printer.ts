import type { Source } from '../../../schemas/compile-result.js';
import { quote } from '../../quote.js';
import { joinSegments } from '../segment.js';
import { withSystemMessage } from './active-instruction.js';
import type { PartialNode, VariableNode } from './ast.js';
import { describeOrigin, TemplateFault } from './fault.js';
import { SYSTEM_MESSAGE } from './names.js';
import { EMPTY, namedSource, type Output } from './output.js';
import type { Frame } from './scope.js';
import type { RenderSettings, Unit } from './settings.js';
import { holdsRoundedInteger, Slot, StateText } from './values.js';
import { AS_PYTHON_TEXT, waysOutOf } from './ways-out.js';

/** Decides what stands in a variable's place: its value, nothing, or the variable as it was written. */
export class Printer {
  constructor(
    private readonly settings: RenderSettings,
    private readonly output: Output,
  ) {}

  print(value: unknown, node: VariableNode, unit: Unit, frame: Frame | undefined): void {
    const { passages } = this.settings;
    const { name, json, verbatim, offset } = node;
    if (value instanceof Slot && !json) {
      return this.output.add(passages.recurring(value.toJSON()), { kind: 'slot', name: value.name }, offset);
    }
    const source = namedSource('value', name.text);
    if (value === undefined || (value === null && !json)) return this.#noValue(value, node, source, unit, frame);
    if (value instanceof StateText && !value.isTemplate) return this.#activeInstruction(value.text, node, source, unit);
    const text = typeof value === 'string' && !json ? value : jsonOf(value, node, unit);
    this.output.add(passages.of(text), source, offset, !verbatim);
  }

  asWritten({ written, offset }: VariableNode | PartialNode, { source }: Unit): void {
    this.output.add(this.settings.passages.of(written), source, offset);
  }

  /** Follows `onMissing`, and returns whether the directive was kept. */
  keepMissing(node: VariableNode | PartialNode, unit: Unit, cause: () => string): boolean {
    const { onMissing } = this.settings;
    if (onMissing === 'error') {
      const waysOut = unit.syntax === 'python' ? AS_PYTHON_TEXT : waysOutOf(unit.text);
      const extras = node.type === 'partial' ? { partial: node.name } : {};
      throw new TemplateFault('missing_variable', `${cause()} ${waysOut}`, node.offset, extras);
    }
    if (onMissing === 'keep') this.asWritten(node, unit);
    return onMissing === 'keep';
  }

  #noValue(value: null | undefined, node: VariableNode, source: Source, unit: Unit, frame: Frame | undefined): void {
    const { scope, warnings } = this.settings;
    const { name, single, written, offset } = node;
    if (single?.inCode) return this.asWritten(node, unit);
    if (single && single.suffix !== 'optional') {
      const fix = scope.adviceOn(name, frame) ?? 'Add it to state, or send singleBraces: false.';
      const message = `${quote(written)} in ${describeOrigin(unit.origin)} has no value and stays as written. ${fix}`;
      warnings.add('unresolved_variable', message);
      return this.asWritten(node, unit);
    }
    const isMissing = value === undefined && !single;
    if (isMissing && scope.isTemplateKey(name)) {
      const message = `The template key ${quote(name.text)} is not in state, so it is empty.`;
      return warnings.add('unresolved_variable', message);
    }
    if (isMissing && !name.text.startsWith('_')) {
      // To Mustache this is the whole state, which no onMissing excuses.
      if (name.path.length === 0 && unit.fromState) throw printsObject(node);
      const fix = (): string => scope.adviceOn(name, frame) ?? 'Add it to state or defaults, or set onMissing.';
      if (this.keepMissing(node, unit, () => `${quote(written)} has no value. ${fix()}`)) return;
    }
    // Empty now, but it may not be next time, so it still ends the cacheable prefix.
    this.output.add(EMPTY, source, offset);
  }

  #activeInstruction(text: string, node: VariableNode, source: Source, unit: Unit): void {
    const { passages, scope } = this.settings;
    const { json, verbatim, offset } = node;
    const message = scope.lookUp({ text: SYSTEM_MESSAGE, path: [SYSTEM_MESSAGE] }, undefined);
    const parts = withSystemMessage(
      text,
      typeof message === 'string' ? message : jsonOf(message, node, unit),
      passages,
      offset,
    );
    if (json) return this.print(joinSegments(parts, passages).text, node, unit, undefined);
    for (const { passage, source: own, guarded } of parts) {
      this.output.add(passage, guarded ? own : source, offset, guarded || !verbatim);
    }
  }
}

function jsonOf(value: unknown, node: VariableNode, { fromState }: Unit): string {
  if (holdsRoundedInteger(value)) {
    const message = `${quote(node.written)} holds an integer past 2^53, which JSON parsing has rounded. Send it as a string.`;
    throw new TemplateFault('unsafe_integer', message, node.offset);
  }
  const json = JSON.stringify(value);
  if (fromState && /^[[{]/.test(json)) throw printsObject(node);
  return json;
}

function printsObject({ written, offset }: VariableNode): TemplateFault {
  const message = `text from state may not print an object or array, as ${quote(written)} does. Name its fields.`;
  return new TemplateFault('template_syntax', message, offset);
}
