/* matein: can a side force mate within n moves? Link with libmatein_c, static or shared.
 *
 * The library allocates nothing and keeps no state of its own. Calls may run on several threads at
 * once, each in memory of its own. */
#ifndef MATEIN_H
#define MATEIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this header. A library of the same or any later version will do. */
#define MATEIN_VERSION "0.1.0"
#define MATEIN_VERSION_MAJOR 0
#define MATEIN_VERSION_MINOR 1
#define MATEIN_VERSION_PATCH 0

/* The version of the library, in the form of MATEIN_VERSION. */
const char *matein_version(void);

/* What a function returns. After an error the text says what is wrong. */
enum {
    MATEIN_OK = 0,
    MATEIN_ERROR_ARGUMENT = 1, /* a null pointer, or a field out of range */
    MATEIN_ERROR_POSITION = 2, /* the position or one of the moves is not valid */
    MATEIN_ERROR_MEMORY = 3,   /* too little memory was lent */
    MATEIN_ERROR_INTERNAL = 4, /* a bug in the library */
    MATEIN_ERROR_PROOF = 5     /* the file is no proof of its claim */
};

/* Attackers. */
enum { MATEIN_SIDE_TO_MOVE = 0, MATEIN_WHITE = 1, MATEIN_BLACK = 2 };

/* What the attacker tries to force. Mate satisfies every goal, and with another goal "mate" below
 * means reaching that. Bare metal has only the first. */
enum {
    MATEIN_GOAL_MATE = 0,
    MATEIN_GOAL_STALEMATE = 1, /* the stalemate of either side */
    MATEIN_GOAL_DRAW = 2       /* keeping the play for ever within `repetition` positions */
};

/* Flags, for the 8x8 board only. */
enum {
    MATEIN_CHESS960 = 1,      /* the FEN may be X-FEN, and castling is written as e1h1 */
    MATEIN_NO_DRAW_CLAIMS = 2 /* neither repetition nor the fifty-move rule draws */
};

/* Verdicts, and what `moves` means with each. */
enum {
    MATEIN_UNKNOWN = 0,    /* undecided: there is no mate within `moves` */
    MATEIN_WIN = 1,        /* the attacker mates in `moves`, and fewer do not suffice */
    MATEIN_WIN_WITHIN = 2, /* the attacker mates in at most `moves` */
    MATEIN_NONE = 3        /* the attacker cannot force mate within `moves` */
};

/* Why a verdict is MATEIN_UNKNOWN, or a list is not complete. */
enum {
    MATEIN_REASON_NONE = 0,
    MATEIN_REASON_NODES = 1,   /* max_nodes was reached */
    MATEIN_REASON_STOP = 2,    /* should_stop said so */
    MATEIN_REASON_CAPACITY = 3 /* a buffer other than the cache was full, or a number too large */
};

/* What searches on the 8x8 board have proven, kept between calls. */
typedef struct matein_cache matein_cache;

/* Makes an empty cache in `memory`, which may have any alignment. It must then be neither moved nor
 * written while the cache is in use; there is nothing to free. One cache serves any positions,
 * goals and flags, but one call at a time. Returns null if `size` is too small: 4 KiB suffice. */
matein_cache *matein_cache_init(void *memory, size_t size);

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
    /* If not null or empty, the only moves that the side to move may start with, written as `moves`.
     * The verdict is then about them alone. At most 256; 16 on the infinite board on bare metal. */
    const char *root_moves;
    /* If not null, searches on the 8x8 board use this cache, and make none in their `memory`. */
    matein_cache *cache;
    uint32_t goal;
    /* For MATEIN_GOAL_DRAW only, and then not 0. Above 64, or 32 on the infinite board, the verdict
     * is unknown for capacity. */
    uint32_t repetition;
    uint32_t flags;
} matein_problem;

