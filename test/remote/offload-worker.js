import { answerCalls } from '../../src/remote/answer-calls.ts';

answerCalls({
  id: () => process.pid,
  abort: () => process.abort(),
  spin() {
    for (;;);
  },
});
