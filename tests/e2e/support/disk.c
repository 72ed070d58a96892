/* Preloaded into a server, it asks the test behind the socket `disk.sock` to do each sync. */
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int ask(const char *call, int file) {
  char link[64], path[PATH_MAX] = "", thread[16] = "", answer = 'n';
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) < 0) return -1;
  pthread_getname_np(pthread_self(), thread, sizeof thread);
  struct sockaddr_un address = {AF_UNIX, "disk.sock"};
  int test = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(test, (struct sockaddr *)&address, sizeof address) == 0) {
    dprintf(test, "%s\t%s\t%s\n", call, thread, path);
    if (read(test, &answer, 1) != 1) answer = 'n';
  }
  close(test);
  errno = EIO;
  return answer == 'y' ? 0 : -1;
}

int fdatasync(int file) { return ask("file", file); }
int fsync(int file) { return ask("file", file); }
int syncfs(int file) { return ask("all", file); }
