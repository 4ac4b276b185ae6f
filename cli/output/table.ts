import { color, oneLine } from './terminal.js';

export type Row = readonly (string | number)[];

/** Aligned lines, the heading first. A column of numbers is set to the right. */
export function table(heading: readonly string[], rows: readonly Row[]): string[] {
  const cells = [heading, ...rows].map((row) => row.map((cell) => oneLine(String(cell))));
  const widths = heading.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const pad = (cell: string, column: number): string =>
    typeof rows[0]?.[column] === 'number' ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  const [first = '', ...rest] = cells.map((row) => row.map(pad).join('  ').trimEnd());
  return [color.bold(first), ...rest];
}

export function section(heading: readonly string[], rows: readonly Row[]): string[] {
  return rows.length === 0 ? [] : ['', ...table(heading, rows)];
}
