// The parts of Node.js's fs, process and path modules that Go's syscall package calls, over a Disk and the terminal.

import {Entry, capacity, folderOf, home, nameOf, resolve as resolveFrom} from "./disk.js";

/** @import {Bytes, Change, Disk} from "./disk.js" */
/** @import {Tty} from "./tty.js" */
/** @typedef {(error: Error | null, result?: unknown) => void} Callback */

const constants = {O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536};

/** @param {string} code @returns {never} */
function fail(code) {
  throw Object.assign(new Error(code), {code});
}

/**
 * Turns a function that returns or throws into one that takes a callback last.
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} work
 * @returns {(...args: [...A, Callback]) => void}
 */
const withCallback = work => (...args) => {
  const callback = /** @type {Callback} */ (args.pop());
  let result;
  try {
    result = work(.../** @type {A} */ (/** @type {unknown} */ (args)));
  } catch (error) {
    callback(error instanceof RangeError ? Object.assign(error, {code: "ENOMEM"}) : /** @type {Error} */ (error));
    return;
  }
  callback(null, result);
};

/**
 * @param {Disk} disk
 * @param {Tty} tty
 * @param {(change: Change) => void} report  is told of each change that the program makes
 */
export function makeSystem(disk, tty, report) {
  const terminal = new Entry("", false), nothing = new Entry("", false);
  const devices = new Map([["/dev/stdout", terminal], ["/dev/stderr", terminal], ["/dev/null", nothing]]);
  const files = new Map([0, 1, 2].map(fd => [fd, {entry: terminal, at: 0, flags: constants.O_RDWR}]));
  let nextDescriptor = 3, current = home;

  /** @param {string} path */
  const resolve = path => resolveFrom(path, current);

  /** @param {Change} made */
  function change(made) {
    disk.apply(made);
    report(made);
  }

  /** @param {string} path */
  const lookUp = path => devices.get(resolve(path)) ?? disk.entries.get(resolve(path));
  /** @param {string} path */
  const find = path => lookUp(path) ?? fail("ENOENT");
  /** @param {number} fd */
  const opened = fd => files.get(fd) ?? fail("EBADF");

  /** Gives the absolute path of a file that can be made. @param {string} path */
  function place(path) {
    return find(folderOf(resolve(path))).isFolder ? resolve(path) : fail("ENOTDIR");
  }

  /** @param {Entry} entry @param {number} size */
  function checkRoom(entry, size) {
    if (disk.used + size - entry.size > capacity) {
      fail("ENOSPC");
    }
  }

  /** @param {Entry} entry */
  function stat(entry) {
    const {inode: ino, size, modified: time, isFolder} = entry;
    const mode = entry === terminal || entry === nothing ? 0o020666 : isFolder ? 0o040755 : 0o100644;
    return {
      dev: 1, ino, mode, nlink: 1, uid: 0, gid: 0, rdev: 0, size, blksize: 4096, blocks: Math.ceil(size / 512),
      atimeMs: time, mtimeMs: time, ctimeMs: time, isDirectory: () => isFolder,
    };
  }

  /** @param {Entry} entry @param {number} size */
  function resize(entry, size) {
    checkRoom(entry, size);
    if (entry.path) {
      change({kind: "resize", path: entry.path, size});
    }
  }

  /** @param {string} path @param {number} flags */
  function open(path, flags) {
    if (fs.forbidden) {
      fail("EPERM");
    }
    if (flags & constants.O_CREAT && !lookUp(path)) {
      change({kind: "put", path: place(path), bytes: new Uint8Array(0)});
    } else if (flags & constants.O_EXCL) {
      fail("EEXIST");
    }
    const entry = find(path);
    if (entry.isFolder && flags & (constants.O_WRONLY | constants.O_RDWR)) {
      fail("EISDIR");
    }
    if (!entry.isFolder && flags & constants.O_DIRECTORY) {
      fail("ENOTDIR");
    }
    if (flags & constants.O_TRUNC) {
      resize(entry, 0);
    }
    files.set(nextDescriptor, {entry, at: 0, flags});
    return nextDescriptor++;
  }

  /** Go always passes the whole of a buffer. @type {(fd: number, to: Bytes, start: 0, length: number, at: number | null) => number} */
  function read(fd, to, _start, length, position) {
    const file = opened(fd), at = position ?? file.at;
    if (file.entry === terminal) {
      return tty.read(to);
    }
    if (file.entry.isFolder || file.flags & constants.O_WRONLY) {
      fail(file.entry.isFolder ? "EISDIR" : "EBADF");
    }
    const bytes = file.entry.bytes.subarray(at, at + length);
    to.set(bytes);
    file.at += position === null ? bytes.length : 0;
    return bytes.length;
  }

  /** @type {(fd: number, bytes: Bytes, position: number | null) => number} */
  function writeFile(fd, bytes, position) {
    const file = opened(fd), {entry, flags} = file;
    const at = flags & constants.O_APPEND ? entry.size : position ?? file.at;
    if (!(flags & (constants.O_WRONLY | constants.O_RDWR))) {
      fail("EBADF");
    }
    checkRoom(entry, Math.max(entry.size, at + bytes.length));
    if (entry.path) {
      change({kind: "write", path: entry.path, at, bytes});
    } else if (entry !== nothing) {
      entry.write(at, bytes);
    }
    file.at = position === null ? at + bytes.length : file.at;
    return bytes.length;
  }

  /** @param {string} from @param {string} to */
  function rename(from, to) {
    const entry = find(from), target = place(to), old = lookUp(to);
    if (!entry.path || folderOf(entry.path) === "/" && entry.isFolder || target.startsWith(entry.path + "/")) {
      fail("EINVAL");
    }
    if (old && old !== entry && (old.isFolder || entry.isFolder)) {
      fail(old.isFolder ? "EISDIR" : "ENOTDIR");
    }
    change({kind: "rename", path: entry.path, to: target});
  }

  /** @param {string} path @param {boolean} isFolder */
  function remove(path, isFolder) {
    const entry = find(path);
    if (entry.isFolder !== isFolder) {
      fail(isFolder ? "ENOTDIR" : "EISDIR");
    }
    if (!entry.path || isFolder && folderOf(entry.path) === "/") {
      fail("EPERM");
    }
    if (isFolder && disk.under(entry.path).length > 0) {
      fail("ENOTEMPTY");
    }
    change({kind: "remove", path: entry.path});
  }

  const ignored = withCallback(() => undefined), unsupported = withCallback(() => fail("ENOSYS"));
  const statPath = withCallback((/** @type {string} */ path) => stat(find(path)));
  const fs = {
    constants,
    /** The program sets this while it runs a bot file or a submission. */
    forbidden: false,
    open: withCallback(open),
    close: withCallback((/** @type {number} */ fd) => void files.delete(fd)),
    read: withCallback(read),
    /** @type {(fd: number, bytes: Bytes, start: 0, length: number, at: number | null, callback: Callback) => void} */
    write(fd, bytes, _start, length, position, callback) {
      if (files.get(fd)?.entry === terminal) {
        tty.write(bytes, () => callback(null, length));
      } else {
        withCallback(writeFile)(fd, bytes, position, callback);
      }
    },
    /** Only the Go runtime calls this, with its dying words, which are of no use to the user. */
    writeSync: () => 0,
    stat: statPath,
    lstat: statPath,
    fstat: withCallback((/** @type {number} */ fd) => stat(opened(fd).entry)),
    ftruncate: withCallback((/** @type {number} */ fd, /** @type {number} */ size) => resize(opened(fd).entry, size)),
    truncate: withCallback((/** @type {string} */ path, /** @type {number} */ size) => resize(find(path), size)),
    mkdir: withCallback((/** @type {string} */ path) => lookUp(path) ? fail("EEXIST") : change({kind: "put", path: place(path), bytes: null})),
    readdir: withCallback((/** @type {string} */ path) =>
      disk.under(resolve(path)).filter(entry => folderOf(entry.path) === resolve(path)).map(entry => nameOf(entry.path))),
    readlink: withCallback((/** @type {string} */ path) => find(path) && fail("EINVAL")),
    rename: withCallback(rename),
    unlink: withCallback((/** @type {string} */ path) => remove(path, false)),
    rmdir: withCallback((/** @type {string} */ path) => remove(path, true)),
    fsync: ignored, chmod: ignored, fchmod: ignored, chown: ignored, fchown: ignored, utimes: ignored,
    link: unsupported, symlink: unsupported,
  };
  const process = {cwd: () => current, chdir: (/** @type {string} */ path) => current = find(path).isFolder ? resolve(path) : fail("ENOTDIR")};
  return {fs, process, path: {resolve}};
}
