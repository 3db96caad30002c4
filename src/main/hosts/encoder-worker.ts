// The encoder's own process: ONNX Runtime blocks its thread, and a crash here must not stop the desk.
import { keepCompiledCode } from '../base/compile-cache.ts';
import { answerCalls } from '../base/work-process.ts';
import { explainLoadFailure } from '../ml/encoder/system-needs.ts';

keepCompiledCode();
answerCalls(import('../ml/encoder/work.ts').then(({ ENCODER_WORK }) => ENCODER_WORK, explainLoadFailure));
