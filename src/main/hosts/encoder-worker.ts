// The encoder's own process: ONNX Runtime blocks its thread, and a crash here must not stop the desk.
import { answerCalls } from '../base/work-process.ts';
import { ENCODER_WORK } from '../ml/encoder/work.ts';

answerCalls(ENCODER_WORK);
