// The official conformance scenarios that apply to a server with one tool. The
// others call fixtures by name (test_simple_text and the like), or need sessions,
// prompts, resources, completion, logging, sampling, elicitation or tasks.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import test from 'node:test';
import {serve, tool} from './harness.mjs';

const scenarios = {
  '2025-11-25': ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'],
  '2026-07-28': [
    'server-stateless', 'tools-list', 'dns-rebinding-protection', 'caching', 'http-header-validation', 'server-sse-multiple-streams',
  ],
};

for (const [revision, names] of Object.entries(scenarios)) {
  for (const name of names) {
    test(`conformance ${revision}: ${name}`, async t => {
      const {status, stdout, stderr} = await tool(t, 'conformance', 'server', '--url', await serve(t, ['--demo']),
        '--spec-version', revision, '--scenario', name, '--expected-failures', join(import.meta.dirname, 'expected-failures.yml'));
      assert.equal(status, 0, stdout + stderr);
      const [count] = stdout.match(/Passed: [1-9].*/) ?? assert.fail(`no check ran: ${stdout}`);
      t.diagnostic(count);
    });
  }
}
