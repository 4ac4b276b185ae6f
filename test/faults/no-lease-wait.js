// A replica whose writers answer at once, while the others may still trust what they have.
import { LEASE } from '../../src/catalog/catalog.ts';
import { serve } from '../../src/server/serve.ts';

await serve({ lease: { ...LEASE, writerWaitMs: 0 } });
