// Users who have stillopen's entries: their own, their project's, or both.
import {clients, install} from './clients.mjs';
import {TOKEN} from './github.mjs';
import {user} from './user.mjs';

/** The clients that `setup` serves and that run with no account, each with its title. */
export const served = Object.entries(clients).filter(([title]) => title !== 'opencode');

export const AT_A_DESK = {GH_TOKEN: TOKEN};

/** In GitHub Actions, Gemini CLI withholds nearly every variable. Copilot withholds GITHUB_TOKEN anywhere. */
export const inActions = client => ({[client.name === 'copilot' ? 'GH_TOKEN' : 'GITHUB_TOKEN']: TOKEN, GITHUB_SHA: '1'.repeat(40)});

/** Has a user run a plain `setup`, and follow its advice. */
export async function runSetup(t, mona, client) {
  await mona.run('stillopen', 'setup');
  await client.trustHooks?.(t, mona);
}

/** Returns a user of one client who has run `setup`. */
export async function afterSetup(t, client, variables = AT_A_DESK) {
  const mona = await user(t, variables);
  install(mona, client);
  await runSetup(t, mona, client);
  return mona;
}

/** Returns a user of one client who has pulled what a colleague committed after `setup --project`, and trusts it. */
export async function inATeam(t, client, variables = AT_A_DESK, names = [client.name]) {
  const colleague = await user(t, AT_A_DESK);
  await colleague.run('stillopen', 'setup', '--project', ...names);
  await colleague.run('git', 'add', '--all');
  await colleague.run('git', 'commit', '--date=2026-07-01T00:00:00Z', '--message', 'Set up stillopen');
  colleague.uninstall('stillopen'); // so that a path of that machine leads nowhere

  const mona = await user(t, variables);
  await mona.run('git', 'fetch', colleague.clone, 'main');
  await mona.run('git', 'reset', '--hard', 'FETCH_HEAD');
  install(mona, client);
  client.trustFolder?.(mona);
  await client.trustHooks?.(t, mona);
  return mona;
}
