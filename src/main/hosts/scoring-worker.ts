// The fast lane's second process, for a flood or a large import.
import { keepCompiledCode } from '../base/compile-cache.ts';
import { answerCalls } from '../base/work-process.ts';

keepCompiledCode();
answerCalls(import('../live/scoring/relief-work.ts').then(({ RELIEF_WORK }) => RELIEF_WORK));
