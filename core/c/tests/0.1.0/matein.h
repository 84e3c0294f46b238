/* matein: can a side force mate within n moves? Link with libmatein_c.a.
 *
 * The library allocates nothing and keeps no state. Calls may run on several threads at once,
 * each in memory of its own. */
#ifndef MATEIN_H
#define MATEIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a solving function returns. After an error the text says what is wrong. */
enum {
    MATEIN_OK = 0,
    MATEIN_ERROR_ARGUMENT = 1, /* a null pointer, or a field out of range */
    MATEIN_ERROR_POSITION = 2, /* the position or one of the moves is not valid */
    MATEIN_ERROR_MEMORY = 3,   /* the search is too deep for the memory lent */
    MATEIN_ERROR_INTERNAL = 4  /* a bug in the library */
};

/* Attackers. */
enum { MATEIN_SIDE_TO_MOVE = 0, MATEIN_WHITE = 1, MATEIN_BLACK = 2 };

/* Verdicts, and what `moves` means with each. */
enum {
    MATEIN_UNKNOWN = 0,    /* undecided: there is no mate within `moves` */
    MATEIN_WIN = 1,        /* the attacker mates in `moves`, and fewer do not suffice */
    MATEIN_WIN_WITHIN = 2, /* the attacker mates in at most `moves` */
    MATEIN_NONE = 3        /* the attacker cannot force mate within `moves` */
};

/* Why a verdict is MATEIN_UNKNOWN. */
enum {
    MATEIN_REASON_NONE = 0,
    MATEIN_REASON_NODES = 1,   /* max_nodes was reached */
    MATEIN_REASON_STOP = 2,    /* should_stop said so */
    MATEIN_REASON_CAPACITY = 3 /* a buffer other than the cache was full, or a number too large */
};

/* A position and a question about it. Zero is the default of every field after `position`. */
typedef struct matein_problem {
    /* sizeof(matein_problem), so that later versions can add fields. */
    size_t size;
    /* A FEN for the 8x8 board, an ICN for the infinite one. */
    const char *position;
    /* The moves played since, parted by spaces: "e2e4 e7e5" or "2,2>5,5". */
    const char *moves;
    /* The side that tries to mate. */
    uint32_t attacker;
    /* The most moves that it may make. */
    uint32_t within;
    /* If not 0, the first mate found will do, and need not be the shortest. */
    uint32_t any_mate;
    /* If not 0, the nodes after which the search ends. */
    uint64_t max_nodes;
    /* If not null, called with `context` every thousand nodes or so. Anything but 0 ends the
     * search. It must return: no exception, no longjmp. */
    int (*should_stop)(void *context, uint64_t nodes);
    void *context;
} matein_problem;

typedef struct matein_result {
    uint32_t verdict;
    uint32_t attacker; /* MATEIN_WHITE or MATEIN_BLACK */
    int64_t moves;     /* -1 if nothing at all is proven */
    uint32_t reason;
    uint64_t nodes;
    /* The length of the whole text. If it is not below `text_size`, the text was cut short. */
    size_t text_length;
} matein_result;

/* The least memory, in bytes, for a search `within` so many moves. All that is lent beyond it
 * becomes cache, which saves time. */
size_t matein_board_memory(uint32_t within);
size_t matein_plane_memory(uint32_t within);

/* Solve on the 8x8 board and on the infinite board.
 *
 * `memory` may have any alignment and any contents, and is free again on return. `text` receives,
 * ended by a zero byte, the main line of a win or the message of an error; it may be null.
 * `memory`, `result` and `text` must overlap neither each other nor the problem and its strings. */
int matein_solve_board(const matein_problem *problem, void *memory, size_t memory_size,
                       matein_result *result, char *text, size_t text_size);
int matein_solve_plane(const matein_problem *problem, void *memory, size_t memory_size,
                       matein_result *result, char *text, size_t text_size);

#ifdef __cplusplus
}
#endif

#endif
