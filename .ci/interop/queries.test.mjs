// Every form of query that the binary can send, against GitHub's published schema.
import assert from 'node:assert/strict';
import {json} from 'node:stream/consumers';
import test from 'node:test';
import {getVariableValues, NoDeprecatedCustomRule, parse, specifiedRules, validate} from 'graphql';
import {github, MERGED_AT, page, pull, schema, TOKEN} from './agents/github.mjs';
import {binary, execute, listen, scratch, serve} from './harness.mjs';
import {toolCall} from './hosting.mjs';

function faults({query, variables}) {
  const document = parse(query);
  const {errors = []} = getVariableValues(schema, document.definitions[0].variableDefinitions, variables);
  return [...validate(schema, document, [...specifiedRules, NoDeprecatedCustomRule]), ...errors].map(error => error.message);
}

function assertValid(sent) {
  for (const request of sent) assert.deepEqual(faults(request), [], request.query);
}

/** Starts a GitHub that notes each request, and refuses it for want of a scope. That draws out each simpler form of a query. */
async function refuser(t) {
  const sent = [], origin = await listen(t, async (request, response) => {
    sent.push(await json(request));
    response.end(JSON.stringify({errors: [{type: 'INSUFFICIENT_SCOPES'}]}));
  });
  return {sent, env: {GITHUB_GRAPHQL_URL: `${origin}/graphql`, GH_TOKEN: 'dummy'}};
}

test("every query of the tool is valid in GitHub's schema", async t => {
  const {sent, env} = await refuser(t);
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
  assertValid(sent);
  assert.notDeepEqual(faults({...sent[0], query: sent[0].query.replace('isDraft', 'isDaft')}), [], 'a wrong field must be noticed');
});

/** Returns a clone of acme/board that is on the branch fix, and has these further settings. */
async function clone(t, config = {}) {
  const dir = scratch(t);
  const git = async (...args) => assert.equal((await execute(dir, 'git', args)).status, 0);
  await git('init', '--initial-branch', 'fix');
  const settings = {'user.name': 'Test', 'user.email': 'test@example.com', 'remote.origin.url': 'https://github.com/acme/board.git', ...config};
  for (const setting of Object.entries(settings)) await git('config', ...setting);
  await git('commit', '--allow-empty', '--message', 'Begin');
  return dir;
}

// The parts that the commands' queries are made of, each with what only it selects.
const PARTS = {
  number: 'pullRequest(number:', branch: 'headRefName:', fork: 'fork0:', ended: ' ended:',
  draft: 'isDraft', mergeable: 'mergeable', decision: 'reviewDecision', approvals: 'reviews(', rollup: 'statusCheckRollup{state',
  runs: 'contexts(', timeline: 'timelineItems', stack: 'stack{',
};
const partsOf = ({query}) => Object.keys(PARTS).filter(part => query.includes(PARTS[part])).join(' ');

const IN_A_FORK = {'remote.mine.url': 'https://github.com/mona/board.git', 'branch.fix.pushRemote': 'mine'};
const BY_NUMBER = {'branch.fix.remote': 'origin', 'branch.fix.merge': 'refs/pull/12/head'};

// After each refusal, a standing is asked for with one field fewer.
const FEWER_FIELDS = [
  ' draft mergeable decision approvals rollup',
  ' draft mergeable decision approvals',
  ' draft mergeable decision',
  ' draft mergeable',
  ' draft',
  '',
];

for (const [name, command, config, forms] of [
  ['a number', 'stranded 12', {}, ['number']],
  ['a branch', 'check --branch HEAD', {}, ['branch']],
  ['a branch in a fork', 'check --branch HEAD', IN_A_FORK, ['branch fork']],
  ['a branch that merges a pull request by number', 'check --branch HEAD', BY_NUMBER, ['number']],
  ["a number's standing", 'check --ready 12', {}, FEWER_FIELDS.map(fields => `number${fields}`)],
  ["a branch's standing", 'check --ready --branch HEAD', IN_A_FORK, FEWER_FIELDS.map(fields => `branch fork${fields}`)],
]) {
  test(`each form of the query for ${name} is valid in GitHub's schema`, async t => {
    const {sent, env} = await refuser(t);
    assert.match((await execute(await clone(t, config), binary, command.split(' '), {env})).stderr, /forbidden: /);
    assert.deepEqual(sent.map(partsOf), forms);
    assertValid(sent);
  });
}

// Some queries are sent only after an answer. 13 has a failed run, and 12 merged into the branch of 11 after 11 had merged.
const FAILED = {__typename: 'CheckRun', name: 'test', status: 'COMPLETED', conclusion: 'FAILURE'};
const PULLS = [
  {...pull(13, 'c'), statusCheckRollup: {state: 'FAILURE', contexts: page([FAILED])}},
  {...pull(12, 'b', '2026-08-03T00:00:00Z'), baseRefName: 'a'},
  pull(11, 'a', MERGED_AT),
];

for (const [name, command, verdict, parts] of [
  ['the runs of failed checks', 'check --ready 13', /^13 +open +checks failing/, ['runs']],
  ["a base's history", 'stranded 12', /^12 +stranded/, ['branch', 'timeline', 'stack']],
  ['the list of ended pull requests', 'stranded --all', /^12 +stranded/, ['ended']],
]) {
  test(`the queries for ${name} are valid in GitHub's schema`, async t => {
    const {url, sent} = await github(t, PULLS);
    const {stdout, stderr} = await execute(await clone(t), binary, command.split(' '), {env: {GITHUB_GRAPHQL_URL: url, GH_TOKEN: TOKEN}});
    assert.match(stdout, verdict, stdout + stderr);
    for (const part of parts) assert.ok(sent.some(({query}) => query.includes(PARTS[part])), `no query had the ${part}`);
    assertValid(sent);
  });
}
