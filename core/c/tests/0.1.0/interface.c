/* Holds the library to its header. Buffers come from malloc at their exact sizes, so that valgrind
 * sees any byte used beyond them or before it is written. */
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "matein.h"

#define MORPHY "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
#define INITIAL "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define FAR "w k0,0|R2,-3|Q-999999999998,-999999999995|R1,-1"
#define FIGURE "w K20,4|Q2,2|R5,3|k6,4"
#define PLENTY 300000

static matein_result result;
static char text[512];

static matein_problem problem(const char *position, uint32_t within) {
    return (matein_problem){.size = sizeof(matein_problem), .position = position, .within = within};
}

/* Solves in `size` bytes that start `offset` after an aligned address. */
static int solve(matein_problem p, size_t size, size_t offset) {
    char *block = malloc(size + offset);
    int status = (strchr(p.position, ',') ? matein_solve_plane : matein_solve_board)(
        &p, block + offset, size, &result, text, sizeof text);
    free(block);
    assert(result.text_length == strlen(text));
    return status;
}

static int is(uint32_t verdict, uint32_t attacker, int64_t moves) {
    return result.verdict == verdict && result.attacker == attacker && result.moves == moves;
}

static void the_least_memory_suffices_at_any_address(void) {
    for (size_t offset = 0; offset < 64; offset += 9) {
        assert(solve(problem(MORPHY, 2), matein_board_memory(2), offset) == MATEIN_OK);
        assert(is(MATEIN_WIN, MATEIN_WHITE, 2) && result.reason == MATEIN_REASON_NONE);
        assert(strncmp(text, "a1a6 ", 5) == 0 && strlen(text) == 14);
        assert(solve(problem(INITIAL, 3), matein_board_memory(3) + 9 * offset, offset) == MATEIN_OK);
        assert(is(MATEIN_NONE, MATEIN_WHITE, 3) && result.nodes > 0 && *text == '\0');
        assert(solve(problem(FAR, 3), matein_plane_memory(3), offset) == MATEIN_OK);
        assert(is(MATEIN_WIN, MATEIN_WHITE, 3) && strstr(text, ">-999999999998,999999999998 "));
    }
}

static void too_deep_a_search_is_refused(void) {
    assert(solve(problem(MORPHY, 2), matein_board_memory(2) - 1, 0) == MATEIN_ERROR_MEMORY);
    assert(solve(problem(FAR, 3), matein_plane_memory(3) - 1, 0) == MATEIN_ERROR_MEMORY);
    assert(solve(problem(MORPHY, UINT32_MAX), 9999, 0) == MATEIN_ERROR_MEMORY);
    assert(strstr(text, "9999 were lent") && result.verdict == MATEIN_UNKNOWN && result.moves < 0);
}

static void history_and_attacker_count(void) {
    matein_problem p = problem(MORPHY, 2);
    p.moves = "a1a6 b8c7 a6a1 c7b8 a1a6 b8c7 a6a1 c7b8";
    assert(solve(p, PLENTY, 0) == MATEIN_OK && is(MATEIN_NONE, MATEIN_WHITE, 2));
    p.moves = "a1a6";
    assert(solve(p, PLENTY, 0) == MATEIN_OK && is(MATEIN_NONE, MATEIN_BLACK, 2));
    p.attacker = MATEIN_WHITE;
    assert(solve(p, PLENTY, 0) == MATEIN_OK && is(MATEIN_WIN, MATEIN_WHITE, 1));
    p = problem(FAR, 2);
    p.moves = "-999999999998,-999999999995>-999999999998,999999999998";
    p.attacker = MATEIN_WHITE;
    assert(solve(p, PLENTY, 0) == MATEIN_OK && is(MATEIN_WIN, MATEIN_WHITE, 2));
    p = problem("8/8/8/4k3/8/8/8/RQ2K3 w - - 0 1", 12);
    p.any_mate = 1;
    assert(solve(p, 4 * PLENTY, 0) == MATEIN_OK && result.moves <= 12);
    assert(result.verdict == MATEIN_WIN_WITHIN || result.verdict == MATEIN_WIN);
}

