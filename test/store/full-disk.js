// Loaded ahead of a server, in each of its threads. While the file FULL_DISK exists, writes to the paths that hold its
// text fail as they do on a full disk. Linux only.
import fs from 'node:fs';

const { writeSync } = fs;
fs.writeSync = (descriptor, ...rest) => {
  const part = fs.existsSync(process.env.FULL_DISK) && fs.readFileSync(process.env.FULL_DISK, 'utf8');
  if (part && fs.readlinkSync(`/proc/self/fd/${descriptor}`).includes(part)) {
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  }
  return writeSync(descriptor, ...rest);
};
