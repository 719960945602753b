// npm runs this before it packs the project, and when it installs it from a folder or a git URL.
import fs from 'node:fs';
import path from 'node:path';
import { installDependencies, node, ROOT, WINDOWS } from './run.mjs';

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone, and hands --global down to it. That links the global package to the clone,
 * so npm would then unpack us through the link and delete the clone. This is run again after that inner install, and takes the link away.
 */
function unlinkClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: isInnerInstall } = process.env;
  if (!prefix || isInnerInstall || !/_cacache[/\\]tmp[/\\]git-clone/.test(ROOT)) return;
  const installed = path.join(prefix, WINDOWS ? '' : 'lib', 'node_modules', name);
  if (!fs.existsSync(installed) || fs.realpathSync(installed) !== ROOT) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

installDependencies();
node(['esbuild.config.mjs']);
unlinkClone();
