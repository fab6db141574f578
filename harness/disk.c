/* Preloaded into a server, this keeps what a disk would hold if the power went now.
 *
 * Each sync of the database or its log copies that file to $SYNCED_FOLDER, as it was when the sync
 * began. Nothing else gets there. The file "checkpoints" there gains a G for each checkpoint that
 * begins while its process holds SQLite's write lock, and a U for each that does not.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* Bytes of the -shm file: https://sqlite.org/walformat.html#wal_locks */
enum { WRITE_LOCK = 120, CHECKPOINT_LOCK = 121 };
/* Like a slow disk's, so that an answer which did not wait for its sync would be well ahead of it. */
enum { SYNC_MICROSECONDS = 3000 };

static int open_kept(const char *name, int flags) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", getenv("SYNCED_FOLDER"), name);
  return open(path, flags | O_CREAT | O_WRONLY | O_CLOEXEC, 0600);
}

static int keep(int file) {
  char link[64], path[PATH_MAX] = "", partial[PATH_MAX], whole[PATH_MAX];
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) < 0) return -1;
  const char *name = strstr(path, "twenty48.sqlite3");
  if (!name || strstr(name, "-journal") || strstr(name, "(deleted)")) return 0;

  int turn = open_kept("turn", 0);
  flock(turn, LOCK_EX);
  int copy = open_kept("partial", O_TRUNC);
  off_t offset = 0;
  while (sendfile(copy, file, &offset, 1 << 24) > 0) {}
  close(copy);
  usleep(SYNC_MICROSECONDS);
  snprintf(partial, sizeof partial, "%s/partial", getenv("SYNCED_FOLDER"));
  snprintf(whole, sizeof whole, "%s/%s", getenv("SYNCED_FOLDER"), name);
  int failed = rename(partial, whole);
  close(turn);
  return failed;
}

int fsync(int file) { return keep(file); }
int fdatasync(int file) { return keep(file); }

static int watch_locks(const char *function, int file, int command, struct flock *lock) {
  static _Atomic int writing;
  int (*real)(int, int, ...) = dlsym(RTLD_NEXT, function);
  int locks = command == F_SETLK && lock->l_len == 1;
  if (locks && lock->l_start == WRITE_LOCK && lock->l_type == F_UNLCK) writing = 0;
  int outcome = real(file, command, lock);
  if (!locks || outcome || lock->l_type != F_WRLCK) return outcome;
  if (lock->l_start == WRITE_LOCK) writing = 1;
  if (lock->l_start == CHECKPOINT_LOCK) {
    int notes = open_kept("checkpoints", O_APPEND);
    if (write(notes, writing ? "G" : "U", 1) != 1) abort();
    close(notes);
  }
  return outcome;
}

#define WATCHED(function)                                                   \
  int function(int file, int command, ...) {                                \
    va_list rest;                                                           \
    va_start(rest, command);                                                \
    struct flock *lock = va_arg(rest, struct flock *);                      \
    va_end(rest);                                                           \
    return watch_locks(#function, file, command, lock);                     \
  }
WATCHED(fcntl)
WATCHED(fcntl64)
