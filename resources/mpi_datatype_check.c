/* Sends an array of a resized struct datatype with a nonzero lower bound between two MPI processes,
 * in both directions, and checks every int that arrives. Part of LinkTriage; GPL-3.0-or-later.
 * C89 and MPI-2, so that old clusters can compile it. Rank 0 prints one line:
 *
 *     linktriage-mpi-check right ROUNDS
 *     linktriage-mpi-check wrong ROUND INDEX SHIFT    (SHIFT in bytes; 0 where nothing was moved)
 */
#include <mpi.h>
#include <stdio.h>

/* A struct is LEAD ints that stay behind, CARRIED ints that travel, and a gap up to STRIDE. */
enum { STRUCTS = 2000, ROUNDS = 100, LEAD = 2, CARRIED = 3, STRIDE = 8 };
/* Misplaced data lands in the margins, not in other variables. */
enum { INTS = STRUCTS * STRIDE, MARGIN = 1024 };
enum { UNTOUCHED = -1, NOT_SENT = -2 };

static int storage[MARGIN + INTS + MARGIN];
static int *const array = storage + MARGIN;

static int is_carried(int place)
{
    return place >= 0 && place < INTS && place % STRIDE >= LEAD && place % STRIDE < LEAD + CARRIED;
}

/* Each value tells its round and its place. */
static int value_at(int turn, int place, int in_gaps)
{
    return is_carried(place) ? turn * INTS + place : in_gaps;
}

static MPI_Datatype make_datatype(void)
{
    int lengths[CARRIED];
    MPI_Aint displacements[CARRIED];
    MPI_Datatype types[CARRIED], members, resized;
    int member;

    for (member = 0; member < CARRIED; ++member) {
        lengths[member] = 1;
        displacements[member] = (MPI_Aint)((LEAD + member) * sizeof(int));
        types[member] = MPI_INT;
    }
    MPI_Type_create_struct(CARRIED, lengths, displacements, types, &members);
    MPI_Type_create_resized(members, displacements[0], (MPI_Aint)(STRIDE * sizeof(int)), &resized);
    MPI_Type_commit(&resized);
    MPI_Type_free(&members);
    return resized;
}

/* How far the first misplaced value from `place` on has moved, in bytes. */
static int shift_from(int turn, int place)
{
    for (; place < INTS + MARGIN; ++place)
        if (array[place] >= turn * INTS) {
            const int home = array[place] - turn * INTS;
            if (is_carried(home) && home != place)
                return (place - home) * (int)sizeof(int);
        }
    return 0;
}

/* Leaves the first broken index, or -1, and the shift in `found`. */
static void inspect(int turn, int found[2])
{
    int place;

    for (place = -MARGIN; place < INTS + MARGIN; ++place)
        if (array[place] != value_at(turn, place, UNTOUCHED)) {
            found[0] = place < 0 ? 0 : place < INTS ? place / STRIDE : STRUCTS - 1;
            found[1] = shift_from(turn, place);
            return;
        }
}

int main(int argc, char **argv)
{
    int found[2] = {-1, 0};
    int rank, size, turn, place;
    MPI_Datatype datatype;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size != 2) {
        fprintf(stderr, "The check needs 2 processes, not %d: are mpicc and mpirun of one MPI?\n", size);
        MPI_Finalize();
        return 2;
    }
    datatype = make_datatype();
    for (turn = 0; turn < ROUNDS && found[0] < 0; ++turn) {
        const int receiver = (turn + 1) % 2;
        for (place = -MARGIN; place < INTS + MARGIN; ++place)
            array[place] = rank == receiver ? UNTOUCHED : value_at(turn, place, NOT_SENT);
        if (rank == receiver) {
            MPI_Recv(array, STRUCTS, datatype, 1 - rank, turn, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            inspect(turn, found);
        } else {
            MPI_Send(array, STRUCTS, datatype, receiver, turn, MPI_COMM_WORLD);
        }
        MPI_Bcast(found, 2, MPI_INT, receiver, MPI_COMM_WORLD);
    }
    if (rank == 0 && found[0] < 0)
        printf("linktriage-mpi-check right %d\n", turn);
    else if (rank == 0)
        printf("linktriage-mpi-check wrong %d %d %d\n", turn, found[0], found[1]);
    fflush(stdout);
    MPI_Type_free(&datatype);
    MPI_Finalize();
    return 0;
}
