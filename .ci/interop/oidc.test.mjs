// The OIDC servers of docs/hosting.md, each with an issuer on loopback in the place of its own.
import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {generateKeyPairSync, sign} from 'node:crypto';
import test from 'node:test';
import Provider from 'oidc-provider';
import {listen, serve} from './harness.mjs';
import {block, freeAddress, serveFlags, toolCall} from './hosting.mjs';

/** Starts the server under a heading of the page, and returns the URL of /mcp, which is its public one. */
async function documented(t, heading, issuer) {
  const address = await freeAddress();
  const [flags] = serveFlags(block('hosting.md', heading, 'sh').replaceAll('https://mcp.example.com/mcp', `http://${address}/mcp`));
  flags[flags.indexOf('--oidc-issuer') + 1] = issuer;
  return serve(t, [...flags, '--listen', address, '--demo']);
}

const call = (url, token) => fetch(url, {
  method: 'POST', body: toolCall({believedOpen: [16129, 16133], limit: 1}),
  headers: {'content-type': 'application/json', ...token && {authorization: `Bearer ${token}`}},
});

async function assertAnswered(response) {
  const text = await response.text();
  assert.equal(response.status, 200, text);
  assert.deepEqual(JSON.parse(text).result.structuredContent.belief.stillOpen, [16133]);
}

const privateJWK = (...type) => generateKeyPairSync(...type).privateKey.export({format: 'jwk'});

test('oidc-provider: a client finds the issuer, and calls with a client-credentials token', async t => {
  let provider;
  const issuer = await listen(t, (request, response) => provider(request, response));
  provider = new Provider(issuer, {
    clients: [{client_id: 'batch', client_secret: 'dummy', grant_types: ['client_credentials'], response_types: [], redirect_uris: []}],
    jwks: {keys: [privateJWK('rsa', {modulusLength: 2048}), privateJWK('ec', {namedCurve: 'P-256'})]},
    enabledJWA: {idTokenSigningAlgValues: ['RS256']}, // so its metadata leaves out the access tokens' algorithm
    ttl: {ClientCredentials: 600},
    features: {
      devInteractions: {enabled: false},
      clientCredentials: {enabled: true},
      resourceIndicators: {getResourceServerInfo: () => ({scope: 'pulls other', accessTokenFormat: 'jwt', jwt: {sign: {alg: 'ES256'}}})},
    },
  }).callback();
  const url = await documented(t, 'Signing in with OIDC', issuer), json = async (...request) => (await fetch(...request)).json();

  const challenge = (await call(url)).headers.get('www-authenticate');
  const {resource, authorization_servers: [found], scopes_supported: [scope]} = await json(challenge.match(/resource_metadata="(.*?)"/)[1]);
  const {token_endpoint} = await json(`${found}/.well-known/openid-configuration`);
  async function token(change) {
    const reply = await json(token_endpoint, {
      method: 'POST', headers: {authorization: `Basic ${btoa('batch:dummy')}`},
      body: new URLSearchParams({grant_type: 'client_credentials', resource, scope, ...change}),
    });
    return reply.access_token ?? assert.fail(JSON.stringify(reply));
  }
  await assertAnswered(await call(url, await token()));
  assert.equal((await call(url, await token({scope: 'other'}))).status, 403);
  assert.equal((await call(url, await token({resource: 'https://other.example.com/mcp'}))).status, 401);
});

/** An issuer that signs any claims. At /token it answers as a runner does, with those in the request's bearer. */
async function standIn(t) {
  const {publicKey, privateKey} = generateKeyPairSync('rsa', {modulusLength: 2048});
  const part = value => Buffer.from(JSON.stringify(value)).toString('base64url');
  function jwt(claims) {
    const signed = `${part({alg: 'RS256'})}.${part({iss: issuer, sub: 'agent', exp: Math.floor(Date.now() / 1000) + 600, ...claims})}`;
    return `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`;
  }
  const issuer = await listen(t, (request, response) => {
    const {pathname, searchParams} = new URL(request.url, issuer);
    response.end(JSON.stringify(
      pathname === '/token' ? {value: jwt({aud: searchParams.get('audience'), ...JSON.parse(request.headers.authorization.slice('Bearer '.length))})}
      : pathname === '/keys' ? {keys: [publicKey.export({format: 'jwk'})]}
      : {issuer, jwks_uri: `${issuer}/keys`}));
  });
  return {issuer, jwt};
}

test("the page's workflow reaches the server, and only for its own repository", async t => {
  const heading = 'GitHub Actions, with no stored secret', {issuer} = await standIn(t), url = await documented(t, heading, issuer);
  const [, script] = block('hosting.md', heading, 'yaml').split('run: |\n');
  const job = (NUMBER, claims) => new Promise(done => execFile('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', script], {
    env: {
      PATH: process.env.PATH, MCP_URL: url, NUMBER, GITHUB_REPOSITORY: 'acme/board', ACTIONS_ID_TOKEN_REQUEST_URL: `${issuer}/token?api-version=2.0`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: JSON.stringify({repository: 'acme/board', repository_owner_id: '1234567', ...claims}),
    },
  }, (error, stdout, stderr) => done(`${error ? 'failed' : 'passed'}: ${stdout}${stderr}`)));

  assert.match(await job('16133'), /^passed: .*"stillOpen":\[16133\]/);
  assert.match(await job('16129'), /^failed: .*"falsified":\[\{"number":16129/);
  assert.match(await job('16133', {repository: 'acme/other'}), /^failed: repository-not-allowed/);
  assert.match(await job('16133', {repository_owner_id: '7654321'}), /^failed: .*403/);
});

for (const [heading, aud, shapes] of [
  ['Microsoft Entra ID', 'CLIENT_ID', [{scp: 'profile pulls'}, {roles: ['pulls']}]],
  ['Okta', 'api://default', [{scp: ['openid', 'pulls']}]],
]) {
  test(`the page's flags for ${heading} take its access tokens, and not its ID tokens`, async t => {
    const {issuer, jwt} = await standIn(t), url = await documented(t, heading, issuer);
    for (const shape of shapes) await assertAnswered(await call(url, jwt({aud, ...shape})));
    assert.equal((await call(url, jwt({aud}))).status, 403);
  });
}