static void borders_and_promotion_count(void) {
    assert(solve(problem("w 1 (8|1) 1,8,1,8 K7,6|P1,7|k8,8", 2), PLENTY, 0) == MATEIN_OK);
    assert(is(MATEIN_WIN, MATEIN_WHITE, 1) && strncmp(text, "1,7>1,8=", 8) == 0);
}

static int on_third_call(void *calls, uint64_t nodes) {
    (void)nodes;
    return ++*(int *)calls == 3;
}

static void limits_end_a_search(const char *position) {
    matein_problem p = problem(position, 12);
    p.max_nodes = 3000;
    assert(solve(p, PLENTY, 0) == MATEIN_OK && result.verdict == MATEIN_UNKNOWN);
    assert(result.reason == MATEIN_REASON_NODES && result.nodes >= 3000 && result.moves >= 1);
    int calls = 0;
    p = problem(position, 12);
    p.should_stop = on_third_call;
    p.context = &calls;
    assert(solve(p, PLENTY, 0) == MATEIN_OK && result.verdict == MATEIN_UNKNOWN);
    assert(result.reason == MATEIN_REASON_STOP && calls == 3);
}

static void refused(const char *position, const char *moves, const char *message) {
    matein_problem p = problem(position, 1);
    p.moves = moves;
    assert(solve(p, PLENTY, 0) == MATEIN_ERROR_POSITION && strstr(text, message));
}

static void bad_input_is_named(void) {
    refused("4k3/8/8/8/8/8/8/8 w - - 0 1", NULL, "white king is missing");
    refused("\xff", NULL, "problem.position is not UTF-8");
    refused(MORPHY, "\xff", "problem.moves is not UTF-8");
    refused(MORPHY, "a1a6 a6a1", "bad move 'a6a1'");
    refused("w K0,0|k0,0", NULL, "bad ICN");
    refused(FIGURE, "2,2>3,4", "bad move '2,2>3,4'");
    refused(FIGURE, "e2e4", "bad move 'e2e4'");

    matein_problem p = problem(MORPHY, 1);
    assert(matein_solve_board(NULL, NULL, 0, &result, NULL, 0) == MATEIN_ERROR_ARGUMENT);
    assert(matein_solve_board(&p, NULL, 0, NULL, NULL, 9) == MATEIN_ERROR_ARGUMENT);
    assert(matein_solve_board(&p, NULL, PLENTY, &result, NULL, 0) == MATEIN_ERROR_MEMORY);
    p.attacker = 3;
    assert(solve(p, PLENTY, 0) == MATEIN_ERROR_ARGUMENT && strstr(text, "attacker"));
    p.size = 0;
    assert(solve(p, PLENTY, 0) == MATEIN_ERROR_ARGUMENT && strstr(text, "size"));
    p = problem(NULL, 1);
    assert(matein_solve_plane(&p, NULL, 0, &result, NULL, 0) == MATEIN_ERROR_ARGUMENT);
}

static void short_text_is_cut_and_counted(void) {
    matein_problem p = problem(MORPHY, 2);
    char *memory = malloc(PLENTY), *key = malloc(5);
    assert(matein_solve_board(&p, memory, PLENTY, &result, key, 5) == MATEIN_OK);
    assert(strcmp(key, "a1a6") == 0 && result.text_length == 14);
    free(key);
    free(memory);
}

int main(void) {
    the_least_memory_suffices_at_any_address();
    too_deep_a_search_is_refused();
    history_and_attacker_count();
    borders_and_promotion_count();
    limits_end_a_search(INITIAL);
    limits_end_a_search(FIGURE);
    bad_input_is_named();
    short_text_is_cut_and_counted();
    return 0;
}
