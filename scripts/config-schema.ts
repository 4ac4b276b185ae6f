// Prints the JSON Schema of a configuration file, for editors.
import { z } from 'zod';
import { Bundle } from '../schemas/bundle.js';

// Draft 7 is the newest that every editor reads. Free-form objects state their own type in their metadata.
const schema = z.toJSONSchema(Bundle, { target: 'draft-7', io: 'input', unrepresentable: 'any' });
process.stdout.write(`${JSON.stringify({ ...schema, title: 'promptc configuration' }, null, 2)}\n`);
