/** For each of libpq's modes, the modes of the pg driver that it tries, in order. `no-verify` is the driver's own. */
const ATTEMPTS: Record<string, string[] | undefined> = {
  disable: ['disable'],
  allow: ['disable', 'prefer'],
  prefer: ['prefer', 'disable'],
  require: ['require'],
  'no-verify': ['prefer'],
  'verify-ca': ['verify-ca'],
  'verify-full': ['verify-full'],
};

/** The URLs to give the driver, so that `sslmode` means what it does to libpq. The second is for when the first is refused. */
export function driverUrls(url: string, defaultMode: string | undefined): string[] {
  const [, hosts = '', query] = /^\w+:\/\/(?:[^/?]*@)?([^/?]*)[^?]*(\?.*)?/s.exec(url) ?? [];
  const parameters = new URLSearchParams(query);
  if (/^[\w.:[\]-]+(?:,[\w.:[\]-]+)+$/.test(parameters.get('host') ?? hosts)) {
    throw new Error(
      'it lists several hosts. Give one address that leads to the primary, such as a DNS name or a proxy.',
    );
  }
  const mode = parameters.get('sslmode') ?? defaultMode;
  if (!mode) return [url];
  const attempts = Object.hasOwn(ATTEMPTS, mode) ? ATTEMPTS[mode] : undefined;
  if (!attempts) throw new Error(`its sslmode must be one of ${Object.keys(ATTEMPTS).join(', ')}.`);
  // Of a parameter that is repeated, the driver takes the last.
  return attempts.map((attempt) => `${url}${query ? '&' : '?'}uselibpqcompat=true&sslmode=${attempt}`);
}
