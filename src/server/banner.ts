export interface Greeting {
  readonly url: string;
  /** Undefined when the key came from the environment. */
  readonly keyFile: string | undefined;
  readonly hasDemo: boolean;
  readonly askedForDemo: boolean;
  /** Given only on a terminal, so that the key never reaches a log. */
  readonly signInKey: string | undefined;
}

export function banner({ url, keyFile, hasDemo, askedForDemo, signInKey }: Greeting): string {
  const key = keyFile ? `$(cat '${keyFile.replaceAll("'", String.raw`'\''`)}')` : '$PROMPTC_ADMIN_KEY';
  const call = hasDemo
    ? `${url}/v1/apps/demo/compile -H 'Content-Type: text/plain' -d 'You are a helpful assistant.'`
    : `${url}/v1/compile -H 'Content-Type: application/json' -d '{"prompt":"You are a helpful assistant."}'`;
  return [
    '',
    `promptc is listening on ${url}`,
    ...(askedForDemo && !hasDemo ? ['There is no app "demo": --demo adds it only to a new store.'] : []),
    '',
    `  Console   ${url}/${signInKey ? `#key=${encodeURIComponent(signInKey)}` : ''}`,
    `  API docs  ${url}/docs`,
    '',
    `  curl ${url.includes('[') ? '-g ' : ''}${call} -H "Authorization: Bearer ${key}"`,
    '',
    '',
  ].join('\n');
}
