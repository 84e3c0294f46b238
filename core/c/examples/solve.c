/* Solves one problem in a static buffer:  solve "k7/8/2K5/8/8/8/8/7R w - - 0 1" 2 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "matein.h"

static unsigned char memory[1 << 20];

int main(int argc, char **argv) {
    static const char *const verdicts[] = {"unknown", "win", "win-within", "none"};
    char *end = NULL;
    unsigned long long within = argc == 3 ? strtoull(argv[2], &end, 10) : 0;
    if (argc != 3 || end == argv[2] || *end != '\0' || within > UINT32_MAX) {
        fputs("usage: solve FEN|ICN MOVES\n", stderr);
        return 2;
    }

    matein_problem problem = {.size = sizeof problem, .position = argv[1]};
    problem.within = (uint32_t)within;
    matein_result result;
    char text[4096];
    int status =
        strchr(problem.position, ',')
            ? matein_solve_plane(&problem, memory, sizeof memory, &result, text, sizeof text)
            : matein_solve_board(&problem, memory, sizeof memory, &result, text, sizeof text);
    if (status != MATEIN_OK) {
        fprintf(stderr, "error: %s\n", text);
        return 2;
    }
    if (*result.warning) fprintf(stderr, "warning: %s\n", result.warning);
    printf("%s %s %" PRId64 "%s%s\n", verdicts[result.verdict],
           result.attacker == MATEIN_WHITE ? "white" : "black", result.moves, *text ? ": " : "",
           text);
    return result.verdict == MATEIN_UNKNOWN ? 3 : 0;
}
