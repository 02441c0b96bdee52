/* Linked into a C or C++ program, this saves loading it anew for each run.
 *
 * It runs before any of the user's code, static initialisers included, and before the C library has
 * touched a stream. If standard output is a socket, the process stays here, and copies itself for
 * each message. A copy takes its streams, its folder and its arguments from the message, and goes on
 * as if it had just been loaded. It is a child of whoever started the server, who gets its id, and
 * measures it like any other.
 *
 * It is written in what all dialects of both languages share, and calls nothing of C but `syscall`,
 * since the user's program may have a `read` or a `close` of its own. */
#include <linux/prctl.h>
#include <linux/sched.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if !defined(__GLIBC__) || defined(__s390__)
#error "the fork server needs .preinit_array, and the usual order of arguments to clone"
#endif

/* `std::locale::classic`, if the program has it. Its tables are a good part of a small run. */
extern void *classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));

static void serve(int count, char **arguments) {
    int *thread_id = 0, type = 0;
    socklen_t length = sizeof type;
    if (syscall(SYS_getsockopt, 1L, (long)SOL_SOCKET, (long)SO_TYPE, &type, &length) != 0) return;
    /* Where the C library keeps the id that a copy must correct. */
    if (syscall(SYS_prctl, (long)PR_GET_TID_ADDRESS, &thread_id) != 0) thread_id = 0;
    if (classic_locale) classic_locale();

    while (thread_id) {
        static union { long alignment; int words[CMSG_SPACE(4 * sizeof(int)) / sizeof(int)]; } control;
        /* Standard input, output and error, and the working folder. */
        const int *files = control.words + CMSG_LEN(0) / sizeof(int);
        static struct msghdr message;
        static struct iovec data;
        /* A zero, and then as many arguments as the server has, each ended by a zero. */
        static char words[4096];
        char *word = words;
        long index;
        int copy;

        data.iov_base = words;
        data.iov_len = sizeof words;
        message.msg_iov = &data;
        message.msg_iovlen = 1;
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
        if (syscall(SYS_recvmsg, 1L, &message, 0L) < 1 || message.msg_flags != 0) break;

        copy = (int)syscall(SYS_clone, (long)(CLONE_PARENT | SIGCHLD), 0L, 0L, 0L, 0L);
        if (copy == 0) {
            *thread_id = (int)syscall(SYS_set_tid_address, thread_id);
            syscall(SYS_setpgid, 0L, 0L);
            syscall(SYS_fchdir, (long)files[3]);
            for (index = 0; index < 3; index++) syscall(SYS_dup3, (long)files[index], index, 0L);
            for (index = 1; index < count; index++) {
                while (*(volatile char *)word++) {}
                arguments[index] = word;
            }
        }
        for (index = 0; index < 4; index++) syscall(SYS_close, (long)files[index]);
        if (copy == 0) return;
        syscall(SYS_write, 1L, &copy, sizeof copy);
    }
    syscall(SYS_exit_group, 0L);
}

__attribute__((used, section(".preinit_array"))) static void (*before_all_else)(int, char **) = serve;
