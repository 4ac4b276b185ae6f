// A module loader hook: in a process that registers it, writers answer without waiting out the lease.
const WAIT = 'sleep(LEASE_MS + MARGIN_MS)';

export async function load(url, context, nextLoad) {
  const loaded = await nextLoad(url, context);
  if (!url.endsWith('/src/catalog/writer.js')) return loaded;
  const source = String(loaded.source);
  if (!source.includes(WAIT)) throw new Error(`${url} no longer holds ${WAIT}. Update this hook.`);
  return { ...loaded, source: source.replace(WAIT, 'undefined') };
}
