import { DEFAULT_ENCODER } from '../encoder/encoder.ts';

interface Pin {
  /** A commit on the hub. */
  revision: string;
  sha256: Record<string, string>;
}

/** The shipped models fit only these very files, whatever the hub's main branch comes to hold. */
export const PINNED_MODELS = new Map<string, Pin>([
  [
    DEFAULT_ENCODER,
    {
      revision: '751bff37182d3f1213fa05d7196b954e230abad9',
      sha256: {
        'config.json': '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7',
        'tokenizer.json': 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
        'tokenizer_config.json': '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
        'onnx/model_quantized.onnx': 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
        'onnx/model.onnx': '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e',
      },
    },
  ],
]);
