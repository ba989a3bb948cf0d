/* Runs a command as if the kernel lacked some system calls: without CALL... -- COMMAND...
 * A CALL is a number. NUMBER:FIRST stands for that call only when its first argument is FIRST. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#define LOAD(field) (struct sock_filter) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define UNLESS(value, skipped) (struct sock_filter) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skipped)

int main(int count, char **words) {
    struct sock_filter rules[64];
    int used = 0, at = 1;
    for (; at < count && used < 58 && strcmp(words[at], "--"); at++) {
        const char *first = strchr(words[at], ':');
        rules[used++] = LOAD(nr);
        rules[used++] = UNLESS(atoi(words[at]), first ? 3 : 1);
        if (first) {
            rules[used++] = LOAD(args);
            rules[used++] = UNLESS(atoi(first + 1), 1);
        }
        rules[used++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS);
    }
    rules[used++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    struct sock_fprog filter = {used, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 125;
    execvp(words[at + 1], words + at + 1);
    return 126;
}
