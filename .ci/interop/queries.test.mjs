// Every form of query that the binary can send, against GitHub's published schema.
import assert from 'node:assert/strict';
import {json} from 'node:stream/consumers';
import test from 'node:test';
import {getVariableValues, NoDeprecatedCustomRule, parse, specifiedRules, validate} from 'graphql';
import {schema} from './agents/github.mjs';
import {binary, execute, listen, scratch, serve} from './harness.mjs';
import {toolCall} from './hosting.mjs';

function faults({query, variables}) {
  const document = parse(query);
  const {errors = []} = getVariableValues(schema, document.definitions[0].variableDefinitions, variables);
  return [...validate(schema, document, [...specifiedRules, NoDeprecatedCustomRule]), ...errors].map(error => error.message);
}

const NO_SCOPE = {errors: [{type: 'INSUFFICIENT_SCOPES'}]};

/** Starts a GitHub that notes each request, and gives them all one answer. */
async function recorder(t, answer) {
  const sent = [], origin = await listen(t, async (request, response) => {
    sent.push(await json(request));
    response.end(JSON.stringify(answer));
  });
  return {sent, env: {GITHUB_GRAPHQL_URL: `${origin}/graphql`, GH_TOKEN: 'dummy'}};
}

test("every query of the tool is valid in GitHub's schema", async t => {
  // Refusing the scope draws out the second form of each query, without the team fields.
  const {sent, env} = await recorder(t, NO_SCOPE);
  const url = await serve(t, ['--auth', 'github', '--graphql-url', env.GITHUB_GRAPHQL_URL]);

  const beliefs = [undefined, [], [2147483647], Array.from({length: 100}, (_, i) => i + 1)];
  let calls = 0;
  for (const state of ['open', 'closed', 'merged', 'all']) {
    for (const believedOpen of beliefs) {
      const response = await fetch(url, {
        method: 'POST', headers: {'content-type': 'application/json', authorization: `Bearer caller-${++calls}`},
        body: toolCall({repo: 'acme/board', state, believedOpen}),
      });
      assert.match(await response.text(), /"forbidden: /);
    }
  }

  assert.deepEqual([sent.length, sent.filter(({query}) => query.includes('Team')).length], [2 * calls, calls]);
  for (const request of sent) assert.deepEqual(faults(request), [], request.query);
  assert.notDeepEqual(faults({...sent[0], query: sent[0].query.replace('isDraft', 'isDaft')}), [], 'a wrong field must be noticed');
});

for (const [name, config, shows] of [
  ['in the repository itself', {}, /isCrossRepository/],
  ['in a fork', {'remote.mine.url': 'https://github.com/mona/board.git', 'branch.fix.pushRemote': 'mine'}, /fork0:repository/],
  ['that merges a pull request by number', {'branch.fix.remote': 'origin', 'branch.fix.merge': 'refs/pull/12/head'}, /pullRequest\(number:12\)/],
]) {
  test(`the query for a branch ${name} is valid in GitHub's schema`, async t => {
    const {sent, env} = await recorder(t, NO_SCOPE), clone = scratch(t);
    const git = async (...args) => assert.equal((await execute(clone, 'git', args)).status, 0);
    await git('init', '--initial-branch', 'fix');
    const settings = {'user.name': 'Test', 'user.email': 'test@example.com', 'remote.origin.url': 'https://github.com/acme/board.git', ...config};
    for (const setting of Object.entries(settings)) await git('config', ...setting);
    await git('commit', '--allow-empty', '--message', 'Begin');

    assert.match((await execute(clone, binary, ['check', '--branch', 'HEAD'], {env})).stderr, /forbidden: /);
    assert.equal(sent.length, 1);
    assert.match(sent[0].query, shows);
    assert.deepEqual(faults(sent[0]), [], sent[0].query);
  });
}

test("the queries for a pull request's base, and for its stack, are valid in GitHub's schema", async t => {
  // 12 merged into the branch of 11, after 11 had merged. That draws out all three.
  const row = (number, headRefName, baseRefName, mergedAt) => ({
    number, headRefName, baseRefName, mergedAt, state: 'MERGED', createdAt: '2026-08-01T00:00:00Z', headRefOid: '1'.repeat(40), isCrossRepository: false, stack: null,
  });
  const page = (...nodes) => ({pageInfo: {hasNextPage: false}, nodes}), child = row(12, 'b', 'a', '2026-08-03T00:00:00Z');
  const repository = {newest: page(child), pr12: child, open0: page(), ended0: page(row(11, 'a', 'main', '2026-08-02T00:00:00Z')), based0: {totalCount: 1}};
  const {sent, env} = await recorder(t, {data: {repository}});
  const {stdout, stderr} = await execute(scratch(t), binary, ['stranded', 'acme/board#12'], {env});
  assert.match(stdout, /^12 +stranded/, stdout + stderr);
  assert.deepEqual(sent.map(({query}) => query.match(/stack\{|based0:|$/)[0]), ['', 'based0:', 'stack{']);
  for (const request of sent) assert.deepEqual(faults(request), [], request.query);
});
