// A GitHub on loopback that has only acme/board, and runs queries against GitHub's published schema.
import {readFileSync} from 'node:fs';
import {json} from 'node:stream/consumers';
import {buildClientSchema, graphql} from 'graphql';
import {listen} from '../harness.mjs';

const published = JSON.parse(readFileSync(new URL('../node_modules/@octokit/graphql-schema/schema.json', import.meta.url)));
export const schema = buildClientSchema(published.data ?? published, {assumeValid: true});

export const TOKEN = 'dummy-github-token';
export const MERGED_AT = '2026-07-30T09:15:00Z';

/** A step in which the model calls the tool, and the part of the result that only this GitHub can supply. */
export const CALL = {call: {believedOpen: [16129, 16133], limit: 1}};
export const VERDICT = /"stillOpen":\[16133\]/;

const board = {id: 'board', name: 'board', nameWithOwner: 'acme/board', owner: {__typename: 'Organization', login: 'acme'}};
const page = nodes => ({nodes, totalCount: nodes.length, pageInfo: {hasNextPage: false}});
const pull = (number, headRefName, mergedAt) => ({
  number, headRefName, mergedAt, closedAt: mergedAt, state: mergedAt ? 'MERGED' : 'OPEN', createdAt: '2026-07-29T08:00:00Z',
  title: headRefName, url: `https://github.com/acme/board/pull/${number}`, isDraft: false, mergeStateStatus: 'UNKNOWN', reviewRequests: page([]),
  baseRefName: 'main', headRefOid: '1'.repeat(40), isCrossRepository: false, headRepository: board,
});
const pulls = [pull(16133, 'shortcuts', null), pull(16129, 'card-order', MERGED_AT)];

const repository = {
  ...board,
  pullRequest: ({number}) => pulls.find(p => p.number === number),
  pullRequests: ({states, headRefName, baseRefName, first}) => page(pulls.filter(p =>
    (states?.includes(p.state) ?? true) && (headRefName ?? p.headRefName) === p.headRefName && (baseRefName ?? 'main') === 'main').slice(0, first)),
};

/** Starts it, and returns its endpoint. It answers only to TOKEN, so a verdict proves that the token arrived. */
export async function github(t) {
  return await listen(t, async (request, response) => {
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    const {query: source, variables: variableValues} = await json(request);
    const rootValue = {repository: ({owner, name}) => `${owner}/${name}` === board.nameWithOwner ? repository : null};
    response.setHeader('content-type', 'application/json').end(JSON.stringify(await graphql({schema, source, variableValues, rootValue})));
  }) + '/graphql';
}
