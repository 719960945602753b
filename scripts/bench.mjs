// `npm run bench [PART...]`
import { build, installDependencies, node } from './run.mjs';

try {
  installDependencies();
  build();
  node(['node_modules/tsx/dist/cli.mjs', 'bench/speed/main.ts', ...process.argv.slice(2)]);
} catch (error) {
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
