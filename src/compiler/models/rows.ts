export type Family = 'claude' | 'gpt' | 'o' | 'gemini' | 'nova';

/** A line of a table of what is known about models. */
export type Row<Facts> = Partial<Facts> & {
  readonly family: Family;
  /** The first version that it holds for. */
  readonly from: number;
  /** It holds only for ids that match. */
  readonly only?: RegExp;
};

export interface Named {
  readonly id: string | undefined;
  readonly family: Family | undefined;
  readonly version: number;
}

/** Every row that matches counts, each over those above it. So a new version follows the newest rows. */
export function factsOf<Facts>({ id = '', family, version }: Named, base: Facts, rows: readonly Row<Facts>[]): Facts {
  const lowerCase = id.toLowerCase();
  return rows
    .filter((row) => row.family === family && version >= row.from && (row.only?.test(lowerCase) ?? true))
    .reduce<Facts>((above, row) => ({ ...above, ...row }), base);
}
