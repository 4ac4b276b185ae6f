import { quote } from '../../quote.js';
import type { SingleBraces, Template, VariableNode } from './ast.js';
import type { Fault } from './fault.js';
import type { Name } from './names.js';

/** A `{name}` of a template, and whether its name has a value there. */
export interface Sighting {
  readonly node: VariableNode;
  readonly single: SingleBraces;
  readonly hasValue: boolean;
}

/** The settings that the author left out. Each that was given settles its own questions. */
export interface LeftOut {
  readonly syntax: boolean;
  readonly singleBraces: boolean;
}

/**
 * The places where a template reads two ways, and the values would make the two differ. `lacksValue` is asked about names
 * outside any section's scope, also in branches that were not taken.
 */
export function* ambiguities(
  { text, braces }: Template,
  sightings: readonly Sighting[],
  leftOut: LeftOut,
  lacksValue: (name: Name) => boolean,
): Generator<Fault> {
  const { doubledAt, hasVariables, namesInCode = [] } = braces ?? {};
  const ambiguous = (offset: number, message: string): Fault => ({ code: 'ambiguous_syntax', message, offset });

  const filled = sightings.find(({ single, hasValue }) => hasValue && single.suffix === undefined);
  if (leftOut.syntax && filled && doubledAt !== undefined) {
    const excerpt = quote(text.slice(doubledAt, doubledAt + 24).split(/[\r\n]/)[0] as string);
    const ways =
      'Set syntax: "python" to make each pair one brace, syntax: "template" to keep both, or singleBraces: false or syntax: "text" to fill nothing.';
    yield ambiguous(
      doubledAt,
      `${excerpt} has doubled braces, as a Python format string does beside ${quote(filled.node.written)}. ${ways}`,
    );
  }

  let hasOwnBraces: boolean | undefined;
  const codeHasOwnBraces = (): boolean =>
    (hasOwnBraces ??=
      hasVariables ||
      sightings.some(({ single, hasValue }) => !hasValue && single.inCode && !single.suffix) ||
      namesInCode.some(lacksValue));
  for (const { node, single, hasValue } of sightings) {
    if (!hasValue) continue;
    const { suffix, inCode } = single;
    if (suffix === 'format' || suffix === 'formatOrCode') {
      if (!leftOut.syntax || (suffix === 'formatOrCode' && inCode)) continue;
      const ways =
        'Put the finished value in state and write it as {name}, or keep this as text with singleBraces: false, syntax: "template" or syntax: "text".';
      yield ambiguous(
        node.offset,
        `${quote(node.written)} is a Python field, which would reach the model as written. ${ways}`,
      );
    } else if (leftOut.singleBraces && inCode === 'amongText' && codeHasOwnBraces()) {
      const ways =
        'Set singleBraces: true to fill it, or keep it with singleBraces: false or syntax: "text". {{name}} is always filled.';
      yield ambiguous(
        node.offset,
        `${quote(node.written)} has a value, but may be part of the code around it. ${ways}`,
      );
    }
  }
}
