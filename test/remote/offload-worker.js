import { answerCalls } from '#dist/src/remote/answer-calls.js';

answerCalls({
  id: () => process.pid,
  abort: () => process.abort(),
  spin() {
    for (;;);
  },
});
