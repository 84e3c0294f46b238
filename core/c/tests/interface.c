/* Holds the library to what its header has gained since 0.1.0, whose own test is in that folder.
 * It is run with the folder of the golden proofs. Buffers come from malloc at their exact sizes, so
 * that valgrind sees any byte used beyond them or before it is written. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "matein.h"

#define ROOK "k7/8/2K5/8/8/8/8/7R w - - 0 1"
#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
#define X_FEN "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1"
#define CLASSIC "k1K5/8/8/8/8/8/7P/6B1 w - -"
#define BATTERY "k0,0|R-1,5|R1,6|B0,8|R0,20"
#define FENCED "w 1,8,1,8 K1,1|R2,2|k8,8"
#define PLENTY 300000
#define PROBLEM(...) (&(matein_problem){.size = sizeof(matein_problem), .position = __VA_ARGS__})
#define OUT &result, text, sizeof text

static matein_result result;
static char text[2048];

typedef int searcher(const matein_problem *, void *, size_t, matein_result *, char *, size_t);

static int run(searcher *search, const matein_problem *problem) {
    void *memory = malloc(PLENTY);
    int status = search(problem, memory, PLENTY, OUT);
    free(memory);
    return status;
}

static int wins_in(int status, int64_t moves) {
    return status == MATEIN_OK && result.verdict == MATEIN_WIN && result.moves == moves;
}

static int fails(int status) { return status == MATEIN_OK && result.verdict == MATEIN_NONE; }

static int counts(int status, uint64_t count) {
    return status == MATEIN_OK && result.reason == MATEIN_REASON_NONE && result.count == count;
}

static int ends_for(int status, uint32_t reason) {
    return status == MATEIN_OK && result.reason == reason;
}

static int is_misuse(int status, const char *message) {
    return status == MATEIN_ERROR_ARGUMENT && strstr(text, message) && result.count == 0;
}

static int at_once(void *calls, uint64_t nodes) {
    (void)nodes;
    return ++*(int *)calls == 1;
}

static void the_versions_agree(void) {
    sprintf(text, "%d.%d.%d", MATEIN_VERSION_MAJOR, MATEIN_VERSION_MINOR, MATEIN_VERSION_PATCH);
    assert(strcmp(text, MATEIN_VERSION) == 0 && strcmp(matein_version(), MATEIN_VERSION) == 0);
}

static void dropped_flags_are_named(void) {
    assert(fails(run(matein_solve_board, PROBLEM(X_FEN, .within = 1))));
    assert(strcmp(result.warning, "dropped impossible castling flags K") == 0);
    assert(run(matein_solve_board, PROBLEM(X_FEN, .moves = "g1f1 e2e4")) == MATEIN_ERROR_POSITION);
    assert(*result.warning);
    assert(wins_in(run(matein_solve_board, PROBLEM(X_FEN, .within = 1, .flags = MATEIN_CHESS960)), 1));
    assert(strcmp(text, "g1h1") == 0 && result.count == 1 && *result.warning == '\0');
    assert(counts(matein_moves_board(PROBLEM("k7/8/8/8/8/8/8/K7 w - e6"), OUT), 3));
    assert(strstr(result.warning, "en passant square e6"));
}

static void draw_claims_can_be_switched_off(void) {
    matein_problem *late = PROBLEM("k7/8/2K5/8/8/8/8/7R w - - 99 80", .within = 2);
    assert(fails(run(matein_solve_board, late)));
    late->flags = MATEIN_NO_DRAW_CLAIMS;
    assert(wins_in(run(matein_solve_board, late), 2));
    late->flags = 4;
    assert(is_misuse(run(matein_solve_board, late), "unknown flag"));
    assert(is_misuse(run(matein_solve_plane, PROBLEM(FENCED, .flags = MATEIN_CHESS960)), "ICN"));
}

static void root_moves_restrict_the_verdict(void) {
    matein_problem *p = PROBLEM(ROOK, .within = 3, .root_moves = "h1h2\nh1h2 h1b1");
    assert(wins_in(run(matein_solve_board, p), 3) && strncmp(text, "h1h2 ", 5) == 0);
    assert(counts(run(matein_keys_board, p), 1) && strcmp(text, "h1h2 3\n") == 0);
    p->root_moves = "c6b6 h1g2";
    assert(run(matein_solve_board, p) == MATEIN_ERROR_POSITION && strstr(text, "'h1g2'"));
    p = PROBLEM("w " BATTERY, .within = 1, .root_moves = "0,20>0,21");
    assert(fails(run(matein_solve_plane, p)));
    p->root_moves = "0,20>0,21 0,8>100,108";
    assert(counts(run(matein_keys_plane, p), 1) && strcmp(text, "0,8>100,108 1\n") == 0);

    char many[257 * 16], *end = many;
    for (int y = 21; y < 21 + 257; y++) end += sprintf(end, "0,20>0,%d ", y);
    p->root_moves = many;
    assert(is_misuse(run(matein_solve_plane, p), "more than 256"));
}

static void the_other_goals_are_reached(void) {
    matein_problem *p = PROBLEM("k7/8/2K5/8/8/8/8/1R6 w - -", .within = 1);
    assert(fails(run(matein_solve_board, p)));
    p->goal = MATEIN_GOAL_STALEMATE;
    assert(wins_in(run(matein_keys_board, p), 1) && strcmp(text, "b1b7 1\n") == 0);
    p = PROBLEM("w K20,4|Q2,2|R5,3|k6,4", .within = 1, .goal = MATEIN_GOAL_DRAW);
    assert(is_misuse(run(matein_solve_plane, p), "needs problem.repetition"));
    p->repetition = 4;
    assert(wins_in(run(matein_solve_plane, p), 1));
    p->position = "6k1/6p1/8/7Q/8/2q5/r7/7K w - -";
    assert(wins_in(run(matein_solve_board, p), 0));
    p->repetition = 65;
    assert(ends_for(run(matein_solve_board, p), MATEIN_REASON_CAPACITY));
    p->goal = MATEIN_GOAL_MATE;
    assert(is_misuse(run(matein_solve_board, p), "belongs to"));
    p->goal = 3;
    assert(is_misuse(run(matein_solve_board, p), "not a goal"));
}

static void keys_are_all_listed_or_the_list_says_why_not(void) {
    matein_problem *p = PROBLEM(ROOK, .within = 3);
    assert(counts(run(matein_keys_board, p), 12) && wins_in(MATEIN_OK, 2));
    assert(strstr(text, "c6b6 2\n") && strstr(text, "c6c7 2\n") && strstr(text, "h1h8 3\n"));
    for (uint64_t all = result.nodes, part = 1; part < 16; part++) {
        p->max_nodes = all * part / 16;
        int status = run(matein_keys_board, p);
        assert(counts(status, 12) || ends_for(status, MATEIN_REASON_NODES));
        assert(part > 8 || result.count < 12);
    }
    p = PROBLEM(ROOK, .moves = "c6b6", .attacker = MATEIN_WHITE, .within = 3);
    assert(counts(run(matein_keys_board, p), 0) && wins_in(MATEIN_OK, 1));

    assert(counts(run(matein_keys_plane, PROBLEM("w " BATTERY, .within = 1)), 4));
    assert(strstr(text, "0,8>1,9 1 1,1\n"));
    assert(counts(run(matein_keys_plane, PROBLEM("w -9,9,-9,30 " BATTERY, .within = 1)), 4));
    assert(strstr(text, "0,8>1,9 1 1,1 9,17\n"));
}

static void a_kept_cache_saves_work_and_changes_no_verdict(void) {
    char *block = malloc(PLENTY + 1);
    assert(!matein_cache_init(block, 8) && !matein_cache_init(NULL, PLENTY));
    assert(matein_cache_init(block + 1, 4096));
    matein_problem *p = PROBLEM(KIWIPETE, .within = 3, .cache = matein_cache_init(block + 1, PLENTY));
    assert(fails(run(matein_solve_board, p)));
    uint64_t cold = result.nodes;
    assert(fails(run(matein_solve_board, p)) && 10 * result.nodes < cold);
    p->position = "k7/8/2K5/8/8/8/8/7R w - - 99 80";
    for (int round = 0; round < 2; round++) {
        p->flags = MATEIN_NO_DRAW_CLAIMS;
        assert(wins_in(run(matein_solve_board, p), 2));
        p->flags = 0;
        assert(fails(run(matein_solve_board, p)));
    }
    free(block);
}

static void moves_are_listed_and_counted(void) {
    assert(counts(matein_moves_board(PROBLEM(KIWIPETE), OUT), 48) && strstr(text, "e1g1\n"));
    assert(result.text_length == 48 * 5 && result.verdict == MATEIN_UNKNOWN);
    assert(counts(matein_moves_board(PROBLEM(ROOK, .moves = "c6b6 a8b8 h1h8"), OUT), 0) && !*text);
    assert(counts(matein_moves_plane(PROBLEM(FENCED), OUT), 16) && strstr(text, "2,2>2,8\n"));
    assert(ends_for(matein_moves_plane(PROBLEM("w " BATTERY), OUT), MATEIN_REASON_CAPACITY));
    assert(result.count == 10000 && result.text_length > sizeof text);

    static const uint64_t published[] = {1, 48, 2039, 97862, 4085603};
    for (uint32_t depth = 0; depth < 5; depth++)
        assert(counts(matein_perft_board(PROBLEM(KIWIPETE), depth, OUT), published[depth]));
    assert(counts(matein_perft_board(PROBLEM(KIWIPETE), 2, OUT), 2039) && strstr(text, "e1g1 43\n"));
    assert(matein_perft_board(PROBLEM("7k/8/8/8/8/8/1R6/K7 w - -"), 5, OUT) == MATEIN_OK);
    uint64_t on_board = result.count;
    assert(counts(matein_perft_plane(PROBLEM(FENCED), 5, OUT), on_board));
    assert(ends_for(matein_perft_plane(PROBLEM("w " BATTERY), 1, OUT), MATEIN_REASON_CAPACITY));
    assert(ends_for(matein_perft_board(PROBLEM(KIWIPETE, .max_nodes = 9), 32, OUT), MATEIN_REASON_NODES));
    assert(is_misuse(matein_perft_board(PROBLEM(KIWIPETE), 33, OUT), "32 at most"));
}

static void moves_are_taken_back(void) {
    char *memory = malloc(9999);
    assert(counts(matein_retractions(PROBLEM(CLASSIC), 1, NULL, 0, OUT), 5));
    assert(counts(matein_retractions(PROBLEM(CLASSIC), 4, memory, 9999, OUT), 1));
    assert(strcmp(text, "a7a8xN\n") == 0);
    assert(counts(matein_retractions(PROBLEM("k7/8/8/8/4P3/8/8/K7 b - e3"), 1, NULL, 0, OUT), 1));
    assert(strcmp(text, "e2e4\n") == 0);
    int calls = 0;
    matein_problem *p = PROBLEM(CLASSIC, .should_stop = at_once, .context = &calls);
    assert(ends_for(matein_retractions(p, 4, NULL, 0, OUT), MATEIN_REASON_STOP) && calls == 1);
    assert(is_misuse(matein_retractions(p, 0, NULL, 0, OUT), "plies"));
    free(memory);
}

/* Checks a golden proof, after seeing that it fails when damaged or short of memory. */
static matein_claim verified(const char *folder, const char *name) {
    char proof[512];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "rb");
    assert(file);
    size_t size = fread(proof, 1, sizeof proof, file), needed = matein_verify_memory(proof, size);
    fclose(file);
    char *block = malloc(needed + 1), *memory = block + 1;
    matein_claim claim = {.size = 0};