/* `count` and `warning` are not written if the problem is null or has a wrong size. */
typedef struct matein_result {
    uint32_t verdict;
    uint32_t attacker; /* MATEIN_WHITE or MATEIN_BLACK */
    int64_t moves;     /* -1 if nothing at all is proven */
    uint32_t reason;
    uint64_t nodes;
    /* The length of the whole text. If it is not below `text_size`, the text was cut short. */
    size_t text_length;
    /* The moves of the main line, the lines of a list, or the total of a perft. */
    uint64_t count;
    /* Empty, unless the answer is about a position other than the one given: then it names the
     * impossible castling or en passant flags that were dropped from the FEN. */
    char warning[256];
} matein_result;

/* The least memory, in bytes, for a search `within` so many moves. All that is lent beyond it
 * saves time. */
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

/* The next functions treat their buffers likewise, and write a list to `text`: one item a line, in
 * no particular order, each ended by '\n'. The list is complete only if `result->reason` is
 * MATEIN_REASON_NONE; otherwise its items are right, but not all. */

/* Solve, and then list every first move that wins within `within`, with the least moves that the
 * attacker needs with it: "c6b6 2". There are none unless the attacker is to move.
 *
 * On the infinite board an item may stand for evenly spaced slides. It then goes on with the step
 * between their ends, and the last end if there is one: "0,8>1,9 1 1,1" or "0,8>1,9 1 1,1 5,13".
 * Bare metal lacks matein_keys_plane. */
int matein_keys_board(const matein_problem *problem, void *memory, size_t memory_size,
                      matein_result *result, char *text, size_t text_size);
int matein_keys_plane(const matein_problem *problem, void *memory, size_t memory_size,
                      matein_result *result, char *text, size_t text_size);

/* The next five give no verdict. Of the problem they use the position, its moves and the flags, and
 * perft and retractions also obey max_nodes and should_stop. */

/* List the legal moves. After 10,000, as with a slider on an open ray, the list ends for capacity. */
int matein_moves_board(const matein_problem *problem, matein_result *result, char *text,
                       size_t text_size);
int matein_moves_plane(const matein_problem *problem, matein_result *result, char *text,
                       size_t text_size);

/* Count the sequences of `depth` legal moves, at most 32, and list the count under each first move:
 * "e2e4 600". A position with more than 10,000 moves ends the count for capacity. On the 8x8 board
 * the last three plies are not interrupted. */
int matein_perft_board(const matein_problem *problem, uint32_t depth, matein_result *result,
                       char *text, size_t text_size);
int matein_perft_plane(const matein_problem *problem, uint32_t depth, matein_result *result,
                       char *text, size_t text_size);

/* List the last moves on the 8x8 board from which `plies` in all, 1 to 255, can be taken back. Each
 * is written as the forward move: a7a8, a7a8xN, b7a8=QxR, e5d6ep, e1g1oo, e8c8ooo. `memory` only
 * saves time, and may be null. */
int matein_retractions(const matein_problem *problem, uint32_t plies, void *memory,
                       size_t memory_size, matein_result *result, char *text, size_t text_size);

/* What a proof file proves. */
typedef struct matein_claim {
    size_t size;       /* set this to sizeof(matein_claim) before the call */
    uint32_t verdict;  /* MATEIN_WIN_WITHIN or MATEIN_NONE; MATEIN_UNKNOWN after an error */
    uint32_t attacker; /* MATEIN_WHITE or MATEIN_BLACK */
    uint32_t moves;
    uint32_t on_plane; /* 1 for the infinite board, else 0 */
    uint32_t flags;    /* MATEIN_NO_DRAW_CLAIMS or 0 */
    size_t text_length;
} matein_claim;

/* The least memory for checking a proof, or 0 if it cannot be read: matein_verify then says why. */
size_t matein_verify_memory(const void *proof, size_t proof_size);

/* Check the bytes of a file from `matein solve --proof`, by the rules of play alone. `text` receives
 * the game that the claim is about: an ICN, a FEN, or "FEN moves e2e4 e7e5". */
int matein_verify(const void *proof, size_t proof_size, void *memory, size_t memory_size,
                  matein_claim *claim, char *text, size_t text_size);

#ifdef __cplusplus
}
#endif

#endif
