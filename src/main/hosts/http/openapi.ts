import { z } from 'zod';
import manifest from '../../../../package.json' with { type: 'json' };
import { contract } from '../../../shared/contract/index.ts';
import type { Operation } from '../../../shared/contract/operation.ts';

function schemaOf(type: z.ZodType, io: 'input' | 'output') {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(type, { io, unrepresentable: 'any' });
  return schema;
}

const json = (type: z.ZodType, io: 'input' | 'output') => ({ 'application/json': { schema: schemaOf(type, io) } });

function describe(name: string, { kind, summary, input, output }: Operation) {
  const responses = {
    200: { description: 'Done.', content: json(output, 'output') },
    '4XX': {
      description: 'Refused, with the field and the cause.',
      content: json(z.object({ error: z.string() }), 'output'),
    },
  };
  const post = { operationId: name, summary, requestBody: { content: json(input, 'input') }, responses };
  if (kind === 'command') return { post };
  const { properties = {}, required = [] } = schemaOf(input, 'input');
  const parameters = Object.entries(properties).map(([field, schema]) => ({
    name: field,
    in: 'query',
    required: required.includes(field),
    schema,
  }));
  return { get: { operationId: `get/${name}`, summary, parameters, responses }, post };
}

/** The OpenAPI description, made from the contract. */
export const describeApi = () => ({
  openapi: '3.1.0',
  info: { title: 'Touchline', version: manifest.version },
  components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  security: [{ token: [] }],
  paths: Object.fromEntries(
    Object.entries(contract).map(([name, operation]) => [`/v1/${name}`, describe(name, operation)]),
  ),
});
