import { createRequire } from 'node:module';

// Most processes never see a schema, so each library is loaded at first use.
const require = createRequire(import.meta.url);

type AjvCompiler = typeof import('ajv/dist/compile/index.js');

export const ajv = (): typeof import('ajv/dist/2020.js') => require('ajv/dist/2020.js') as ReturnType<typeof ajv>;
export const ajvCompiler = (): AjvCompiler => require('ajv/dist/compile/index.js') as AjvCompiler;
export const re2js = (): typeof import('re2js') => require('re2js') as ReturnType<typeof re2js>;
