// Reads the entries that the manual gives, so that the tests run the very text that people copy.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';

/** Returns the json and toml blocks under a heading of a page, each with the file that was named last before it. */
export function entries(page, heading) {
  const text = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');
  const section = text.split(/^#+ /m).find(part => part.startsWith(`${heading}\n`)) ?? assert.fail(`${page} has no heading ${heading}`);
  const found = [];
  let file;
  for (const [, block, name] of section.matchAll(/^```(?:json|toml)\n(.*?)^```|`([\w~./-]+\.(?:json|toml))`/gms)) {
    if (block) found.push({file, text: block});
    else file = name;
  }
  return found;
}
