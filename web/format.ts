export function number(value: number): string {
  return value.toLocaleString('en');
}

export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function signed(value: number): string {
  return value === 0 ? '±0' : `${value > 0 ? '+' : '−'}${number(Math.abs(value))}`;
}

const DOLLARS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', maximumSignificantDigits: 3 });

export function dollars(value: number): string {
  return DOLLARS.format(value);
}

const LIST = new Intl.ListFormat('en-GB');

export function listed(names: readonly string[]): string {
  return LIST.format(names);
}
