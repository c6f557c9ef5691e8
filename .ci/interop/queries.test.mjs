// Every form of query that the binary can send, against GitHub's published schema.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {json} from 'node:stream/consumers';
import test from 'node:test';
import {buildClientSchema, getVariableValues, NoDeprecatedCustomRule, parse, specifiedRules, validate} from 'graphql';
import {serve} from './harness.mjs';

const published = JSON.parse(readFileSync(new URL('node_modules/@octokit/graphql-schema/schema.json', import.meta.url)));
const schema = buildClientSchema(published.data ?? published, {assumeValid: true});

function faults({query, variables}) {
  const document = parse(query);
  const {errors = []} = getVariableValues(schema, document.definitions[0].variableDefinitions, variables);
  return [...validate(schema, document, [...specifiedRules, NoDeprecatedCustomRule]), ...errors].map(error => error.message);
}

test("every query is valid in GitHub's schema", async t => {
  // Refusing the scope draws out the second form of each query, without the team fields.
  const sent = [], github = createServer(async (request, response) => {
    sent.push(await json(request));
    response.end('{"errors":[{"type":"INSUFFICIENT_SCOPES"}]}');
  }).listen(0, '127.0.0.1');
  await once(github, 'listening');
  t.after(() => github.close().closeAllConnections());
  const url = await serve(t, ['--auth', 'github', '--graphql-url', `http://127.0.0.1:${github.address().port}/graphql`]);

  const beliefs = Array.from({length: 101}, (_, size) => Array.from({length: size}, (_, i) => i ? i : 2147483647));
  let calls = 0;
  for (const state of ['open', 'closed', 'merged', 'all']) {
    for (const believedOpen of [undefined, ...beliefs]) {
      const params = {name: 'list_pull_requests', arguments: {repo: 'acme/board', state, limit: 1 + calls % 100, believedOpen}};
      const response = await fetch(url, {
        method: 'POST', headers: {'content-type': 'application/json', authorization: `Bearer caller-${++calls}`},
        body: JSON.stringify({jsonrpc: '2.0', id: 1, method: 'tools/call', params}),
      });
      assert.match(await response.text(), /"forbidden: /);
    }
  }

  assert.deepEqual([sent.length, sent.filter(({query}) => query.includes('Team')).length], [2 * calls, calls]);
  for (const request of sent) assert.deepEqual(faults(request), [], request.query);
  assert.notDeepEqual(faults({...sent[0], query: sent[0].query.replace('isDraft', 'isDaft')}), [], 'a wrong field must be noticed');
  t.diagnostic(`${sent.length} queries`);
});
