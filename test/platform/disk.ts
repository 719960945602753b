// A disk that ignores case, as those of Windows and macOS do, kept in a real folder.
import type NodeFs from 'node:fs';
import type NodePath from 'node:path';

/** `fs`, with the paths that start with `root` read from `folder`. */
export function caselessDisk(fs: typeof NodeFs, path: typeof NodePath, root: string, folder: string) {
  const isOurs = (file: string) => file.toLowerCase().startsWith(root.toLowerCase());
  const onDisk = (file: string) => (!isOurs(file) ? file : file.slice(root.length).split(path.sep).filter(Boolean).reduce((above, name) => {
    const names = fs.statSync(above, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(above) : [];
    return `${above}/${names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name}`;
  }, folder));
  const native = (file: string) => {
    const real = fs.realpathSync(onDisk(file));
    return isOurs(file) ? path.join(root, real.slice(folder.length)) : real;
  };
  const readers = ['statSync', 'lstatSync', 'readdirSync', 'readFileSync', 'existsSync'].map((name) => [name, (file: string, options) => fs[name](onDisk(file), options)]);
  return { ...fs, ...Object.fromEntries(readers), realpathSync: { native } };
}
