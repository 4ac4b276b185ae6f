import type { components } from './openapi';

export type Schemas = components['schemas'];
export type Format = NonNullable<Schemas['CompileRequest']['format']>;

export type Finding = Schemas['Finding'];

export interface WriteQuery {
  note?: string;
  force?: boolean;
  ifRevision?: number;
}

export interface Page<Item> {
  items: Item[];
  nextCursor?: string;
}
