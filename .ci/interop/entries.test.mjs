// Each entry of docs/tool.md, in the real client that it is for.
import test from 'node:test';
import {assertHeard} from './agents/checks.mjs';
import {clients, converse, install} from './agents/clients.mjs';
import {CALL, TOKEN, VERDICT} from './agents/github.mjs';
import {entries} from './agents/page.mjs';
import {user} from './agents/user.mjs';
import {serve} from './harness.mjs';

const HOSTED = 'https://mcp.example.com/mcp', KEY = 'dummy-key-0123456789abcdef0123456789';

/** Has a client with these files call the tool, and checks what its model hears back. */
async function call(t, mona, client, files, answer = VERDICT) {
  install(mona, client);
  for (const {file, text} of files) mona.append(file, text);
  assertHeard(await converse(t, mona, client, [CALL, {say: 'Done.'}]), answer, [false, true]);
}

for (const [title, client] of Object.entries(clients)) {
  // A section gives the local entry, then the hosted one, then what both need.
  const [local, hosted, ...more] = entries('tool.md', title);

  for (const variable of ['GH_TOKEN', 'GITHUB_TOKEN']) {
    test(`${title}: the local entry, with ${variable}`, async t => {
      const withheld = title === 'Copilot CLI' && variable === 'GITHUB_TOKEN'; // as the page says
      await call(t, await user(t, {[variable]: TOKEN}), client, [local, ...more], withheld ? /no-credential: no GitHub token/ : VERDICT);
    });
  }

  test(`${title}: the hosted entry`, async t => {
    const mona = await user(t, {STILLOPEN_KEY: KEY});
    mona.append('~/keys', `mona ${KEY}\n`);
    const url = await serve(t, ['--repo', 'acme/board', '--auth', 'key', '--key-file', mona.path('~/keys')], {GH_TOKEN: TOKEN, GITHUB_GRAPHQL_URL: mona.env.GITHUB_GRAPHQL_URL});
    await call(t, mona, client, [{...hosted, text: hosted.text.replace(HOSTED, url)}, ...more]);
  });
}
