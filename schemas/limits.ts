const JSON_DEPTH = 64;

export const LIMITS = {
  bodyBytes: 16 * 1024 * 1024,
  /** A page of a list ends with the item that takes it to this size. */
  pageBytes: 2 * 1024 * 1024,
  /** The feed holds prompts' older versions up to this size, from the newest back. */
  feedHistoryBytes: 16 * 1024 * 1024,
  /** Characters in a prompt, a template or a stored document. */
  textLength: 1_048_576,
  /** Characters in the name of a phase, node, slot or partial. */
  nameLength: 256,
  /** Characters in the note of a write. */
  noteLength: 1000,
  jsonDepth: JSON_DEPTH,
  /** A document sits three levels down in a bundle's history, and must fit there at its deepest. */
  bundleDepth: JSON_DEPTH + 3,
  /** Phases, workflow nodes or instructions in one request, and tests in one prompt. */
  listLength: 1000,
  /** Characters that the tokenizer would treat as one word. */
  unbrokenRun: 262_144,
  /** Sections and partials inside each other. */
  nesting: 32,
  outputLength: 4_194_304,
  renderSteps: 1_000_000,
} as const;
