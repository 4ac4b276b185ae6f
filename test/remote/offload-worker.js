import { answerCalls } from '../../src/remote/answer-calls.ts';

answerCalls({
  id: () => process.pid,
  abort: () => process.abort(),
  exit: () => process.exit(3),
  spin() {
    for (;;);
  },
});
