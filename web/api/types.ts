import type { components } from './openapi';

export type Schemas = components['schemas'];
export type Format = NonNullable<Schemas['CompileRequest']['format']>;

export interface Page<Item> {
  items: Item[];
  nextCursor?: string;
}