#define VERIFY(size, lent) matein_verify(proof, size, memory, lent, &claim, text, sizeof text)
    assert(VERIFY(size, needed) == MATEIN_ERROR_ARGUMENT);
    claim.size = sizeof claim;
    assert(VERIFY(size, needed - 1) == MATEIN_ERROR_MEMORY);
    assert(VERIFY(size - 1, needed) == MATEIN_ERROR_PROOF && !matein_verify_memory(proof, size - 1));
    proof[size - 6] ^= 1;
    assert(VERIFY(size, needed) == MATEIN_ERROR_PROOF && claim.verdict == MATEIN_UNKNOWN);
    proof[size - 6] ^= 1;
    assert(VERIFY(size, needed) == MATEIN_OK && claim.text_length == strlen(text));
    free(block);
    return claim;
}

static void proofs_are_checked(const char *folder) {
    matein_claim claim = verified(folder, "win-1.proof");
    assert(claim.verdict == MATEIN_WIN_WITHIN && claim.attacker == MATEIN_WHITE && claim.moves == 2);
    assert(!claim.on_plane && strcmp(text, "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1") == 0);
    claim = verified(folder, "none-1.proof");
    assert(claim.verdict == MATEIN_NONE && claim.flags == 0 && strstr(text, " 60 moves b5b4 a1b1"));
    claim = verified(folder, "plane-1.proof");
    assert(claim.on_plane && claim.moves == 4 && strncmp(text, "w k0,0|", 7) == 0);
}

int main(int argc, char **argv) {
    assert(argc == 2);
    the_versions_agree();
    dropped_flags_are_named();
    draw_claims_can_be_switched_off();
    root_moves_restrict_the_verdict();
    the_other_goals_are_reached();
    keys_are_all_listed_or_the_list_says_why_not();
    a_kept_cache_saves_work_and_changes_no_verdict();
    moves_are_listed_and_counted();
    moves_are_taken_back();
    proofs_are_checked(argv[1]);
    return 0;
}
