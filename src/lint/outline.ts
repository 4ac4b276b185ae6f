import type { CompileRequest } from '../../schemas/compile-request.js';
import type { Condition, Phase } from '../../schemas/dynamic.js';
import { LIMITS } from '../../schemas/limits.js';
import { COST, spend } from '../capacity/effort.js';
import { phaseOf } from '../compiler/plan/authored-templates.js';
import {
  printsValue,
  type Node,
  type PlaceholderNode,
  type SectionNode,
  type TextNode,
  type VariableNode,
} from '../compiler/template/ast.js';
import type { Passages } from '../compiler/tokens/passage.js';
import { Choice } from './choices.js';
import type { Place } from './finding.js';
import type { DeclaredSlot } from './slots.js';
import type { Templates, Unit } from './templates.js';

const MOST_TESTS_READ = 4;
const MOST_STEPS = 250_000;

/** A node with no others inside it, and what must hold for it to be in a result. */
export interface Leaf {
  readonly node: TextNode | VariableNode | PlaceholderNode;
  readonly place: Place;
  readonly choice: Choice;
}

/** The prompt, a phase, a chat entry or a turn text, with all its branches one after another and its partials filled in. */
export interface Flow {
  readonly unit: Unit;
  readonly phase?: Phase;
  readonly choice: Choice;
  readonly leaves: readonly Leaf[];
}

/** All results at once, without any values. */
export interface Outline {
  readonly always: Choice;
  /** The prompt, and the phases that replace it. */
  readonly bases: readonly Flow[];
  readonly appended: readonly Flow[];
  readonly chat: readonly Flow[];
  readonly turns: readonly Flow[];
  readonly leafCount: number;
}

export function outlineOf(
  request: CompileRequest,
  templates: Templates,
  slots: readonly DeclaredSlot[],
  passages: Passages,
): Outline {
  const slotsByName = new Map(slots.map((slot) => [`slot.${slot.name}`, slot]));
  const including = new Set<Unit>();
  // Partials can multiply, so the outline stops where a compile would.
  let [stepsLeft, charactersLeft] = [MOST_STEPS, LIMITS.outputLength as number];
  let [leaves, leafCount] = [[] as Leaf[], 0];

  const add = (node: Leaf['node'], place: Place, choice: Choice): void => {
    const length = node.type === 'text' ? node.passage.text.length : node.type === 'variable' ? node.written.length : 0;
    charactersLeft -= length;
    spend(length * COST.readCharacter);
    leafCount++;
    leaves.push({ node, place, choice });
  };
  const addText = (text: string, offset: number, place: Place, choice: Choice): void =>
    add({ type: 'text', passage: passages.recurring(text), offset }, place, choice);

  const addUnit = (unit: Unit | undefined, choice: Choice, depth: number): void => {
    if (!unit || unit.faults.length > 0 || including.has(unit)) return;
    including.add(unit);
    addNodes(unit.template.nodes, unit, choice, depth);
    including.delete(unit);
  };

  const addVariable = (node: VariableNode, unit: Unit, choice: Choice, depth: number): void => {
    if (!printsValue(node, request.singleBraces)) return addText(node.written, node.offset, unit, choice);
    const fromState = templates.templateKeys.get(node.name.text);
    if (fromState) return addUnit(fromState, choice, depth + 1);
    add(node, unit, choice);
    const slot = slotsByName.get(node.name.text);
    if (slot) addText(slot.place.text, 0, slot.place, choice);
  };

  const addNodes = (nodes: readonly Node[], unit: Unit, choice: Choice, depth: number): void => {
    for (const node of nodes) {
      spend(COST.step);
      if (depth > LIMITS.nesting || --stepsLeft < 0 || charactersLeft < 0) return;
      if (node.type === 'partial') addUnit(templates.partials.get(node.name), choice, depth + 1);
      else if (node.type === 'variable') addVariable(node, unit, choice, depth);
      else if (node.type !== 'section') add(node, unit, choice);
      else {
        stepsLeft -= node.branches.length - 1;
        for (const [body, inner] of branchesOf(node, choice)) addNodes(body, unit, inner, depth + 1);
      }
    }
  };

  const always = new Choice();
  const [bases, appended, chat, turns]: [Flow[], Flow[], Flow[], Flow[]] = [[], [], [], []];
  for (const unit of templates.all) {
    const { kind } = unit.origin;
    if (kind === 'partial') continue;
    const phase = phaseOf(unit, request);
    const inPrompt = phase && phase.replace === undefined ? appended : bases;
    const flows = { prompt: inPrompt, phase: inPrompt, chat, node: turns, turn: turns }[kind];
    // A result has one of the bases and one of the turns, and any of the appended phases and chat entries.
    const choice = assuming(phase?.when, flows === appended || flows === chat ? always : always.and(flows, unit));
    leaves = [];
    addUnit(unit, choice, 0);
    flows.push({ unit, phase, choice, leaves });
  }
  return { always, bases, appended, chat, turns, leafCount };
}

function branchesOf(section: SectionNode, choice: Choice): [readonly Node[], Choice][] {
  const { branches, otherwise } = section;
  const [first] = branches;
  if (!first || branches.length > 1) {
    return [...branches.map(({ body }) => body), otherwise].map((body) => [body, choice.and(section, body)]);
  }
  const truthy = first.mode !== 'inverted' && first.mode !== 'unless';
  return [
    [first.body, choice.and(first.name.text, truthy)],
    [otherwise, choice.and(first.name.text, !truthy)],
  ];
}

/** Only tests for one plain value are understood. Others are taken to hold beside anything. */
function assuming(when: Condition | undefined, choice: Choice): Choice {
  return Object.entries(Array.isArray(when) ? {} : (when ?? {}))
    .flatMap(([name, test]) => (typeof test === 'object' ? [] : [[name, String(test)] as const]))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, MOST_TESTS_READ)
    .reduce(
      (sofar, [name, text]) =>
        text === 'true' || text === 'false' ? sofar.and(name, text === 'true') : sofar.and(`${name} =`, text),
      choice,
    );
}
