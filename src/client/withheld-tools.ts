// The AI SDK runs any tool that it has code for, also one that the compile kept from the model. Under a name that it does not
// know, it answers the call with an error instead, and the loop goes on.

const PREFIX = 'not_offered_';

/** A piece of a model's answer, or of its stream. */
export interface Part {
  readonly type: string;
  readonly toolName?: string;
}

export function disarmed<Given extends Part>(part: Given, withheld: ReadonlySet<string>): Given {
  const { toolName } = part;
  return toolName !== undefined && withheld.has(toolName) ? { ...part, toolName: PREFIX + toolName } : part;
}

export function disarming(withheld: ReadonlySet<string>): TransformStream<Part, Part> {
  return new TransformStream({ transform: (part, next) => next.enqueue(disarmed(part, withheld)) });
}
