// npm runs this before it packs the project, and when it installs it from a folder or a git URL.
import { installDependencies, node } from './run.mjs';

installDependencies();
node(['esbuild.config.mjs']);
