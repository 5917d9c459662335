/* Linked into a static C or C++ program, so that it can fork itself for each case instead of being
   started anew. `warm/native.rs` describes the arguments and the conversation.

   It runs after the C library has started, and before any initialiser of the program's. So that a
   case meets the same memory as a fresh process, it has no globals, keeps its data among its
   arguments, and calls no function. The program may also define `read` or `fork` as it likes. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
#error "only the GNU C library passes the arguments to an initialiser"
#endif

#define INLINE static inline __attribute__((always_inline))

struct room {
    struct rusage used;
    long requests, replies;
    int status, *thread_id;
    char reply[96], request[4097];
};

INLINE long system_call(long number, long a, long b, long c, long d, long e) {
#if defined(__x86_64__)
    register long r10 __asm__("r10") = d, r8 __asm__("r8") = e;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8) : "rcx", "r11", "memory");
    return number;
#elif defined(__aarch64__)
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c, x3 __asm__("x3") = d, x4 __asm__("x4") = e;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4) : "memory");
    return x0;
#else
#error "system calls are not written for this processor"
#endif
}

/* Makes a system call with up to five arguments. */
#define CALL(name, ...) CALL_PADDED(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0)
#define CALL_PADDED(number, a, b, c, d, e, ...) system_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e))

/* Ends the server without an answer if something went wrong. The case is then run fresh. */
INLINE void require(int condition) {
    if (!condition) CALL(exit_group, 1);
}

INLINE char *end_of(char *word) {
    while (*word) word++;
    return word;
}

/* Puts a space and `number` before `text`, and returns the new start. */
INLINE char *prepend(char *text, unsigned long number) {
    do *--text = '0' + number % 10;
    while (number /= 10);
    *--text = ' ';
    return text;
}

INLINE long micros_used(struct room *room, int whose) {
    CALL(getrusage, whose, &room->used);
    struct timeval *user = &room->used.ru_utime, *system = &room->used.ru_stime;
    return (user->tv_sec + system->tv_sec) * 1000000 + user->tv_usec + system->tv_usec;
}

/* Sends `word`, `first`, all the CPU time so far, and the peak of memory in `room->used`. */
INLINE void reply(struct room *room, const char *word, long length, long first) {
    char *end = room->reply + sizeof room->reply;
    char *text = prepend(end, room->used.ru_maxrss * 1024);
    text = prepend(text, micros_used(room, RUSAGE_SELF) + micros_used(room, RUSAGE_CHILDREN));
    text = prepend(text, first);
    while (length) *--text = word[--length];
    CALL(write, room->replies, text, end - text);
}

/* Waits for a request, and takes on its arguments and variables. The server's own arguments lie just
   before the environment, so the former fill their places from the start, the latter from the end. */
INLINE void begin_case(struct room *room, char **argv) {
    long length = CALL(read, room->requests, room->request, sizeof room->request - 1), count = 0;
    if (length <= 4) CALL(kill, CALL(getpid, 0), SIGKILL);
    CALL(close, room->requests);
    CALL(close, room->replies);
    char *word = room->request + 4, *end = room->request + length;
    for (*end = 0; *word; word++) count = count * 10 + *word - '0';
    for (word++; count--; word = end_of(word) + 1) *++argv = word;
    *++argv = 0;
    for (; word <= end; word = end_of(word) + 1) {
        *end_of(word) = '=';
        *--__environ = word;
    }
}

/* Returns at once in an ordinary run, and otherwise only in the process of a case. */
static void serve(int argc, char **argv) {
    if (argc < 6) return;
    const char *given = argv[1], *expected = "--twincheck-fork-server";
    while (*expected && *given == *expected) given++, expected++;
    if (*given || *expected) return;

    struct room *room = (struct room *)((long)(argv[2] + 15) & -16);
    room->requests = CALL(fcntl, 0, F_DUPFD, 3);
    room->replies = CALL(fcntl, 1, F_DUPFD, 3);
    for (int stream = 0; stream < 3; stream++) {
        CALL(close, stream);
        require(CALL(openat, AT_FDCWD, argv[argc - 3 + stream], stream ? O_WRONLY | O_APPEND : O_RDONLY) == stream);
    }
    /* The C library keeps the number of the thread here, and each case has to get its own. */
    room->thread_id = 0;
    CALL(prctl, PR_GET_TID_ADDRESS, &room->thread_id);
    require(CALL(prctl, PR_SET_CHILD_SUBREAPER, 1) == 0);
    CALL(getrusage, RUSAGE_SELF, &room->used);
    reply(room, "ready", 5, 0);
    for (;;) {
        for (int stream = 0; stream < 3; stream++) CALL(lseek, stream, 0, SEEK_SET);
        /* Processors differ in which of the last two arguments is the address. */
        long child = CALL(clone, CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD, 0, 0, room->thread_id, room->thread_id);
        if (!child) break;
        require(child > 0 && CALL(wait4, child, &room->status, 0, &room->used) == child);
        /* Any process that the case has left behind is our child now. */
        require(CALL(wait4, -1, 0, WNOHANG | __WALL) == -ECHILD);
        int status = room->status;
        reply(room, "exit", 4, WIFEXITED(status) ? WEXITSTATUS(status) : 256 + WTERMSIG(status));
    }
    begin_case(room, argv);
}

__attribute__((used, section(".preinit_array"))) static void (*const start)(int, char **) = serve;

int __real_main(int argc, char **argv, char **environment);

/* The linker puts this in the place of `main`, whose `argc` would be that of the server. */
int __wrap_main(int argc, char **argv, char **environment) {
    for (argc = 0; argv[argc];) argc++;
    return __real_main(argc, argv, environment);
}
