import { isBuiltin } from 'node:module';
import type { Language } from './languages';

const oneOf = (names: string): ((name: string) => boolean) => {
  const set = new Set(names.split(/\s+/));
  return (name) => set.has(name);
};

const python = oneOf(`__future__ __main__ _thread abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64
  bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib
  dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc
  getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib imghdr imp importlib inspect io ipaddress itertools
  json keyword lib2to3 linecache locale logging lzma mailbox marshal math mimetypes mmap modulefinder msvcrt multiprocessing netrc nntplib
  ntpath numbers opcode operator optparse os pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint
  profile pstats pty pwd py_compile pyclbr pydoc queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select
  selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver sqlite3 ssl stat statistics string stringprep struct
  subprocess symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap threading time timeit tkinter token tokenize
  tomllib trace traceback tracemalloc tty turtle types typing unicodedata unittest urllib uuid venv warnings wave weakref webbrowser winreg
  winsound wsgiref xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`);

const ruby = oneOf(`English abbrev base64 benchmark bigdecimal bundler cgi coverage csv date delegate digest drb erb etc fcntl fiber
  fileutils find forwardable getoptlong io ipaddr irb json logger matrix minitest monitor net objspace observer open-uri open3 openssl
  optparse ostruct pathname pp prettyprint prime pstore psych pty rake rbconfig readline resolv rexml ripper rubygems securerandom set
  shellwords singleton socket stringio strscan syslog tempfile test time timeout tmpdir tsort uri weakref yaml zlib`);

const node = (name: string): boolean => isBuiltin(name) || /^(node:|bun\b|deno\b|jsr:@std|@std\/|vscode$)/.test(name);
const jvm = (name: string): boolean => /^(javax?|jdk|kotlin|scala|android|com\.sun|org\.w3c|org\.xml)\./.test(name);

/** Whether a package comes with its language. Languages without a row cannot be told apart. */
export const IS_STANDARD: Partial<Record<Language, (name: string) => boolean>> = {
  js: node, ts: node, tsx: node, python, ruby, java: jvm, kotlin: jvm, scala: jvm,
  html: () => false,
  go: (name) => !/^[^/]*\./.test(name),
  rust: oneOf('std core alloc proc_macro test'),
};
