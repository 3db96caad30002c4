import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as Attribute,
  type AttributeProtoSchema,
  ModelProtoSchema,
  TensorProto_DataType as DataType,
  type TensorProtoSchema,
} from 'onnx-buf';

const OPSET = 20n;
const IR_VERSION = 9n;

/** The name of a tensor in a graph. */
export type Value = string;

type Attributes = Record<string, number | number[] | { float: number }>;
type Values = Float32Array | BigInt64Array | Int8Array | Uint8Array;

interface Node {
  opType: string;
  domain: string;
  input: Value[];
  output: Value[];
  attribute: MessageInitShape<typeof AttributeProtoSchema>[];
}

/** Collects ONNX operators, and writes any part of them as a model. */
export class Graph {
  readonly #nodes: Node[] = [];
  readonly #constants = new Map<Value, MessageInitShape<typeof TensorProtoSchema>>();
  readonly #inputs = new Map<Value, { type: DataType; shape: (number | string)[] }>();

  input(name: string, type: 'FLOAT' | 'INT64', shape: (number | string)[]): Value {
    this.#inputs.set(name, { type: DataType[type], shape });
    return name;
  }

  constant(values: Values, shape = [values.length]): Value {
    const name = `constant${this.#constants.size}`;
    const rawData = new Uint8Array(values.buffer as ArrayBuffer, values.byteOffset, values.byteLength);
    this.#constants.set(name, { name, dataType: typeOf(values), dims: shape.map(BigInt), rawData });
    return name;
  }

  scalar = (value: number) => this.constant(Float32Array.of(value), []);
  integers = (...values: number[]) => this.constant(BigInt64Array.from(values, BigInt));

  /** One of ONNX Runtime's own operators is written "com.microsoft.Name". */
  op = (operator: string, inputs: Value[], attributes?: Attributes) =>
    this.outputs(1, operator, inputs, attributes)[0]!;

  outputs(count: number, operator: string, input: Value[], attributes: Attributes = {}): Value[] {
    const path = operator.split('.');
    const opType = path.pop()!;
    const output = Array.from({ length: count }, (_, index) => `${opType}${this.#nodes.length}.${index}`);
    const attribute = Object.entries(attributes).map(([name, value]) => ({ name, ...attributeOf(value) }));
    this.#nodes.push({ opType, domain: path.join('.'), input, output, attribute });
    return output;
  }

  named(name: string, value: Value): Value {
    this.#nodes.push({ opType: 'Identity', domain: '', input: [value], output: [name], attribute: [] });
    return name;
  }

  /** The least model that computes `outputs`. */
  model(outputs: Value[]): Uint8Array {
    const needed = new Set(outputs);
    const node = this.#nodes.toReversed().filter(({ input, output }) => {
      const wanted = output.some((value) => needed.has(value));
      if (wanted) for (const value of input) needed.add(value);
      return wanted;
    });
    const graph = {
      name: 'touchline',
      node: node.reverse(),
      initializer: [...this.#constants].flatMap(([name, tensor]) => (needed.has(name) ? [tensor] : [])),
      input: [...this.#inputs.keys()].filter((name) => needed.has(name)).map((name) => this.#describe(name)),
      output: outputs.map((name) => this.#describe(name)),
    };
    const domains = [...new Set(node.map(({ domain }) => domain))];
    const opsetImport = domains.map((domain) => ({ domain, version: domain ? 1n : OPSET }));
    return toBinary(ModelProtoSchema, create(ModelProtoSchema, { irVersion: IR_VERSION, opsetImport, graph }));
  }

  #describe(name: Value) {
    const { type: elemType = DataType.FLOAT, shape } = this.#inputs.get(name) ?? {};
    const dim = shape?.map((side) => ({
      value:
        typeof side === 'string'
          ? { case: 'dimParam' as const, value: side }
          : { case: 'dimValue' as const, value: BigInt(side) },
    }));
    return { name, type: { value: { case: 'tensorType' as const, value: { elemType, shape: dim && { dim } } } } };
  }
}

function typeOf(values: Values): DataType {
  if (values instanceof Float32Array) return DataType.FLOAT;
  if (values instanceof BigInt64Array) return DataType.INT64;
  return values instanceof Int8Array ? DataType.INT8 : DataType.UINT8;
}

function attributeOf(value: Attributes[string]) {
  if (typeof value === 'number') return { type: Attribute.INT, i: BigInt(value) };
  return Array.isArray(value)
    ? { type: Attribute.INTS, ints: value.map(BigInt) }
    : { type: Attribute.FLOAT, f: value.float };
}
