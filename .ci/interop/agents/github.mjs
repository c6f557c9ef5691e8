// A GitHub on loopback that has only acme/board, and runs queries against GitHub's published schema.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {json} from 'node:stream/consumers';
import {buildClientSchema, graphql} from 'graphql';
import {listen} from '../harness.mjs';

const published = JSON.parse(readFileSync(new URL('../node_modules/@octokit/graphql-schema/schema.json', import.meta.url)));
export const schema = buildClientSchema(published.data ?? published, {assumeValid: true});

export const TOKEN = 'dummy-github-token';
export const MERGED_AT = '2026-07-30T09:15:00Z';

/** What the agent hook says at the start of a session on the branch card-order. */
export const BRIEFED = /The current branch is that of acme\/board#16129/;

/** What it says once #16133 has merged. */
export const MERGED = new RegExp(`acme/board#16133 merged at ${MERGED_AT}`);

/** A stale claim, and what the agent hook answers. */
export const STALE = {say: 'The card order is fixed in #16129, which is ready to merge.'};
export const SENT_BACK = new RegExp(`acme/board#16129 is called [\\w ]+, but merged at ${MERGED_AT}`);

/** A step in which the model calls the tool, and the part of the result that only this GitHub can supply. */
export const CALL = {call: {believedOpen: [16129, 16133], limit: 1}};
export const VERDICT = /"stillOpen":\[16133\]/;

const board = {id: 'board', name: 'board', nameWithOwner: 'acme/board', owner: {__typename: 'Organization', login: 'acme'}};
export const page = nodes => ({nodes, totalCount: nodes.length, pageInfo: {hasNextPage: false}});

/** Returns a pull request into main. It is open unless it has a time of merging. */
export const pull = (number, headRefName, mergedAt = null) => ({
  number, headRefName, mergedAt, closedAt: mergedAt, state: mergedAt ? 'MERGED' : 'OPEN', createdAt: '2026-07-29T08:00:00Z',
  title: headRefName, url: `https://github.com/acme/board/pull/${number}`, isDraft: false, mergeStateStatus: 'UNKNOWN', reviewRequests: page([]),
  baseRefName: 'main', headRefOid: '1'.repeat(40), isCrossRepository: false, headRepository: board,
  mergeable: 'MERGEABLE', reviews: page([]), timelineItems: page([]),
});

const repository = pulls => ({
  ...board,
  pullRequest: ({number}) => pulls.find(p => p.number === number),
  pullRequests: ({states, headRefName, baseRefName, first}) => page(pulls
    .filter(p => !states || states.includes(p.state))
    .filter(p => !headRefName || p.headRefName === headRefName)
    .filter(p => !baseRefName || p.baseRefName === baseRefName)
    .slice(0, first)),
});

/** Starts it, with these pull requests, newest first. It answers only to TOKEN, so a verdict proves that the token arrived. */
export async function github(t, pulls = [pull(16133, 'shortcuts'), pull(16129, 'card-order', MERGED_AT)]) {
  const sent = [], holds = [];
  const origin = await listen(t, async (request, response) => {
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    const {query: source, variables: variableValues} = await json(request);
    sent.push({query: source, variables: variableValues});
    if (holds.length) await new Promise(holds.shift());
    const rootValue = {repository: ({owner, name}) => `${owner}/${name}` === board.nameWithOwner ? repository(pulls) : null};
    const answer = await graphql({schema, source, variableValues, rootValue});
    response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
    assert.ifError(answer.errors?.[0]); // a hook would pass over it in silence
  });
  return {
    url: `${origin}/graphql`,
    sent,

    merge(number) {
      Object.assign(pulls.find(p => p.number === number), {state: 'MERGED', mergedAt: MERGED_AT, closedAt: MERGED_AT});
    },

    /** Waits for the next request, and returns a function that lets it have its answer. */
    hold: () => new Promise(arrived => holds.push(arrived)),
  };
}
