// The system prompt stays the same on every turn. The intent picks the instruction that follows the user's message.
import { readFileSync } from 'node:fs';
import { compile } from 'promptc';

const request = JSON.parse(readFileSync(new URL('request.json', import.meta.url), 'utf8'));
const turns = [
  { intent: 'invoice', locale: 'de-AT', content: 'Warum ist meine Rechnung so hoch?' },
  { intent: 'outage', locale: 'en-GB', content: 'My line is down.' },
  { intent: 'greeting', locale: 'en-GB', content: 'Hello!' },
];

for (const { intent, locale, content } of turns) {
  const messages = [{ role: 'user', content }];
  const result = compile({ ...request, state: { intent }, locale, messages, explain: true });
  console.log(`=== ${intent}: ${result.explain.nodes.map(({ name }) => name).join(' > ')}`);
  for (const message of result.request.messages) console.log(`${message.role}:`, message.content);
  console.log();
}
