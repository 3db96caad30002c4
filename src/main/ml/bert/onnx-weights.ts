import { fromBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, type TensorProto, TensorProto_DataType as DataType } from 'onnx-buf';
import type { Tensor, Tensors } from '../model-files/tensor-file.ts';

const QUANTISED = /_quantized$/;

/** The weights of an int8 ONNX export, as floats, under the names that they have in a checkpoint. */
export function readOnnxWeights(bytes: Uint8Array): Tensors {
  const { initializer = [], node = [] } = fromBinary(ModelProtoSchema, bytes).graph ?? {};
  const stored = new Map(initializer.map((tensor) => [tensor.name, tensor]));
  // The exporter leaves a matrix nameless, but names its operator "/encoder/layer.0/output/dense/MatMul_quant".
  const matrixNames = new Map(
    node
      .filter(({ opType }) => opType === 'MatMulInteger')
      .map(({ input, name }) => [input[1], [...name.split('/').slice(1, -1), 'weight'].join('.')]),
  );
  const tensors: Tensors = {};
  for (const tensor of initializer) {
    const { name, dims, dataType } = tensor;
    if (QUANTISED.test(name)) {
      const [scale, zero] = ['_scale', '_zero_point'].map((ending) => stored.get(name.replace(QUANTISED, ending))!);
      tensors[matrixNames.get(name) ?? name.replace(QUANTISED, '')] = dequantised(tensor, scale!, zero!);
    } else if (dataType === DataType.FLOAT) {
      tensors[name] = { shape: dims.map(Number), data: Float32Array.from(valuesOf(tensor)) };
    }
  }
  return tensors;
}

function valuesOf({ dataType, rawData, floatData, int32Data }: TensorProto): ArrayLike<number> {
  if (dataType === DataType.FLOAT) return rawData.length ? new Float32Array(new Uint8Array(rawData).buffer) : floatData;
  if (rawData.length === 0) return int32Data;
  return dataType === DataType.INT8 ? new Int8Array(rawData.buffer, rawData.byteOffset, rawData.length) : rawData;
}

/** There is one scale and zero point for each column, or one for all. */
function dequantised(tensor: TensorProto, scale: TensorProto, zero: TensorProto): Tensor {
  const shape = tensor.dims.map(Number);
  const columns = shape.at(-1)!;
  const [scales, zeros] = [scale, zero]
    .map(valuesOf)
    .map((values) => Float32Array.from({ length: columns }, (_, c) => values[c % values.length]!));
  const data = new Float32Array(valuesOf(tensor));
  for (let i = 0; i < data.length;)
    for (let c = 0; c < columns; c++, i++) data[i] = (data[i]! - zeros![c]!) * scales![c]!;
  return { shape, data };
}
