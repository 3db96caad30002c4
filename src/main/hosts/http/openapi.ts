import { z } from 'zod';
import manifest from '../../../../package.json' with { type: 'json' };
import { contract } from '../../../shared/contract/index.ts';
import type { Operation } from '../../../shared/contract/operation.ts';
import type { Roles } from '../../../shared/roles.ts';
import { PLAIN_ROUTES, type PlainRoute } from './plain-routes.ts';

function schemaOf(type: z.ZodType, io: 'input' | 'output') {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(type, { io, unrepresentable: 'any' });
  return schema;
}

const json = (type: z.ZodType, io: 'input' | 'output') => ({ 'application/json': { schema: schemaOf(type, io) } });

const ofTypes = (types: string[]) => Object.fromEntries(types.map((type) => [type, {}]));

function responsesOf(gives: PlainRoute['gives']) {
  const content = Array.isArray(gives) ? ofTypes(gives) : gives && json(gives, 'output');
  return {
    [gives ? 200 : 204]: { description: 'Done.', content },
    '4XX': {
      description: 'Refused, with the field and the cause.',
      content: json(z.object({ error: z.string() }), 'output'),
    },
  };
}

function queryOf(input: z.ZodType) {
  const { properties = {}, required = [] } = schemaOf(input, 'input');
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}

const describeRoles = (roles: Roles = []) => ({ 'x-roles': ['producer', ...roles] });

function describeOperation(name: string, { kind, summary, input, output, roles }: Operation) {
  const common = { summary, ...describeRoles(roles), responses: responsesOf(output) };
  const post = { operationId: name, ...common, requestBody: { content: json(input, 'input') } };
  if (kind === 'command') return { post };
  return { get: { operationId: `get/${name}`, ...common, parameters: queryOf(input) }, post };
}

function describeRoute(path: string, scheme: string, { summary, method, query, takes, gives, roles }: PlainRoute) {
  const inPath = Array.from(path.matchAll(/{(\w+)}/g), ([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  return {
    [method ?? 'get']: {
      summary,
      ...(scheme !== 'feedToken' && describeRoles(roles)),
      security: [{ [scheme]: [] }],
      parameters: [...inPath, ...(query ? queryOf(query) : [])],
      requestBody: takes && { content: typeof takes === 'string' ? ofTypes([takes]) : json(takes, 'input') },
      responses: responsesOf(gives),
    },
  };
}

const bearer = (whose: string) => ({
  type: 'http',
  scheme: 'bearer',
  description: `${whose} A GET may give it as \`?token=\` instead.`,
});

/** The OpenAPI description of every route. The operations' part is made from the contract. */
export const describeApi = () => ({
  openapi: '3.1.0',
  info: { title: 'Touchline', version: manifest.version },
  components: {
    securitySchemes: {
      token: bearer('The desk’s token, which is a producer’s, or that of a link whose role is in `x-roles`.'),
      outputToken: bearer('Reads the outputs, and commands nothing.'),
      feedToken: bearer('Opens the viewers’ feed alone.'),
    },
  },
  security: [{ token: [] }],
  paths: Object.fromEntries([
    ...Object.entries(contract).map(([name, operation]) => [`/v1/${name}`, describeOperation(name, operation)]),
    ...Object.entries(PLAIN_ROUTES).flatMap(([scheme, routes]) =>
      Object.entries(routes).map(([path, route]) => [path, describeRoute(path, scheme, route)]),
    ),
  ]),
});
