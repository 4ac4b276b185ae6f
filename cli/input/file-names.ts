export function isJsonName(path: string): boolean {
  return /\.json$/i.test(path);
}

export function isConfigName(path: string): boolean {
  return /\.(json|ya?ml)$/i.test(path);
}
