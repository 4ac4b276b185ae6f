import type { Source } from '../../../schemas/compile-result.js';
import type { OnMissing, Syntax } from '../../../schemas/prompt-fields.js';
import type { Passages } from '../tokens/passage.js';
import type { Warnings } from '../warnings.js';
import type { Located } from './fault.js';
import type { Parse } from './parse.js';
import type { Scope } from './scope.js';

export interface TemplateSource {
  readonly text: string;
  readonly syntax: Syntax;
  /** Its author did not choose the syntax, so it must not be one that reads two ways. */
  readonly syntaxLeftOut: boolean;
}

export interface RenderSettings {
  readonly parse: Parse;
  readonly passages: Passages;
  readonly scope: Scope;
  readonly onMissing: OnMissing;
  readonly singleBraces: boolean | undefined;
  /** For all but stored partials, which have a syntax of their own. */
  readonly syntaxLeftOut: boolean;
  /** The partial, or why it must not be passed over, or undefined if `onMissing` decides. */
  readonly findPartial: (name: string) => TemplateSource | { refusal: string } | undefined;
  readonly warnings: Warnings;
}

/** The text being rendered. */
export interface Unit extends Located, TemplateSource {
  readonly source: Source;
  /** Text from the state may have a user's words in it by mistake, so it may not reveal partials or whole objects. */
  readonly fromState: boolean;
}
