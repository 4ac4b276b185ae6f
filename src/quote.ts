/** Quotes a user's text for a message: escaped, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 140 ? `${text.slice(0, 137).toWellFormed()}…` : text);
}
