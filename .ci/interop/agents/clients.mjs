// How each real client runs headless, with no account, against a scripted model.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {join} from 'node:path';
import {follow} from '../harness.mjs';
import {model} from './model.mjs';

const installed = path => join(import.meta.dirname, '../node_modules', path);
const platform = `${process.platform}-${process.arch}`;
const PROMPT = 'Where do my pull requests stand?';

// `connect` returns the variables and arguments that point a client at the model. With `onePrompt` it runs one prompt.
// `session` starts a process that takes many prompts, and returns a function that runs one.
// `shell` returns the step that runs a command, which the client takes only with the arguments in `allowShell`.
// `trustFolder` and `trustHooks` do what a user does when the client asks.
export const clients = {
  'Claude Code': {
    name: 'claude',
    program: installed(`@anthropic-ai/claude-code-${platform}/claude`),
    env: {ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', ENABLE_TOOL_SEARCH: 'true'},
    connect: url => ({env: {ANTHROPIC_BASE_URL: url}}),
    onePrompt: ['-p', PROMPT],
    shell: command => ({name: 'Bash', input: {command}}),
    allowShell: ['--allowedTools=Bash'],
    trustFolder: user => user.append('~/.claude.json', JSON.stringify({projects: {[user.clone]: {hasTrustDialogAccepted: true}}})),
    async session(start) {
      const {send, receive} = start('-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose');
      return async content => {
        send({type: 'user', message: {role: 'user', content}});
        await receive(/"type":"result"/);
      };
    },
  },
  'Codex': {
    name: 'codex',
    program: installed('.bin/codex'),
    env: {MODEL_KEY: 'dummy'},
    connect: url => ({args: [
      'model_provider="scripted"', 'analytics.enabled=false', 'check_for_update_on_startup=false',
      `model_providers.scripted={name="scripted",base_url="${url}/v1",wire_api="responses",env_key="MODEL_KEY"}`,
    ].flatMap(setting => ['-c', setting])}),
    onePrompt: ['exec', PROMPT],
    shell: cmd => ({name: 'exec_command', input: {cmd, login: false}}),
    allowShell: ['--sandbox=danger-full-access'], // not every machine can run its sandbox
    trustFolder: user => user.append('~/.codex/config.toml', `[projects.${JSON.stringify(user.clone)}]\ntrust_level = "trusted"\n`),
    trustHooks: trustCodexHooks,
    async session(start) {
      const {call, receive} = await appServer(start), {thread} = await call('thread/start', {});
      return async text => {
        await call('turn/start', {threadId: thread.id, input: [{type: 'text', text}]});
        await receive(/"method":"turn\/completed"/);
      };
    },
  },
  'Gemini CLI': {
    name: 'gemini',
    program: installed('.bin/gemini'),
    env: {GEMINI_API_KEY: 'dummy', GEMINI_CLI_TRUST_WORKSPACE: 'true', GEMINI_CLI_NO_RELAUNCH: 'true'},
    files: {
      '~/.gemini/settings.json': JSON.stringify({
        security: {auth: {selectedType: 'gemini-api-key'}}, privacy: {usageStatisticsEnabled: false},
        general: {enableAutoUpdate: false, enableAutoUpdateNotification: false},
      }, null, 2),
    },
    connect: url => ({env: {GOOGLE_GEMINI_BASE_URL: url}, args: ['-m', 'gemini-2.5-pro']}),
    onePrompt: ['-p', PROMPT],
    shell: command => ({name: 'run_shell_command', input: {command}}),
    allowShell: ['--approval-mode=yolo'],
    session: acpSession,
  },
  'opencode': {
    name: 'opencode',
    program: installed(`opencode-${platform}/bin/opencode`),
    env: {OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', OPENCODE_DISABLE_DEFAULT_PLUGINS: '1'},
    connect(url) {
      const scripted = {npm: '@ai-sdk/openai-compatible', options: {baseURL: `${url}/v1`, apiKey: 'dummy'}, models: {model: {}}};
      return {env: {OPENCODE_CONFIG_CONTENT: JSON.stringify({provider: {scripted}, model: 'scripted/model'})}};
    },
    onePrompt: ['run', PROMPT],
  },
  'Copilot CLI': {
    name: 'copilot',
    program: installed(`@github/copilot-${platform}/copilot`),
    env: {COPILOT_OFFLINE: 'true', COPILOT_MODEL: 'gpt-4.1'},
    connect: url => ({env: {COPILOT_PROVIDER_BASE_URL: `${url}/v1`}, args: ['--disable-builtin-mcps']}),
    onePrompt: ['-p', PROMPT],
    shell: command => ({name: 'bash', input: {command, description: 'Run a command'}}),
    allowShell: ['--allow-tool=shell'],
    trustFolder: user => user.append('~/.copilot/config.json', JSON.stringify({trustedFolders: [user.clone]})),
    session: acpSession,
  },
};

/** Puts a client on a user's PATH. */
export function install(user, client) {
  user.install(client.name, client.program);
  Object.assign(user.env, client.env);
  for (const [name, text] of Object.entries(client.files ?? {})) user.append(name, text);
}

/** Starts a model that takes these steps. Returns what it hears, and the command that runs a client against it. */
async function withModel(t, user, client, steps) {
  const {url, heard} = await model(t, steps), {env, args = []} = client.connect(url);
  Object.assign(user.env, env);
  return {heard, command: [client.name, ...args]};
}

/** Runs one prompt, and returns what the model heard at each step and what the client printed. */
export async function converse(t, user, client, steps, args = []) {
  const {heard, command} = await withModel(t, user, client, steps);
  return {heard, ...await user.run(...command, ...args, ...client.onePrompt)};
}

/** Starts a client that stays running. Returns what the model hears, and a function that runs a prompt to the end of its turn. */
export async function openSession(t, user, client, steps) {
  const {heard, command} = await withModel(t, user, client, steps);
  return {heard, prompt: await client.session((...args) => talk(user.start(...command, ...args)), user.clone)};
}

/** Does what a user does under /hooks in Codex. */
async function trustCodexHooks(t, user) {
  const {command} = await withModel(t, user, clients.Codex, []);
  const {call, close} = await appServer((...args) => talk(user.start(...command, ...args)));
  const hooks = (await call('hooks/list', {cwds: [user.clone]})).data.flatMap(folder => folder.hooks);
  await close();
  for (const {key, currentHash} of hooks) {
    const entry = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    if (!user.read('~/.codex/config.toml').includes(entry)) user.append('~/.codex/config.toml', entry);
  }
}

/** Opens a session over the Agent Client Protocol, as an editor does. */
async function acpSession(start, cwd) {
  const {call} = start('--acp');
  await call('initialize', {protocolVersion: 1});
  const {sessionId} = await call('session/new', {cwd, mcpServers: []});
  return text => call('session/prompt', {sessionId, prompt: [{type: 'text', text}]});
}

async function appServer(start) {
  const server = start('app-server');
  await server.call('initialize', {clientInfo: {name: 'interop', version: '1'}});
  return server;
}

/** Exchanges lines of JSON with a program. `call` makes a request of JSON-RPC, and returns its result. */
function talk(child) {
  let calls = 0, stderr = '';
  child.stderr.on('data', chunk => stderr += chunk);
  const printed = follow(child.stdout);
  const send = message => child.stdin.write(`${JSON.stringify(message)}\n`);
  const receive = pattern => printed(pattern).catch(error => assert.fail(`${error.message}\n${stderr}`));
  async function call(method, params) {
    const id = `call-${++calls}`;
    send({jsonrpc: '2.0', id, method, params});
    const reply = await receive(new RegExp(`"id":"${id}"`));
    return JSON.parse(reply).result ?? assert.fail(reply);
  }
  function close() {
    child.stdin.end();
    return once(child, 'close');
  }
  return {send, receive, call, close};
}
