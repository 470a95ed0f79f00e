import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { hasCode } from '@slipway/contract/errors';
import { Ajv } from 'ajv';

/** What the fake serves, by GitHub's operation ids. */
export const routes = {
  'repos/get': 'GET /repos/{owner}/{repo}',
  'git/get-ref': 'GET /repos/{owner}/{repo}/git/ref/{ref}',
  'pulls/list': 'GET /repos/{owner}/{repo}/pulls',
  'pulls/create': 'POST /repos/{owner}/{repo}/pulls',
  'pulls/get': 'GET /repos/{owner}/{repo}/pulls/{pull_number}',
  'pulls/update': 'PATCH /repos/{owner}/{repo}/pulls/{pull_number}',
  'pulls/list-reviews': 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews',
  'pulls/list-review-comments': 'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments',
  'pulls/create-reply-for-review-comment':
    'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies',
  'issues/list-comments': 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments',
  'issues/create-comment': 'POST /repos/{owner}/{repo}/issues/{issue_number}/comments',
  'repos/get-collaborator-permission-level': 'GET /repos/{owner}/{repo}/collaborators/{username}/permission',
  'checks/list-for-ref': 'GET /repos/{owner}/{repo}/commits/{ref}/check-runs',
  'repos/get-combined-status-for-ref': 'GET /repos/{owner}/{repo}/commits/{ref}/status',
  'actions/list-workflow-runs-for-repo': 'GET /repos/{owner}/{repo}/actions/runs',
  'actions/list-jobs-for-workflow-run': 'GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs',
  'actions/download-job-logs-for-workflow-run': 'GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs',
  'apps/get-repo-installation': 'GET /repos/{owner}/{repo}/installation',
  'apps/create-installation-access-token': 'POST /app/installations/{installation_id}/access_tokens',
} as const;
export type Operation = keyof typeof routes;

export type JsonObject = Record<string, unknown>;
type Content = { content?: { 'application/json'?: { schema: JsonObject; examples?: Record<string, JsonObject> } } };
interface DescribedOperation {
  parameters?: JsonObject[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

interface Extract {
  /** Named `OPERATION parameters`, `OPERATION body` and `OPERATION STATUS`. */
  definitions: JsonObject;
  components: { schemas: JsonObject };
  /** GitHub's own example of each operation's successful reply. */
  examples: Record<string, unknown>;
}

function extractFrom(file: string, served: Record<string, string>): Extract {
  const description = JSON.parse(readFileSync(file, 'utf8')) as JsonObject;
  const at = (keys: string[]): unknown => keys.reduce<unknown>((node, key) => (node as JsonObject)[key], description);
  const follow = <Node extends object>(node: Node): Node =>
    '$ref' in node ? (at(String(node.$ref).split('/').slice(1)) as Node) : node;
  const extract: Extract = { definitions: {}, components: { schemas: {} }, examples: {} };

  /** Copies a schema and those that it refers to, mending the uses of `nullable` that Ajv rejects. */
  const adopt = (schema: unknown): unknown =>
    JSON.parse(JSON.stringify(schema), (_, value: unknown) => {
      if (typeof value !== 'object' || value === null) return value;
      const node = value as JsonObject;
      const name = typeof node.$ref === 'string' ? path.posix.basename(node.$ref) : undefined;
      if (name && !(name in extract.components.schemas)) {
        extract.components.schemas[name] = {};
        extract.components.schemas[name] = adopt(follow(node));
      }
      if (node.nullable !== true) return node;
      if (Array.isArray(node.enum) && !node.enum.includes(null)) node.enum.push(null);
      return node.type ? node : { anyOf: [{ type: 'null' }, { ...node, nullable: undefined }] };
    });

  for (const [id, route] of Object.entries(served)) {
    const [method = '', pattern = ''] = route.split(' ');
    const {
      parameters = [],
      requestBody,
      responses,
    } = at(['paths', pattern, method.toLowerCase()]) as DescribedOperation;
    // GitHub ignores a misspelt field, so a client's typing error would go unseen.
    const closed = { additionalProperties: false };
    const properties = Object.fromEntries(parameters.map(follow).map(({ name, schema }) => [String(name), schema]));
    extract.definitions[`${id} parameters`] = adopt({ type: 'object', properties, ...closed });
    const body = requestBody?.content?.['application/json']?.schema;
    if (body) extract.definitions[`${id} body`] = adopt({ ...body, ...(!body.oneOf && closed) });
    for (const [status, response] of Object.entries(responses)) {
      const { schema, examples = {} } = follow(response).content?.['application/json'] ?? {};
      if (schema) extract.definitions[`${id} ${status}`] = adopt(schema);
      if (status.startsWith('2')) extract.examples[id] = follow(Object.values(examples)[0] ?? {}).value;
    }
  }
  extract.definitions.error = adopt({ $ref: '#/components/schemas/basic-error' });
  return extract;
}

/** The whole description is slow to read, so the part that is needed is kept. */
function loadExtract(served: Record<string, string>): Extract {
  const file = realpathSync(createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json'));
  // The package's path holds its version.
  const key = createHash('sha256')
    .update(file)
    .update(readFileSync(import.meta.filename))
    .update(JSON.stringify(served))
    .digest('hex');
  const cache = path.join(import.meta.dirname, '../../../node_modules/.cache', `github-${key.slice(0, 16)}.json`);
  if (existsSync(cache)) return JSON.parse(readFileSync(cache, 'utf8')) as Extract;
  const text = JSON.stringify(extractFrom(file, served));
  try {
    const draft = `${cache}.${randomUUID()}`;
    mkdirSync(path.dirname(cache), { recursive: true });
    writeFileSync(draft, text);
    renameSync(draft, cache);
  } catch (error) {
    // The checkout may belong to another user.
    if (!hasCode(error, 'EACCES', 'EROFS')) throw error;
  }
  return JSON.parse(text) as Extract;
}

export interface Description {
  checkRequest: (operation: string, parameters: JsonObject, body: unknown) => string[];
  checkReply: (operation: string, status: number, body: unknown) => string[];
  exampleOf: (operation: string) => unknown;
}

/** `served` has routes by GitHub's operation ids. */
export function describeRoutes(served: Record<string, string>): Description {
  const { examples, ...schemas } = loadExtract(served);
  const options = { strict: false, validateFormats: false, validateSchema: false, inlineRefs: false };
  const jsonValidator = new Ajv(options).addSchema(schemas, 'github');
  const urlValidator = new Ajv({ ...options, coerceTypes: true }).addSchema(schemas, 'github');

  function violationsOf(name: string, value: unknown, ajv = jsonValidator): string[] {
    if (!(name in schemas.definitions)) return value === undefined ? [] : [`${name} is not in the description`];
    if (ajv.validate(`github#/definitions/${encodeURIComponent(name.replace('/', '~1'))}`, value)) return [];
    return (ajv.errors ?? []).map(
      (error) => `${name}${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`,
    );
  }

  return {
    checkRequest: (operation, parameters, body) => [
      ...violationsOf(`${operation} parameters`, { ...parameters }, urlValidator),
      ...violationsOf(`${operation} body`, body),
    ],
    // Failures that any operation can have, such as 401, are not listed under each.
    checkReply(operation, status, body) {
      const name = `${operation} ${status}`;
      return violationsOf(status >= 400 && !(name in schemas.definitions) ? 'error' : name, body);
    },
    exampleOf: (operation) => examples[operation],
  };
}

/** An example, or the first item of one that is a list. */
export const first = (example: unknown): JsonObject => [example].flat()[0] as JsonObject;

export const description = describeRoutes(routes);
