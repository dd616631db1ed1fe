// Checks the parts of a snapshot that only rare rules have, and reads them.

#ifndef ZIMO_ENV_QUERY_RARE_STATE_H_
#define ZIMO_ENV_QUERY_RARE_STATE_H_

#include "base/status.h"
#include "env/query/snapshot.h"
#include "env/query/tile_census.h"
#include "env/room.h"
#include "env/view/public_state.h"

namespace zimo {

// The rest of `table` and `own` has been read.
Status ReadRareState(const Room& room, const Snapshot& snapshot,
                     TileCensus& census, PublicState& table, PrivateState& own);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_RARE_STATE_H_
