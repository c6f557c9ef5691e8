// Every form of query that the binary can send, against GitHub's published schema.
import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {json} from 'node:stream/consumers';
import test from 'node:test';
import {promisify} from 'node:util';
import {buildClientSchema, getVariableValues, NoDeprecatedCustomRule, parse, specifiedRules, validate} from 'graphql';
import {binary, listen, serve} from './harness.mjs';

const published = JSON.parse(readFileSync(new URL('node_modules/@octokit/graphql-schema/schema.json', import.meta.url)));
const schema = buildClientSchema(published.data ?? published, {assumeValid: true});

function faults({query, variables}) {
  const document = parse(query);
  const {errors = []} = getVariableValues(schema, document.definitions[0].variableDefinitions, variables);
  return [...validate(schema, document, [...specifiedRules, NoDeprecatedCustomRule]), ...errors].map(error => error.message);
}

/** Starts a GitHub that notes each request, and refuses it for want of a scope. */
async function refusingGitHub(t) {
  const sent = [], origin = await listen(t, async (request, response) => {
    sent.push(await json(request));
    response.end('{"errors":[{"type":"INSUFFICIENT_SCOPES"}]}');
  });
  return {sent, endpoint: `${origin}/graphql`};
}

test("every query of the tool is valid in GitHub's schema", async t => {
  // Refusing the scope draws out the second form of each query, without the team fields.
  const {sent, endpoint} = await refusingGitHub(t);
  const url = await serve(t, ['--auth', 'github', '--graphql-url', endpoint]);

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

for (const [name, config, shows] of [
  ['in the repository itself', {}, /isCrossRepository/],
  ['in a fork', {'remote.mine.url': 'https://github.com/mona/board.git', 'branch.fix.pushRemote': 'mine'}, /fork:repository/],
  ['that merges a pull request by number', {'branch.fix.remote': 'origin', 'branch.fix.merge': 'refs/pull/12/head'}, /pullRequest\(number:12\)/],
]) {
  test(`the query for a branch ${name} is valid in GitHub's schema`, async t => {
    const {sent, endpoint} = await refusingGitHub(t), cwd = mkdtempSync(join(tmpdir(), 'stillopen-interop-'));
    t.after(() => rmSync(cwd, {recursive: true, force: true}));
    const run = (program, ...args) => promisify(execFile)(program, args, {cwd, env: {PATH: process.env.PATH, HOME: cwd, GH_TOKEN: 'dummy'}});
    await run('git', 'init', '--initial-branch', 'fix');
    const settings = {'user.name': 'Test', 'user.email': 'test@example.com', 'remote.origin.url': 'https://github.com/acme/board.git', ...config};
    for (const setting of Object.entries(settings)) await run('git', 'config', ...setting);
    await run('git', 'commit', '--allow-empty', '--message', 'Begin');

    await assert.rejects(run(binary, 'check', '--branch', 'HEAD', '--graphql-url', endpoint), {code: 4, stderr: /forbidden: /});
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
  const repository = {newest: page(child), pr12: child, open: page(), ended: page(row(11, 'a', 'main', '2026-08-02T00:00:00Z')), based: page(child)};
  const sent = [], origin = await listen(t, async (request, response) => {
    sent.push(await json(request));
    response.end(JSON.stringify({data: {repository}}));
  });
  const stranded = promisify(execFile)(binary, ['stranded', 'acme/board#12', '--graphql-url', `${origin}/graphql`], {cwd: tmpdir(), env: {GH_TOKEN: 'dummy'}});
  await assert.rejects(stranded, {code: 1, stdout: /^12 +stranded/});
  assert.deepEqual(sent.map(({query}) => query.match(/stack\{|based:|$/)[0]), ['', 'based:', 'stack{']);
  for (const request of sent) assert.deepEqual(faults(request), [], request.query);
});
